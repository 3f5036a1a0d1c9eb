"""What can be asked of a table."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.game.amounts import Amount, Exact, Word
from bot.game.hand import STAKING_MOVES, Move
from bot.game.table.state import Person


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class PlayerCommand(Command):
    person: Person
    # The table version that the clicked button was drawn on. A slash command has none.
    seen: int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Bet(PlayerCommand):
    amount: Amount | None = None  # None repeats the player's last bet.


@dataclass(frozen=True)
class DealNow(PlayerCommand):
    pass


@dataclass(frozen=True)
class Leave(PlayerCommand):
    pass


@dataclass(frozen=True)
class Play(PlayerCommand):
    move: Move
    insurance: Amount = Word.MOST

    @property
    def stakes_chips(self) -> bool:
        return self.move in STAKING_MOVES and self.insurance != Exact(Fraction(0))


@dataclass(frozen=True)
class Timeout(Command):
    since: int
