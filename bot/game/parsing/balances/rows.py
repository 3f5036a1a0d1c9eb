"""The rows of a file of balances, and why some cannot be used."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeVar

from bot.game.chips import CHIP, Chips, PlayerId
from bot.game.economy import BALANCE_CAP
from bot.game.parsing.amounts import Exact, parse_amount
from bot.game.refusals import AmbiguousAmount, Cause, Refusal

MOST_ROWS, MOST_BYTES = 200_000, 25 * 2**20
LONGEST_NAME = 32  # As in Discord.

T = TypeVar("T")

_ID = re.compile(
    r"""(?:user ?|<@!?|'|=")?([1-9][0-9]{16,18})[>"]?|([1-9][0-9]{16,18})[.,]0+""", re.I
)
_EXPONENT = re.compile(r"[0-9][.,]?[0-9]*e\+?([0-9]{1,2})", re.I)
# A sign or a word for the old bot's money. U+FFFD is what another encoding leaves of one.
_CURRENCY = re.compile(r"^[^\w\s.,+\-−<>~≈#]+|\s*(coins?|credits?|points?|[^\w\s.,%+*?-]+)$", re.I)
_SPREADSHEET_DIGITS = 15


class ImportWhy(Enum):
    """Why none of a file can be used."""

    TOO_LARGE = auto()
    NO_IDS = auto()
    NO_BALANCES = auto()
    BROKEN_JSON = auto()
    BROKEN_CSV = auto()
    OTHER_SERVERS = auto()


class WhichBalance(Cause, frozen=True):
    columns: list[int]  # From 1.


class WhichId(Cause, frozen=True):
    columns: list[int]


class Problem(Enum):
    """Why one row cannot be."""

    NO_ID = auto()
    ROUNDED_ID = auto()
    OTHER_SERVER = auto()
    EXTRA_CELLS = auto()
    NOT_A_NUMBER = auto()
    ROUNDED_BALANCE = auto()
    AMBIGUOUS = auto()
    TOO_PRECISE = auto()
    NEGATIVE = auto()
    TOO_LARGE = auto()
    CONFLICT = auto()


class Written(NamedTuple):
    """A row as the file has it."""

    number: int  # Of its line, or of its place in a list.
    id: str
    chips: Fraction | int | Problem
    typed_chips: str
    name: str = ""
    may_be_rounded: bool = True  # The id was stored as a number.


class Found(NamedTuple):
    rows: list[Written]
    column: str = ""  # The heading of the balances, if they have one.
    pages: int = 1  # If the file is one of several.


class Entry(NamedTuple):
    player: PlayerId
    name: str  # Empty if the file has none.
    chips: Chips


class Unusable(NamedTuple):
    number: int
    problem: Problem
    text: str  # The cell that is to blame.


class Balances(NamedTuple):
    entries: list[Entry]
    unusable: list[Unusable]
    column: str
    pages: int


def within_limit(rows: Iterable[T]) -> list[T]:
    kept = list(islice(rows, MOST_ROWS + 1))
    if len(kept) > MOST_ROWS:
        raise Refusal(ImportWhy.TOO_LARGE)
    return kept


def is_meant_as_id(text: str) -> bool:
    """Even if a spreadsheet has ruined it."""
    exponent = _EXPONENT.fullmatch(text)
    return int(exponent[1]) >= 16 if exponent else bool(_ID.fullmatch(text))


def read_chips(text: str) -> Fraction | int | Problem:
    if text.isascii() and text.isdigit():  # Nearly all are.
        return int(text) if len(text) < 20 else Problem.TOO_LARGE
    if _EXPONENT.fullmatch(text):
        return Problem.ROUNDED_BALANCE
    if text.casefold() in ("infinity", "inf", "∞"):
        return Problem.TOO_LARGE
    if text.startswith("(") and text.endswith(")"):  # As accountants write a debt.
        text = f"-{text[1:-1]}"
    try:
        amount = parse_amount(_CURRENCY.sub("", text).replace("\ufffd", " "))
    except Refusal as refusal:
        ambiguous = isinstance(refusal.why, AmbiguousAmount)
        return Problem.AMBIGUOUS if ambiguous else Problem.NOT_A_NUMBER
    return amount.chips if isinstance(amount, Exact) else Problem.NOT_A_NUMBER


def total(parts: Iterable[Fraction | int | Problem]) -> Fraction | int | Problem:
    so_far: Fraction | int = 0
    for part in parts:
        if isinstance(part, Problem):
            return part
        so_far += part
    return so_far


def check(found: Found) -> Balances:
    rounded = _rounded_ids(found.rows)
    usable: list[tuple[Written, Entry]] = []
    unusable = []
    for row in found.rows:
        player, chips = _read_id(row.id), _in_hundredths(row.chips)
        if isinstance(player, Problem):
            unusable.append(Unusable(row.number, player, row.id))
        elif row.number in rounded:
            unusable.append(Unusable(row.number, Problem.ROUNDED_ID, row.id))
        elif isinstance(chips, Problem):
            unusable.append(Unusable(row.number, chips, row.typed_chips))
        else:
            name = "" if "\ufffd" in row.name else row.name[:LONGEST_NAME]
            usable.append((row, Entry(player, name.encode(errors="ignore").decode(), chips)))
    entries = {entry.player: entry for _, entry in usable}
    disputed = {entry.player for _, entry in usable if entry.chips != entries[entry.player].chips}
    unusable += [
        Unusable(r.number, Problem.CONFLICT, r.id) for r, e in usable if e.player in disputed
    ]
    agreed = [entry for entry in entries.values() if entry.player not in disputed]
    return Balances(agreed, sorted(unusable, key=lambda row: row.number), found.column, found.pages)


def _read_id(text: str) -> PlayerId | Problem:
    if match := _ID.fullmatch(text):
        player = int(match[1] or match[2])
        return player if player < 2**63 else Problem.NO_ID
    return Problem.ROUNDED_ID if is_meant_as_id(text) else Problem.NO_ID


def _in_hundredths(chips: Fraction | int | Problem) -> Chips | Problem:
    if isinstance(chips, Problem):
        return chips
    if chips < 0:
        return Problem.NEGATIVE
    if chips * CHIP > BALANCE_CAP:
        return Problem.TOO_LARGE
    return int(chips * CHIP) if (chips * CHIP).denominator == 1 else Problem.TOO_PRECISE


def _rounded_ids(rows: Sequence[Written]) -> set[int]:
    """The numbers of the rows whose ids end in zeros, unless chance explains them.

    A spreadsheet does it to all that it touches. Of random ids one in a thousand would, and up to
    eight times as many true ones do, as they end in a counter that is often 0.
    """
    suspects, by_chance = set(), 0.0
    for row in rows:
        digits = row.id.partition(".")[0].partition(",")[0]
        if row.may_be_rounded and digits.isdigit() and (lost := digits[_SPREADSHEET_DIGITS:]):
            by_chance += 0.1 ** len(lost)
            if not lost.strip("0"):
                suspects.add(row.number)
    return set() if by_chance >= 1 and len(suspects) <= 8 * by_chance + 4 else suspects
