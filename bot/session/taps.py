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


class _Finger(NamedTuple):
    down_at: float
    took: PlayerCommand  # Its last tap that was not ignored,
    took_at: float  # and when.


class Taps:
    """It goes by the times at which Discord took the taps, so delays on the way change nothing."""

    def __init__(self) -> None:
        self._fingers: dict[PlayerId, _Finger] = {}  # The oldest comes first.

    def is_double(self, command: PlayerCommand, sent_at: float) -> bool:
        last = self._fingers.pop(command.person.id, None)
        double = last is not None and (
            abs(sent_at - last.down_at) < DOUBLE_TAP_SECONDS
            or (
                abs(sent_at - last.took_at) < SAME_SPOT_SECONDS
                and _is_costly_on_the_spot(last.took, command)
            )
        )
        self._fingers[command.person.id] = (
            last._replace(down_at=sent_at)
            if last and double
            else _Finger(sent_at, command, sent_at)
        )
        if len(self._fingers) > _REMEMBERED:
            del self._fingers[next(iter(self._fingers))]
        return double


def _is_costly_on_the_spot(first: PlayerCommand, second: PlayerCommand) -> bool:
    match first, second:
        case _, Leave() | Play(confirmed=True):
            return True
        case Bet(), Bet():  # A round can be over as soon as it is dealt.
            row_changed = (first.amount is None) != (second.amount is None)
            return row_changed or (first.amount, first.times) == (second.amount, second.times)
        case DealNow(), Bet():  # Likewise.
            return _shares_surrenders_spot(second)
        case Play(move=earlier), Play(move=Move.DOUBLE | Move.SPLIT | Move.SURRENDER as move):
            return earlier is move or earlier in INSURANCE_MOVES
        case (Play(move=Move.SURRENDER), other) | (other, Play(move=Move.SURRENDER)):
            return _shares_surrenders_spot(other)
    return False


def _shares_surrenders_spot(command: PlayerCommand) -> bool:
    """Any of the betting row but Bet again, which is at its other end."""
    if isinstance(command, Bet):
        return command.amount is not None or command.times != 1
    return isinstance(command, DealNow)
