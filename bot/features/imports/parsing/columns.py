"""Works out what each column of a file holds, and what only the admin can say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple, TextIO

from bot.features.imports.parsing import cells, csv_table, json_table
from bot.features.imports.parsing.cells import BALANCE_HEADING, SERVER_HEADING, is_headed
from bot.features.imports.parsing.rows import (
    LONGEST_ROW,
    MOST_ROWS,
    FileRow,
    FileTable,
    ImportWhy,
    WhichId,
    at_most,
)
from bot.game.refusals import Refusal

SAMPLE_ROWS = 3

_ID_HEADINGS = (r"^(discord)?(user|member|player|discord)id$", r"user|member|player|discord|^id$")
_NAME_HEADING = r"^((user|display|nick)?name|nick|user|member|player)$"
_COUNTER_HEADING = r"^(|no|nr|index|row|rank|position|place|unnamed0)$"
_UNLIKELY_HEADING = r"rank|level|position|place|entry|xp$"
_NO_VALUE = ("null", "none", "nan", "n/a", "na", "\\n")
_SPREADSHEET_DIGITS = 15
# The headings of all the columns of numbers in a known export, and those to add up.
_KNOWN_SHAPES = (
    ({"wallet", "bank"}, {"wallet", "bank"}),  # Home-made bots.
    ({"cash", "bank"}, {"cash", "bank"}),  # UnbelievaBoat.
    ({"cash", "bank", "total"}, {"total"}),
    ({"rank", "cash", "bank", "total"}, {"total"}),
    ({"balance", "created_at"}, {"balance"}),  # Red.
    ({"entry", "balance"}, {"balance"}),  # This bot.
)


@dataclass
class FileColumn:
    """What the cells of one column hold."""

    index: int
    heading: str
    filled: int = 0
    ids: int = 0
    numbers: int = 0
    has_this_server: bool = False
    counts_the_rows: bool = True  # Whether it goes 1, 2, 3 or 0, 1, 2.
    first_number: int = 0
    ids_ending_in_zeros: int = 0
    zeros_expected: float = 0  # How many of its ids would end so by chance.
    chance_of_float_ids: float = 1  # That true ids would all look like floats. 0 if one does not.
    decimal_marks: set[str] = field(default_factory=set)  # Those that some amount proves.
    doubtful: dict[str, str] = field(default_factory=dict)  # An amount like 1.500, by its mark.

    def note_id(self, cell: str, server_id: int) -> None:
        """Count a cell that holds an id, and look for signs that it was rounded."""
        self.filled += 1
        self.ids += 1
        self.has_this_server |= cells.read_id(cell) == server_id
        if self.chance_of_float_ids:
            chance = _chance_of_looking_like_a_float(cell)
            self.chance_of_float_ids = chance and max(self.chance_of_float_ids * chance, 1e-9)
        if lost := digits_a_spreadsheet_loses(cell):
            self.zeros_expected += 0.1 ** len(lost)
            self.ids_ending_in_zeros += not lost.strip("0")

    def note_other(self, cell: str, rows_before: int) -> None:
        """Count a cell that does not hold an id."""
        if self.counts_the_rows:
            if not rows_before:
                self.first_number = int(cell == "1")
            self.counts_the_rows = cell == str(self.first_number + rows_before)
        if not cell or cell.casefold() in _NO_VALUE:
            return
        self.filled += 1
        if cell.isdigit():
            self.numbers += 1
        elif cells.is_meant_as_number(cell):
            self.numbers += 1
            if digits := cells.doubtful_digits(cell):
                self.doubtful.setdefault(digits[-4], digits)
            else:
                self.decimal_marks.update(cells.decimal_marks_shown(cell))

    @property
    def holds_ids(self) -> bool:
        """Whether at least half of its filled cells are ids, and it is not headed as a balance."""
        return 2 * self.ids >= self.filled > 0 and not is_headed(self.heading, BALANCE_HEADING)

    @property
    def holds_numbers(self) -> bool:
        """Whether at least half of its filled cells are numbers, or it is headed as a balance.

        A heading such as `balance` counts even over cells that are mostly bad.
        """
        return 2 * self.numbers >= self.filled > 0 or is_headed(self.heading, BALANCE_HEADING)

    @property
    def has_float_ids(self) -> bool:
        """Whether all of its ids have been through floating point, as JavaScript's numbers are."""
        return 0 < self.chance_of_float_ids < 0.005

    @property
    def has_rounded_ids(self) -> bool:
        """Whether more of its ids end in zeros than chance explains.

        A spreadsheet rounds all that it touches. Of random ids one in a thousand would end so, and
        up to eight times as many true ones do, as they end in a counter that is often 0.
        """
        return self.zeros_expected < 1 or self.ids_ending_in_zeros > 8 * self.zeros_expected + 4


class Answers(NamedTuple):
    """What the admin has said about a file so far."""

    columns: tuple[int, ...] = ()  # The indexes of those to add up.
    decimal_mark: str | None = None


class Survey(NamedTuple):
    """What a file's columns hold."""

    table: FileTable
    server_id: int
    columns: list[FileColumn]
    player: FileColumn
    server: FileColumn | None
    name: FileColumn | None
    numbers: list[FileColumn]  # Any of these could be the balance.
    certain: list[FileColumn]  # Those to add up, if there is only one possible answer.
    sample: list[FileRow]

    def amounts(self, answers: Answers) -> list[FileColumn]:
        """The columns to add up. There are none while the admin has yet to choose."""
        return self.certain or [each for each in self.numbers if each.index in answers.columns]

    def left_out(self, answers: Answers) -> list[FileColumn]:
        """The columns that hold something and are not used, with those of numbers first."""
        used = [self.player, self.server, self.name, *self.amounts(answers)]
        unused = [each for each in self.columns if each.filled and each not in used]
        return sorted(unused, key=lambda each: not each.holds_numbers)

    def doubtful_amount(self, answers: Answers) -> str | None:
        """An amount such as 1.500 to ask the admin about, unless the file shows what it means."""
        amounts = self.amounts(answers)
        doubtful = (text for each in amounts for text in each.doubtful.values())
        return None if self._proven_mark(amounts) else next(doubtful)

    def decimal_mark(self, answers: Answers) -> str | None:
        """The mark that starts the decimals. It is None while the admin has yet to say."""
        return self._proven_mark(self.amounts(answers)) or answers.decimal_mark

    def is_settled(self, answers: Answers) -> bool:
        """Whether nothing is left to ask."""
        return bool(self.amounts(answers) and self.decimal_mark(answers))

    def _proven_mark(self, amounts: Sequence[FileColumn]) -> str | None:
        """The decimal mark, if every doubtful amount can safely be taken for thousands."""
        doubtful = {mark for each in amounts for mark in each.doubtful}
        shown = {mark for each in amounts for mark in each.decimal_marks}
        if not doubtful:
            return "."
        # 1,500 is thousands, as it is when typed, except in the CSV of decimal-comma countries.
        if not shown and self.table.separator != ";":
            shown = {"."}
        return shown.pop() if len(shown) == 1 and shown.isdisjoint(doubtful) else None


def survey_file(text: TextIO, server_id: int) -> Survey:
    """Go through a file to learn what its columns hold, or refuse it."""
    reader = json_table if json_table.is_json(text.read(LONGEST_ROW)) else csv_table
    text.seek(0)
    table: FileTable = reader.find_table(text, server_id)
    text.seek(0)
    columns, sample, rows = _tally(table, text, server_id)

    ids = [each for each in columns if each.holds_ids]
    server = next((each for each in ids if each.has_this_server), None)
    if not server and any(is_headed(each.heading, SERVER_HEADING) for each in ids):
        raise Refusal(ImportWhy.OTHER_SERVERS)
    player = _player_column([each for each in ids if each is not server], sample)
    others = [each for each in columns if each not in ids]
    # A name is known only by its heading. Other text might be a note that is not for all to see.
    name = next((each for each in others if is_headed(each.heading, _NAME_HEADING)), None)
    numbers = [each for each in others if each.holds_numbers and each is not name]
    if not numbers:
        raise Refusal(ImportWhy.NO_BALANCES)
    certain = _certain_columns(numbers, player, rows)
    return Survey(table, server_id, columns, player, server, name, numbers, certain, sample)


def digits_a_spreadsheet_loses(cell: str) -> str:
    """The digits of an id after its 15th. There are none if it is marked as text."""
    digits = cell.partition(".")[0].partition(",")[0]
    return digits[_SPREADSHEET_DIGITS:] if digits.isdigit() else ""


def _chance_of_looking_like_a_float(cell: str) -> float:
    """How often a true id looks as much like a float as this one. It is 0 if this one does not."""
    if not (digits_a_spreadsheet_loses(cell) and cell.isascii()):
        return 0
    number = int(cell.partition(".")[0].partition(",")[0])
    if number == float(number):
        return 0.4  # An id ends in a counter that is often 0, and such an id fits a float exactly.
    return 0.02 if number == Decimal(repr(float(number))) else 0


def _tally(
    table: FileTable, text: TextIO, server_id: int
) -> tuple[list[FileColumn], list[FileRow], int]:
    """Count what the rows with ids hold. Return the columns, a few rows and the rows' count."""
    columns = [FileColumn(index, heading) for index, heading in enumerate(table.headings)]
    first_rows: list[FileRow] = []
    first_of_this_server: list[FileRow] = []
    count, this_server = 0, str(server_id)
    for row in at_most(MOST_ROWS, table.rows(text)):
        are_ids = [cells.is_meant_as_id(cell) for cell in row.cells]
        if not any(are_ids):
            continue
        columns += [FileColumn(index, "") for index in range(len(columns), len(row.cells))]
        for column, cell, is_id in zip(columns, row.cells, are_ids, strict=False):
            if is_id:
                column.note_id(cell, server_id)
            elif not row.has_extra_cells:
                column.note_other(cell, count)
        count += 1
        if count <= SAMPLE_ROWS:
            first_rows.append(row)
        if len(first_of_this_server) < SAMPLE_ROWS and this_server in "".join(row.cells):
            first_of_this_server.append(row)
    return columns, first_of_this_server or first_rows, count


def _player_column(ids: list[FileColumn], sample: list[FileRow]) -> FileColumn:
    if not ids:
        raise Refusal(ImportWhy.NO_IDS)
    for pattern in _ID_HEADINGS:
        ids = [each for each in ids if is_headed(each.heading, pattern)] or ids
    # A record may repeat the id that is its key.
    if any(len({cells.read_id(row.cell(each.index)) for each in ids}) > 1 for row in sample):
        raise Refusal(WhichId([each.index + 1 for each in ids]))
    return ids[0]


def _certain_columns(numbers: list[FileColumn], player: FileColumn, rows: int) -> list[FileColumn]:
    """The columns to add up, if the file has a known shape or one column of numbers."""

    def is_row_counter(column: FileColumn) -> bool:
        counts = column.counts_the_rows and column.filled == rows > 1
        return (
            counts and column.index < player.index and is_headed(column.heading, _COUNTER_HEADING)
        )

    numbers = [each for each in numbers if not is_row_counter(each)]
    if len(numbers) == 1:
        return [] if is_headed(numbers[0].heading, _UNLIKELY_HEADING) else numbers
    headed = {each.heading.casefold(): each for each in numbers}
    for headings, wanted in _KNOWN_SHAPES:
        if headed.keys() == headings and len(numbers) == len(headings):
            if "total" in wanted and headed["total"].filled < headed["cash"].filled:
                wanted = {"cash", "bank"}
            return [column for heading, column in headed.items() if heading in wanted]
    return []
