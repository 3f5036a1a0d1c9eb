"""The words that each picture is handed. Importing this does not load matplotlib."""

from msgspec import Struct

from bot.odds.results import Cell


class CellLabel(Struct, frozen=True):
    cell: Cell
    letters: str
    meaning: str


class StrategyLabels(Struct, frozen=True, kw_only=True):
    title: str
    subtitle: str
    by_upcard: str  # What the columns are, for each `Axis`.
    by_cards_held: str
    hard: str
    soft: str
    pairs: str
    cells: tuple[CellLabel, ...]
    footnote: str


class LuckLabels(Struct, frozen=True, kw_only=True):
    title: str
    rounds: str
    luck: str
    actual: str
    expected: str
