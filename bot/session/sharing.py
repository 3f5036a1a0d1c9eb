"""How often solo rounds and profiles may be posted to a channel."""

from collections import deque
from typing import NamedTuple

from bot.game.chips import PlayerId
from bot.game.records.archive import RoundId
from bot.game.refusals import Refusal
from bot.session.refusals import SessionWhy, SharedRecently

WINDOW_SECONDS = 60
MOST_FOR_A_MEMBER, MOST_FOR_A_CHANNEL = 1, 4


class SharedRound(NamedTuple):
    """A solo round or a profile that a player posted to a channel, and when."""

    at: float
    channel_id: int
    player: PlayerId
    round: RoundId | None = None  # None for a profile.


class ShareLimit:
    """Limits how many rounds each member and each channel may share in a minute."""

    def __init__(self) -> None:
        self._recent: deque[SharedRound] = deque()  # The oldest comes first.

    def take(self, share: SharedRound) -> None:
        """Count a share, or refuse it if it is a repeat or over a limit."""
        recent = self._recent
        while recent and recent[0].at <= share.at - WINDOW_SECONDS:
            recent.popleft()
        if share.round and any(each.round == share.round for each in recent):
            raise Refusal(SessionWhy.SHARED_ALREADY)
        own = [each.at for each in recent if each.player == share.player]
        here = [each.at for each in recent if each.channel_id == share.channel_id]
        limits = (own, MOST_FOR_A_MEMBER), (here, MOST_FOR_A_CHANNEL)
        if in_the_way := [times[-most] for times, most in limits if len(times) >= most]:
            raise Refusal(SharedRecently(max(in_the_way) + WINDOW_SECONDS + 1))
        recent.append(share)

    def give_back(self, share: SharedRound) -> None:
        """Stop counting a share that could not be posted."""
        if share in self._recent:
            self._recent.remove(share)
