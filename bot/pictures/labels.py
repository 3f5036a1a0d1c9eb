"""The words that each picture is handed. Importing this does not load Pillow."""

from enum import Enum, auto

from msgspec import Struct

from bot.game.cards import Card
from bot.game.chips import Chips
from bot.game.spots import Block, Sheet, Spot
from bot.odds.results import Cell, Grid


class CellLabel(Struct, frozen=True):
    """The letters that stand for one kind of chart cell, and what they mean."""

    cell: Cell
    letters: str
    meaning: str


class StrategyLabels(Struct, frozen=True, kw_only=True):
    """The words on a strategy chart."""

    title: str
    subtitle: str
    across: tuple[tuple[Sheet, str], ...]  # What each sheet's columns are.
    blocks: tuple[tuple[Block, str], ...]
    cells: tuple[CellLabel, ...]
    doubled_cells: tuple[CellLabel, ...]
    on_numbers: str  # What a cell's number means.
    footnotes: tuple[str, ...]

    def of(self, block: Block, cell: Cell) -> CellLabel:
        """The label for a cell, ignoring its `hit_from` number."""
        labels = self.doubled_cells if block is Block.DOUBLED else self.cells
        return next(each for each in labels if each.cell == Cell(cell.best, cell.fallback))

    def letters(self, block: Block, cell: Cell) -> str:
        """The text in a cell: its letters, and its `hit_from` number if it has one."""
        return f"{self.of(block, cell).letters}{cell.hit_from or ''}"

    def key(self, grid: Grid) -> list[CellLabel]:
        """The labels that a sheet uses, in alphabetical order, for its legend."""
        used = (self.of(block, cell) for block, cell in grid.cells())
        return sorted(
            {label.letters: label for label in used}.values(), key=lambda each: each.letters
        )

    def notes(self, grid: Grid) -> tuple[str, ...]:
        """The notes under a sheet, which explain the cells' numbers if it has any."""
        has_numbers = any(cell.hit_from for _, cell in grid.cells())
        return (self.on_numbers, *self.footnotes) if has_numbers else self.footnotes


def card_sign(points: int) -> str:
    """A card's points as a chart writes them, with `A` for an ace."""
    return "A" if points == 1 else str(points)


def row_name(block: Block, value: int) -> str:
    """A chart row's heading, such as `16` or `8,8`."""
    return f"{card_sign(value)},{card_sign(value)}" if block is Block.PAIR else str(value)


class Highlights(Struct, frozen=True):
    """What one player knows of the chart."""

    mastered: frozenset[Spot]
    missed: frozenset[Spot]


class LuckLabels(Struct, frozen=True, kw_only=True):
    """The words on the luck chart."""

    title: str
    rounds: str
    luck: str
    actual: str
    expected: str


class StackLine(Struct, frozen=True):
    """One finalist's line on the chart of stacks."""

    rank: int
    name: str
    stacks: tuple[Chips, ...]


class StackLabels(Struct, frozen=True, kw_only=True):
    """The words and lines of a final's chart of stacks."""

    title: str
    hands: str
    lines: tuple[StackLine, ...]  # The winner's first.


class Bars(Struct, frozen=True, kw_only=True):
    """One bar chart, with a value for each day."""

    title: str
    values: tuple[int, ...]


class DailyBars(Struct, frozen=True, kw_only=True):
    """Several bar charts of the same days."""

    dates: tuple[str, ...]  # The earliest first.
    charts: tuple[Bars, ...]


class Mood(Enum):
    """The state of a hand on the felt, which decides its colours."""

    WAITING = auto()
    TO_PLAY = auto()
    WON = auto()
    LOST = auto()


class FeltHand(Struct, frozen=True, kw_only=True):
    """One hand on the felt."""

    name: str
    tag: str = ""  # It follows the name, to tell namesakes apart.
    other_name: str = ""  # For a name of which the font can write no letter.
    title: str = ""  # The player's chosen title, which follows the name if there is room.
    cards: tuple[Card, ...]
    face_down: int = 0
    total: str = ""
    stake: Chips = 0
    amount: str = ""  # Under its chips: the stake, or what it won or lost.
    mood: Mood = Mood.WAITING


class Scene(Struct, frozen=True, kw_only=True):
    """Everything that the picture of the felt shows."""

    dealer: FeltHand
    motto: str
    hands: tuple[FeltHand, ...]
    # The keys of their designs. An empty one is the usual design.
    felt: str = ""
    card_back: str = ""


MOST_HANDS_ON_THE_FELT = 12  # More would be too small for a phone.
