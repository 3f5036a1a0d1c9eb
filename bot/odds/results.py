"""What the solver answers. No NumPy here: the bot's main process imports this module."""

from collections.abc import Collection, Iterator
from enum import Enum, StrEnum, auto

from msgspec import Struct

from bot.game.chips import Chips
from bot.game.hand import Move
from bot.game.spots import INSURANCE, Block, Position, Sheet, Spot
from bot.game.training import Grade


class Fault(Enum):
    """Why no advice can be given."""

    NO_DECISION = auto()  # The hand is closed, or it is not this seat's turn.
    TOO_FEW_CARDS = auto()
    NOT_IN_SHOE = auto()  # No such card, or more of a rank than the shoe holds.
    UNREACHABLE = auto()  # In any order, the hand would have closed before its last card.
    UPCARD_NEEDED = auto()
    NO_UPCARD_SHOWN = auto()
    BOTH_CARDS_NEEDED = auto()
    DEALER_NATURAL = auto()  # It is face up, and has ended the round.


class NoAdvice(ValueError):
    """The position is impossible, or there is nothing to decide in it."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


Edge = float | None  # A house edge, or None while the worker is too busy to say.


class Advice(Struct, frozen=True):
    """One decision, priced. Every chance allows for a peek that found nothing."""

    # Expected gains, best first. Insurance counts the side bet alone, so declining is worth 0.
    ranking: tuple[tuple[Move, float], ...]
    bust_chance: float | None  # On one more card. None for insurance.
    dealer_bust_chance: float | None  # If this hand takes no more cards. None for insurance.
    standing_win_chance: float | None  # That it wins with no more cards. None for insurance.
    dealer_natural_chance: float
    bet: Chips = 1  # The bet on the hand, with any double.
    insurance: Chips = 0  # The amount that the gain of insuring is for.

    @property
    def best(self) -> Move:
        return self.ranking[0][0]

    @property
    def gains(self) -> dict[Move, float]:
        return dict(self.ranking)


class Cell(Struct, frozen=True):
    """What the strategy chart says to do at one spot."""

    best: Move
    fallback: Move | None = None  # For when a double or a surrender is not allowed.
    hit_from: int | None = None  # With this many cards or more, a hit is best after all.


class ChartRow(Struct, frozen=True):
    """One total or pair of the chart, with a cell for each column."""

    value: int  # The total; in a pair row, the points of one card, with an ace as 1.
    cells: tuple[Cell | None, ...]  # None where no such hand has a decision.


class Axis(StrEnum):
    """What a chart's columns stand for."""

    UPCARD = "upcard"  # Points, with an ace as 1.
    CARDS_HELD = "cards-held"
    DEALER_TOTAL = "dealer-total"


class Grid(Struct, frozen=True):
    """One sheet of a strategy chart."""

    sheet: Sheet
    columns: tuple[int, ...]
    blocks: dict[Block, tuple[ChartRow, ...]]  # Blocks with no rows are left out.

    def cells(self) -> Iterator[tuple[Block, Cell]]:
        for block, rows in self.blocks.items():
            yield from ((block, cell) for row in rows for cell in row.cells if cell)


class Chart(Struct, frozen=True):
    """The basic strategy for one set of rules, on one or more sheets."""

    axis: Axis
    grids: tuple[Grid, ...]

    def cell(self, spot: Spot) -> Cell | None:
        for grid in self.grids:
            if grid.sheet is spot.sheet and spot.column in grid.columns:
                for row in grid.blocks.get(spot.block, ()):
                    if row.value == spot.value:
                        return row.cells[grid.columns.index(spot.column)]
        return None

    def move(self, spot: Spot, moves: Collection[Move], cards_held: int = 2) -> Move | None:
        """The move that the chart picks from `moves`, or None if it has none. It never insures."""
        if not (cell := Cell(Move.DECLINE) if spot == INSURANCE else self.cell(spot)):
            return None
        is_long = cell.hit_from and cards_held >= cell.hit_from
        choices = (Move.HIT,) if is_long else (cell.best, cell.fallback)
        return next((move for move in choices if move in moves), None)


class IndexPlay(Struct, frozen=True):
    """A decision that changes with the Hi-Lo true count, and the count at which it changes."""

    spot: Spot
    index: int
    move: Move  # The move to make at the index or above it.
    below: Move  # The move to make below the index.
    # What it gains over basic strategy in 100 rounds, in units, for a player who bets by the count.
    worth: float
    # A move that is better still at the index, so that the play is for hands that cannot make it.
    unless: Move | None = None


class CountedMove(Struct, frozen=True):
    """The move that a card counter makes in a position, at one true count."""

    move: Move
    basic: Move  # The basic strategy move.
    plays: tuple[IndexPlay, ...]  # The index plays that were looked up. There may be none.


class Verdict(Struct, frozen=True):
    """How one move compares with the best move and with basic strategy."""

    move: Move
    cost: float  # Hundredths of a chip given up; exactly 0 for a move as good as the best.
    advice: Advice
    position: Position
    spot: Spot
    charted: Move | None  # Basic strategy's move, if it is one that can be made.
    counting: bool

    @property
    def grade(self) -> Grade:
        if not self.cost:
            return Grade.BEST
        return Grade.BY_THE_CHART if self.move is self.charted else Grade.MISTAKE

    @property
    def best(self) -> Move:
        return self.advice.best

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE


class Decision(Verdict, frozen=True):
    """The verdict on one move of a recorded round."""

    index: int  # In `script.actions`.
    timeout: bool = False


class SeatGrade(Struct, frozen=True):
    """One seat's graded decisions in a round, and its expected result."""

    decisions: tuple[Decision, ...]
    expected_net: float  # Hundredths: the bet times the game's value, less the costs.
