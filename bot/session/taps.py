"""Tells a finger that came down twice from two decisions."""

from typing import NamedTuple

from bot.game.chips import PlayerId
from bot.game.hand import INSURANCE_MOVES, Move
from bot.game.table.commands import Bet, DealNow, Leave, Play, PlayerCommand

DOUBLE_TAP_SECONDS = 0.5
# The buttons are laid out so that nothing costly takes the place of one that was just tapped. Where
# there is no room for that, a second tap is ignored for longer.
SAME_SPOT_SECONDS = 1.5
_REMEMBERED = 100


class _Tap(NamedTuple):
    at: float
    command: PlayerCommand


class Taps:
    """It goes by the times at which Discord took the taps, so delays on the way change nothing."""

    def __init__(self) -> None:
        self._last: dict[PlayerId, _Tap] = {}  # The oldest comes first.

    def is_double(self, command: PlayerCommand, sent_at: float) -> bool:
        last = self._last.pop(command.person.id, None)
        double = last is not None and abs(sent_at - last.at) < _pause_between(last.command, command)
        self._last[command.person.id] = _Tap(sent_at, command)
        if len(self._last) > _REMEMBERED:
            del self._last[next(iter(self._last))]
        return double


def _pause_between(first: PlayerCommand, second: PlayerCommand) -> float:
    match first, second:
        case Leave(), Leave():
            return DOUBLE_TAP_SECONDS
        case _, Leave():
            return SAME_SPOT_SECONDS
        case Play(move=answer), Play(move=Move.DOUBLE | Move.SPLIT | Move.SURRENDER) if (
            answer in INSURANCE_MOVES
        ):
            return SAME_SPOT_SECONDS
        case (Play(move=Move.SURRENDER), other) | (other, Play(move=Move.SURRENDER)) if (
            _shares_surrenders_spot(other)
        ):
            return SAME_SPOT_SECONDS
    return DOUBLE_TAP_SECONDS


def _shares_surrenders_spot(command: PlayerCommand) -> bool:
    """Any of the betting row but Bet again, which is at its other end."""
    if isinstance(command, Bet):
        return command.amount is not None or command.times != 1
    return isinstance(command, DealNow)
