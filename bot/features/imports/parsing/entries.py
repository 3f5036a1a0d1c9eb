"""Reads each row's member and balance, once it is known which columns hold them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TextIO

from bot.features.imports.parsing.cells import read_chips, read_id
from bot.features.imports.parsing.columns import Answers, Survey, digits_a_spreadsheet_loses
from bot.features.imports.parsing.rows import FileRow, ImportedBalance, Problem, Unusable
from bot.game.chips import CHIP, Chips
from bot.game.economy import BALANCE_CAP

LONGEST_NAME = 32  # As in Discord.

_THREE_DIGITS = re.compile(r"\d{3}(\.\d+)?")


def read_entries(
    text: TextIO, survey: Survey, answers: Answers
) -> Iterator[tuple[int, ImportedBalance] | Unusable]:
    """Stream each row's number and entry, or why it cannot be used. A debt is still negative."""
    amounts = [column.index for column in survey.amounts(answers)]
    decimal_mark = survey.decimal_mark(answers)
    assert decimal_mark
    has_rounded_ids = survey.player.has_rounded_ids
    # In "1,500" without quotes, the 500 lands in the next column.
    after = amounts[-1] + 1
    may_spill = survey.table.separator in (",", " ") and all(
        column.index != after for column in (*survey.numbers, survey.name) if column
    )

    def read_row(row: FileRow) -> tuple[int, ImportedBalance] | Unusable:
        typed_id = row.cell(survey.player.index)
        if row.has_extra_cells or (may_spill and _THREE_DIGITS.fullmatch(row.cell(after))):
            return Unusable(row.number, Problem.EXTRA_CELLS, ",".join(row.cells[amounts[0] :]))
        if isinstance(player := read_id(typed_id), Problem):
            return Unusable(row.number, player, typed_id)
        ends_in_zeros = has_rounded_ids and set(digits_a_spreadsheet_loses(typed_id)) == {"0"}
        if ends_in_zeros or survey.player.has_float_ids:
            return Unusable(row.number, Problem.ROUNDED_ID, typed_id)
        if survey.server and read_id(server := row.cell(survey.server.index)) != survey.server_id:
            return Unusable(row.number, Problem.OTHER_SERVER, server.removeprefix("user "))
        typed = [cell for index in amounts if (cell := row.cell(index))]
        if isinstance(chips := _add_up(typed, decimal_mark), Problem):
            return Unusable(row.number, chips, " + ".join(typed))
        name = row.cell(survey.name.index) if survey.name else ""
        # A name that was saved in another encoding is garbled, and is better left out.
        return row.number, ImportedBalance(
            player, "" if "\ufffd" in name else name[:LONGEST_NAME], chips
        )

    return map(read_row, survey.table.rows(text))


def _add_up(typed: Sequence[str], decimal_mark: str) -> Chips | Problem:
    """Add up a row's amounts, in hundredths."""
    if not typed:
        return Problem.NOT_A_NUMBER
    total: Fraction | int = 0
    for cell in typed:
        if isinstance(chips := read_chips(cell, decimal_mark), Problem):
            return chips
        total += chips * CHIP
    if total > BALANCE_CAP:
        return Problem.TOO_LARGE
    nearest = round(total)
    # A bot that counts in floating point writes 12,345.50 as 12345.499999999998.
    if total > 0 and abs(float(total - nearest)) > max(1e-4, nearest * 1e-14):
        return Problem.TOO_PRECISE
    return max(nearest, -BALANCE_CAP)
