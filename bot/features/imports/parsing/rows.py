"""The rows of a file of balances, the limits on it, and why it or a row cannot be used."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol, TextIO, TypeVar

from bot.game.chips import Chips, PlayerId
from bot.game.refusals import Cause, Refusal

MOST_ROWS, MOST_BYTES, MOST_COLUMNS = 200_000, 25 * 2**20, 500
# In characters. A CSV row or a JSON value has to be held whole, so a longer one is refused.
LONGEST_ROW = 2**17
# A cell is cut to this length, which no id, amount or name reaches. So a regular expression
# takes a bounded time on each cell, whatever is in the file.
LONGEST_CELL = 64

T = TypeVar("T")


class ImportWhy(Enum):
    """Why none of a file can be used."""

    TOO_LARGE = auto()
    NOT_A_TABLE = auto()
    NO_IDS = auto()
    NO_BALANCES = auto()
    BROKEN_JSON = auto()
    BROKEN_CSV = auto()
    SEVERAL_LISTS = auto()
    OTHER_SERVERS = auto()
    INTERRUPTED = auto()
    NO_DISK_SPACE = auto()


class WhichId(Cause, frozen=True):
    """Several columns could hold the members' ids."""

    columns: list[int]  # From 1.


class Problem(Enum):
    """Why one row cannot be used."""

    NO_ID = auto()
    ROUNDED_ID = auto()
    OTHER_SERVER = auto()
    EXTRA_CELLS = auto()
    NOT_A_NUMBER = auto()
    ROUNDED_BALANCE = auto()
    TOO_PRECISE = auto()
    TOO_LARGE = auto()
    CONFLICT = auto()


class FileRow(NamedTuple):
    """One row of the file, as text."""

    number: int  # Of its line, or of its place in a list.
    cells: list[str]
    has_extra_cells: bool = False  # If so, its cells may be under the wrong headings.

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class FileTable(Protocol):
    """Where the rows are in a file, and how to read them."""

    @property
    def headings(self) -> list[str]:
        """The columns' headings. There are none if the file has no header."""

    @property
    def separator(self) -> str | None:
        """The character between cells, which is also a hint of how numbers are written."""

    @property
    def pages(self) -> int:
        """How many files the export has, if this is one of several."""

    def rows(self, text: TextIO) -> Iterator[FileRow]:
        """Stream the rows from the start of the file."""


class ImportedBalance(NamedTuple):
    """A balance to set."""

    player: PlayerId
    name: str  # Empty if the file has none.
    chips: Chips


class Unusable(NamedTuple):
    """A row that cannot be used."""

    number: int
    problem: Problem
    text: str  # The cell that is to blame.


def at_most(limit: int, items: Iterable[T]) -> Iterator[T]:
    """Pass the items on, and refuse the file as soon as there are too many."""
    for count, item in enumerate(items, 1):
        if count > limit:
            raise Refusal(ImportWhy.TOO_LARGE)
        yield item
