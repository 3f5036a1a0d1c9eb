"""The public messages that show members' own tables, for as long as a token can reach them.

They are edited and deleted only with interactions' tokens, which are outside Discord's global rate
limit. A token outlasts a session, so they are kept here. After a restart none is known, and each
message becomes known again when its owner taps it.
"""

from dataclasses import dataclass, field

from bot.game.chips import PlayerId
from bot.session.ports import TOKEN_SECONDS, TableReply

MOST_POSTS_A_MINUTE = 15
MOST_MESSAGES = 3  # There is more than one only if Discord has failed to delete the older ones.

Owner = tuple[int, PlayerId]  # A server's id, and a member of it.


@dataclass
class _Messages:
    """One member's public tables."""

    # By message id, the latest interaction that drew it. The one drawn last comes last.
    replies: dict[int, TableReply] = field(default_factory=dict)
    posted_at: list[float] = field(default_factory=list)
    used_at: float = 0


class PublicTables:
    """Remembers each member's public tables, and limits how many they can post."""

    def __init__(self) -> None:
        self._members: dict[Owner, _Messages] = {}  # The one idle for longest comes first.

    def note(self, owner: Owner, message_id: int, reply: TableReply) -> None:
        """Note that this interaction's token can edit one of the member's public tables."""
        messages = self._members.pop(owner, None) or _Messages()
        self._forget_before(reply.sent_at - TOKEN_SECONDS)
        self._members[owner] = messages
        messages.used_at = max(messages.used_at, reply.sent_at)
        known = messages.replies.pop(message_id, None)
        messages.replies[message_id] = known if known and known.sent_at > reply.sent_at else reply
        if not known and reply.clicked_message is None:
            messages.posted_at = [*messages.posted_at, reply.sent_at][-MOST_POSTS_A_MINUTE:]

    def forget(self, owner: Owner, message_id: int) -> None:
        """Forget a message that is gone, or that can no longer be edited."""
        if messages := self._members.get(owner):
            messages.replies.pop(message_id, None)

    def within_reach(self, owner: Owner, now: float) -> dict[int, TableReply]:
        """The member's tables whose tokens still work, by message id. The latest drawn is last."""
        if not (messages := self._members.get(owner)):
            return {}
        replies = messages.replies.items()
        messages.replies = {at: each for at, each in replies if now < each.sent_at + TOKEN_SECONDS}
        return dict(messages.replies)

    def may_post(self, owner: Owner, now: float) -> bool:
        """Whether the member may post another table without flooding the channel."""
        if not (messages := self._members.get(owner)):
            return True
        recent = sum(now - 60 < moment for moment in messages.posted_at)
        return recent < MOST_POSTS_A_MINUTE and len(self.within_reach(owner, now)) < MOST_MESSAGES

    def _forget_before(self, moment: float) -> None:
        while self._members:
            oldest = next(iter(self._members))
            if self._members[oldest].used_at >= moment:
                return
            del self._members[oldest]
