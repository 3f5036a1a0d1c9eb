"""The auditor's rule that no stake is taken on a table that its player cannot be shown."""

from collections import defaultdict, deque

from tests.simulation.unruly_discord import loop_time

# A stake must be shown this soon, unless Discord or the process took a turn for the worse since
# just before it, which the bot had no way to know.
SHOWN_SECONDS, WARNING_SECONDS = 60, 5


class Stakes:
    """All times are the loop's."""

    def __init__(self):
        self._waiting = deque()
        self._paints, self._upsets = defaultdict(list), defaultdict(list)

    def taken(self, channel_id, at):
        self._waiting.append((channel_id, at))

    def shown(self, channel_id, sent_at):
        self._paints[channel_id].append((sent_at, loop_time()))

    def upset(self, channel_id=None):
        """With no channel, it is felt in all."""
        self._upsets[channel_id].append(loop_time())

    def went_unseen(self):
        """Whether any has, of the stakes whose time has now run out."""
        while self._waiting and self._waiting[0][1] + SHOWN_SECONDS < loop_time():
            channel_id, at = self._waiting.popleft()
            by = at + SHOWN_SECONDS
            upsets = (*self._upsets[channel_id], *self._upsets[None])
            seen = any(at <= sent and landed <= by for sent, landed in self._paints[channel_id])
            if not (seen or any(at - WARNING_SECONDS <= upset <= by for upset in upsets)):
                return True
        return False
