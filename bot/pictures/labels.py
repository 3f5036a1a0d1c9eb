"""The words that each picture is handed. Importing this does not load matplotlib."""

from enum import Enum, auto

from msgspec import Struct

from bot.game.cards import Card
from bot.game.chips import Chips
from bot.game.spots import Spot as ChartSpot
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


class Marks(Struct, frozen=True):
    """What one player knows of the chart."""

    mastered: frozenset[ChartSpot]
    missed: frozenset[ChartSpot]


class LuckLabels(Struct, frozen=True, kw_only=True):
    title: str
    rounds: str
    luck: str
    actual: str
    expected: str


class StackLine(Struct, frozen=True):
    rank: int
    name: str
    stacks: tuple[Chips, ...]


class StackLabels(Struct, frozen=True, kw_only=True):
    title: str
    hands: str
    lines: tuple[StackLine, ...]  # The winner's first.


class Mood(Enum):
    WAITING = auto()
    TO_PLAY = auto()
    WON = auto()
    LOST = auto()


class Spot(Struct, frozen=True, kw_only=True):
    """One hand on the felt."""

    name: str
    tag: str = ""  # It follows the name, to tell namesakes apart.
    other_name: str = ""  # For a name of which the font can write no letter.
    cards: tuple[Card, ...]
    face_down: int = 0
    total: str = ""
    stake: Chips = 0
    amount: str = ""  # Under its chips: the stake, or what it won or lost.
    mood: Mood = Mood.WAITING


class Scene(Struct, frozen=True, kw_only=True):
    dealer: Spot
    motto: str
    hands: tuple[Spot, ...]


MOST_HANDS_ON_THE_FELT = 12  # More would be too small for a phone.
