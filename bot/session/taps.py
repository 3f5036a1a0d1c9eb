"""Tells a finger that came down twice from two decisions."""

from bot.game.chips import PlayerId

DOUBLE_TAP_SECONDS = 0.5
_REMEMBERED = 100


class Taps:
    """It goes by the times at which Discord took the taps, so delays on the way change nothing."""

    def __init__(self) -> None:
        self._last: dict[PlayerId, float] = {}  # The oldest comes first.

    def is_double(self, player: PlayerId, sent_at: float) -> bool:
        last = self._last.pop(player, None)
        self._last[player] = sent_at
        if len(self._last) > _REMEMBERED:
            del self._last[next(iter(self._last))]
        return last is not None and abs(sent_at - last) < DOUBLE_TAP_SECONDS
