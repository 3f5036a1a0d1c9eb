"""CSV as people save it. Columns are known by what they hold, and then by their headings."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from bot.game.parsing.balances.rows import (
    Found,
    ImportWhy,
    Problem,
    WhichBalance,
    WhichId,
    Written,
    is_meant_as_id,
    read_chips,
    total,
    within_limit,
)
from bot.game.refusals import Refusal

SAMPLE_ROWS = 300
_SEPARATORS = "\t;|, "  # A tie goes to the one that is least likely to be part of a number.
_THE_BALANCE = r"^(balance|chips|total|networth)$"
_LIKE_A_BALANCE = (
    r"^(currency|user|current)?(balance|amount|coins|credits|money|points|cash|wallet)$"
)
_CASH, _BANK = r"^(cash|wallet)(balance|amount)?$", r"^bank(balance|amount)?$"
_AN_ID = r"(user|member|player|discord)|^id$"
_NOT_A_BALANCE = r"^(|no|nr)$|rank|level|position|place|entry|xp$"
_THREE_DIGITS = re.compile(r"\d{3}(\.\d+)?")
_THOUSANDS_DOT = re.compile(r"\D*\d{1,3}\.\d{3}\D*")
_THOUSANDS_COMMA = re.compile(r"\D*\d{1,3},\d{3}\D*")
_DECIMAL_POINT = re.compile(r"\.(\d\d?|\d{4,})(?![\d.,])|,\d{3},|\d{4}\.\d")
_DECIMAL_COMMA = re.compile(r",(\d\d?|\d{4,})(?![\d.,])|\.\d{3}\.")


class _Line(NamedTuple):
    number: int
    cells: list[str]  # Without the empty ones at its end,
    width: int = 0  # and how many there were with those.

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class _Sample(NamedTuple):
    """The first rows that have an id."""

    lines: list[_Line]
    header: _Line

    @property
    def width(self) -> int:
        return len(self.header.cells) or max(len(each.cells) for each in self.lines)

    def columns(self, holding: Callable[[str], bool]) -> list[int]:
        """Those in which at least half of the filled cells pass the test."""
        found = []
        for column in range(self.width):
            filled = [cell for cell in self.values(column) if cell]
            if filled and 2 * sum(map(holding, filled)) >= len(filled):
                found.append(column)
        return found

    def values(self, column: int) -> list[str]:
        return [line.cell(column) for line in self.lines]

    def headed(self, columns: Sequence[int], pattern: str) -> list[int]:
        if not self.header.cells:
            return []
        headings = {each: re.sub(r"[\W_]", "", self.header.cell(each)) for each in columns}
        return [each for each in columns if re.search(pattern, headings[each], re.IGNORECASE)]


def read(text: str, server_id: int) -> Found:
    separator = max(_SEPARATORS, key=lambda each: _fit(text[: 200 * SAMPLE_ROWS], each))
    try:
        lines = within_limit(_lines(text, separator, strict=True))
    except csv.Error:
        raise Refusal(ImportWhy.BROKEN_CSV) from None
    if not (sample := _sample_of(lines)):
        return Found([])
    ids, ours = sample.columns(is_meant_as_id), str(server_id)
    server = next((each for each in ids if any(line.cell(each) == ours for line in lines)), None)
    player = _id_column(sample, [each for each in ids if each != server])
    numbers = [each for each in sample.columns(_is_a_number) if each not in ids]
    amounts = _balance_columns(sample, numbers, player)
    name = _name_column(sample, [*ids, *amounts])
    body = [
        line
        for line in lines
        if line.number > sample.header.number
        and line.cells != sample.header.cells
        and (line.number >= sample.lines[0].number or (sample.header.cells and line.cells[1:]))
    ]
    chips_in = _reader([line.cell(each) for line in body for each in amounts], separator)
    rows, width = [], sample.width
    for line in body:
        typed = [line.cell(each) for each in amounts]
        chips, blamed = total(map(chips_in, [*filter(None, typed)] or [""])), " + ".join(typed)
        after = amounts[-1] + 1
        is_astray = line.width > width or after not in numbers
        split_number = is_astray and _THREE_DIGITS.fullmatch(line.cell(after))
        if separator in ", " and (len(line.cells) > width or split_number):
            chips, blamed = Problem.EXTRA_CELLS, separator.join(line.cells[min(amounts) :])
        elif server is not None and line.cell(server) != ours:
            chips, blamed = Problem.OTHER_SERVER, line.cell(server)
        rows.append(Written(line.number, line.cell(player), chips, blamed, line.cell(name)))
    return Found(rows, " + ".join(filter(None, map(sample.header.cell, amounts))))


def _sample_of(lines: list[_Line]) -> _Sample | None:
    """A title may have an id in it too, but has no number beside that."""
    first = next(filter(_has_a_balance, lines), None) or next(filter(_has_an_id, lines), None)
    if not first:
        return None
    at = lines.index(first)
    rows = list(islice(filter(_has_an_id, lines[at:]), SAMPLE_ROWS))
    nearest_first = [_Sample(rows, line) for line in reversed(lines[:at]) if _is_a_header(line)]
    known = f"{_THE_BALANCE}|{_LIKE_A_BALANCE}"
    likely = [each for each in nearest_first if each.headed(range(each.width), known)]
    likely += [each for each in nearest_first if each.width >= len(first.cells)]
    return likely[0] if likely else _Sample(rows, _Line(0, []))


def _lines(text: str, separator: str, *, strict: bool = False) -> Iterator[_Line]:
    """Without those that are empty."""
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    for written in reader:
        cells = [cell.strip() for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield _Line(reader.line_num, cells, len(written))


def _fit(text: str, separator: str) -> int:
    return sum(len(line.cells) > 1 and _has_an_id(line) for line in _lines(text, separator))


def _has_an_id(line: _Line) -> bool:
    return any(map(is_meant_as_id, line.cells))


def _has_a_balance(line: _Line) -> bool:
    others = (cell for cell in line.cells if not is_meant_as_id(cell))
    return _has_an_id(line) and any(map(_is_a_number, others))


def _is_a_number(cell: str) -> bool:
    return read_chips(cell) is not Problem.NOT_A_NUMBER


def _is_a_header(line: _Line) -> bool:
    return len(line.cells) > 1 and not (_has_an_id(line) or any(map(_is_a_number, line.cells)))


def _id_column(sample: _Sample, ids: list[int]) -> int:
    if not ids:
        raise Refusal(ImportWhy.NO_IDS)
    players = sample.headed(ids, _AN_ID)
    if set(sample.headed(ids, "guild|server")) - set(players):
        raise Refusal(ImportWhy.OTHER_SERVERS)
    if len(ids := players or ids) > 1:
        raise Refusal(WhichId([each + 1 for each in ids]))
    return ids[0]


def _balance_columns(sample: _Sample, numbers: list[int], id_column: int) -> list[int]:
    """One, or the two that are to be added up. A heading counts even over cells that are bad."""
    named = sample.headed(range(sample.width), _THE_BALANCE)
    cash, bank = sample.headed(numbers, _CASH), sample.headed(numbers, _BANK)
    if not named and len(cash) == len(bank) == 1:
        return sorted(cash + bank)
    unlikely = sample.headed(numbers, _NOT_A_BALANCE)
    ranks = [str(rank) for rank in range(1, len(sample.lines) + 1)]
    unlikely += [each for each in numbers if each < id_column and sample.values(each) == ranks]
    likely = [each for each in numbers if each not in unlikely]
    chosen = named or sample.headed(numbers, _LIKE_A_BALANCE) or likely
    if not sample.headed(chosen, "total|networth"):  # Or it may be only what is not in the bank.
        chosen = sorted({*chosen, *bank})
    if not chosen:
        raise Refusal(ImportWhy.NO_BALANCES)
    if len(chosen) > 1:
        raise Refusal(WhichBalance([each + 1 for each in chosen]))
    return chosen


def _name_column(sample: _Sample, taken: list[int]) -> int | None:
    """Only by its heading: any other text might be a note that is not meant for all to see."""
    others = [each for each in range(len(sample.header.cells)) if each not in taken]
    return next(
        iter(sample.headed(others, "^((user|display|nick)?name|nick|user|member|player)$")), None
    )


def _reader(cells: list[str], separator: str) -> Callable[[str], Fraction | int | Problem]:
    """`1.500` is a thousand and a half where the rest of the file says so, and else a question."""
    marked = [cell for cell in cells if not cell.isdigit()]
    points, commas = (any(map(each.search, marked)) for each in (_DECIMAL_POINT, _DECIMAL_COMMA))
    has_thousands_commas = any(map(_THOUSANDS_COMMA.fullmatch, marked))
    looks_whole = len(marked) < len(cells) or not all(cell.endswith(".000") for cell in marked)
    dots_group = not points and (
        commas or (separator == ";" and looks_whole and not has_thousands_commas)
    )

    def read_cell(cell: str) -> Fraction | int | Problem:
        if dots_group and _THOUSANDS_DOT.fullmatch(cell):
            return read_chips(cell.replace(".", ""))
        return (
            Problem.AMBIGUOUS if commas and _THOUSANDS_COMMA.fullmatch(cell) else read_chips(cell)
        )

    return read_cell
