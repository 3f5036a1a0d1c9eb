"""Turns CSV into rows, as people save it: with any separator, titles, and a header or none."""

import csv
import io
import re
from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

from bot.features.imports.parsing.cells import (
    BALANCE_HEADING,
    is_headed,
    is_meant_as_id,
    is_meant_as_number,
)
from bot.features.imports.parsing.rows import (
    LONGEST_CELL,
    LONGEST_ROW,
    MOST_COLUMNS,
    MOST_ROWS,
    FileRow,
    ImportWhy,
    at_most,
)
from bot.game.refusals import Refusal

_SEPARATORS = "\t;|, "  # A tie goes to the one that is least likely to be part of a number.
_SAMPLE_LINES = 20
_MOST_LINES = 2**21  # With the empty ones, of which a spreadsheet may save a million.
_SPLIT_NUMBER = re.compile(r"\b\d{1,3},\d{3}\b")


class _Line(NamedTuple):
    """A line of the file, split into cells."""

    number: int
    cells: list[str]  # Without the empty ones at its end.
    width: int  # How many cells it has with those.


class CsvTable(NamedTuple):
    """The `FileTable` of a CSV file."""

    separator: str
    headings: list[str]
    first_line: int  # The number of the first line below the header and any titles.
    header_width: int = 0
    usual_width: int = 0  # It is more than the header's if every row ends in a separator.
    pages: int = 1

    def rows(self, text: TextIO) -> Iterator[FileRow]:
        for line in _lines(text, self.separator):
            if line.number >= self.first_line and line.cells != self.headings:
                yield FileRow(line.number, line.cells, self._has_extra_cells(line))

    def _has_extra_cells(self, line: _Line) -> bool:
        """Whether a name or a number, such as 1,500 without quotes, has been split in two."""
        if not self.headings or self.separator not in ", ":
            return False
        if len(line.cells) > self.header_width:
            return True
        return line.width > self.usual_width and bool(_SPLIT_NUMBER.search(",".join(line.cells)))


def find_table(text: TextIO, server_id: int) -> CsvTable:
    """Find the separator and the header, from the first line that has an id and a number."""
    separator = _find_separator(text.read(LONGEST_ROW))
    text.seek(0)
    lines = _lines(text, separator)
    headers: deque[_Line] = deque(maxlen=_SAMPLE_LINES)  # The nearest comes first.
    like_rows = array("L")  # The numbers of the lines that may be rows with a bad cell.
    why = ImportWhy.NO_IDS
    for line in at_most(MOST_ROWS, lines):
        ids = set(filter(is_meant_as_id, line.cells))
        has_number = any(is_meant_as_number(cell) for cell in line.cells if cell not in ids)
        if ids - {str(server_id)}:  # A title may have the server's id in it.
            like_rows.append(line.number)
            if has_number:
                break
            why = ImportWhy.NO_BALANCES
        elif len(line.cells) > 1 and has_number:
            like_rows.append(line.number)
        elif len(line.cells) > 1 and not ids:
            headers.appendleft(line)
    else:
        raise Refusal(why)
    if not (header := _likeliest_header(headers, line)):
        return CsvTable(separator, [], like_rows[0])
    first_line = next(number for number in like_rows if number > header.number)
    narrowest = min(each.width for each in (line, *islice(lines, _SAMPLE_LINES)))
    return CsvTable(separator, header.cells, first_line, header.width, max(header.width, narrowest))


def _find_separator(sample: str) -> str:
    """Choose the separator that sets an id apart from other cells in the most lines."""

    def fit(separator: str) -> int:
        file = io.StringIO(sample, newline="")
        lines = csv.reader(file, delimiter=separator, skipinitialspace=True)
        with_ids = (cells for cells in lines if any(is_meant_as_id(c.strip()) for c in cells))
        return sum(min(len(cells), 2) for cells in with_ids)

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    if not any(fits.values()):
        raise Refusal(ImportWhy.NO_IDS)
    return max(fits, key=fits.__getitem__)


def _likeliest_header(headers: Sequence[_Line], first_row: _Line) -> _Line | None:
    def having(pattern: str) -> list[_Line]:
        return [each for each in headers if any(is_headed(cell, pattern) for cell in each.cells)]

    wide_enough = [each for each in headers if len(each.cells) >= len(first_row.cells)]
    return next(iter(having(BALANCE_HEADING) + wide_enough + having("id$")), None)


def _lines(text: TextIO, separator: str) -> Iterator[_Line]:
    """Stream the lines that are not empty. A cell in quotes may have line breaks in it."""
    room, last = LONGEST_ROW, 0

    def read_line() -> str:
        nonlocal room
        line = text.readline(room)
        room -= len(line)
        if not room:
            has_open_quote = reader.line_num > last
            raise Refusal(ImportWhy.BROKEN_CSV if has_open_quote else ImportWhy.NOT_A_TABLE)
        return line

    reader = csv.reader(
        iter(read_line, ""), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        for written in at_most(_MOST_LINES, reader):
            room, last = LONGEST_ROW, reader.line_num
            width = len(written)
            while written and not written[-1].strip():
                written.pop()
            if len(written) > MOST_COLUMNS:
                raise Refusal(ImportWhy.NOT_A_TABLE)
            if written:
                yield _Line(last, [cell.strip()[:LONGEST_CELL] for cell in written], width)
    except csv.Error:
        raise Refusal(ImportWhy.BROKEN_CSV) from None
