"""The ledger, balances and the admins' log as CSV files that are safe to open in a spreadsheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.admin.log_words import ACCOUNTS, ACTIONS, REASONS, details_in_words
from bot.game.chips import AccountKind, as_decimal
from bot.store.audit_log import AdminAction
from bot.store.ledger_reports import Holding, LedgerEntry
from bot.ui.spreadsheet import CsvWriter, round_cell, text_cell, time_cell, user_cell
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import number, sentences

LEDGER_COLUMNS = (
    Phrase("entry", "column"),
    Phrase("time (UTC)", "column"),
    Phrase("chips", "column"),
    Phrase("what", "column"),
    Phrase("round", "column"),
    Phrase("from", "column"),
    Phrase("from id", "column"),
    Phrase("from name", "column"),
    Phrase("to", "column"),
    Phrase("to id", "column"),
    Phrase("to name", "column"),
    Phrase("admin", "column"),
    Phrase("admin's reason", "column"),
)
LOG_COLUMNS = (
    Phrase("entry", "column"),
    Phrase("time (UTC)", "column"),
    Phrase("admin id", "column"),
    Phrase("admin", "column"),
    Phrase("action", "column"),
    Phrase("member id", "column"),
    Phrase("member", "column"),
    Phrase("detail", "column"),
    Phrase("reason", "column"),
)
# In every language, because the import looks for these.
BALANCE_COLUMNS = ("entry", "user_id", "name", "balance")


class CsvFile(NamedTuple):
    """A CSV file that fits in one upload."""

    content: bytes
    rows: int
    continue_before: int | None  # The last entry written, if more did not fit.


def ledger_sheet(entries: Iterable[LedgerEntry], most_bytes: int) -> CsvFile:
    rows = (
        (
            *(e.id, time_cell(e.at), as_decimal(e.amount), REASONS[e.reason]),
            round_cell(e.round),
            *(
                ACCOUNTS[AccountKind(e.source_kind)],
                user_cell(e.source_owner),
                text_cell(e.source_name),
            ),
            *(
                ACCOUNTS[AccountKind(e.target_kind)],
                user_cell(e.target_owner),
                text_cell(e.target_name),
            ),
            *(text_cell(e.admin_name), text_cell(e.admin_reason)),
        )
        for e in entries
    )
    return csv_file(LEDGER_COLUMNS, rows, most_bytes)


def log_sheet(actions: Iterable[AdminAction], most_bytes: int) -> CsvFile:
    rows = (
        (
            *(
                a.id,
                time_cell(a.at),
                user_cell(a.admin_id),
                text_cell(a.admin_name),
                ACTIONS[a.kind],
            ),
            *(user_cell(a.subject_id), text_cell(a.subject_name)),
            *(text_cell(details_in_words(a, mentions=False)), text_cell(a.reason)),
        )
        for a in actions
    )
    return csv_file(LOG_COLUMNS, rows, most_bytes)


def balance_sheet(holdings: Iterable[Holding], most_bytes: int) -> CsvFile:
    rows = ((h.id, user_cell(h.player), text_cell(h.name), as_decimal(h.chips)) for h in holdings)
    return csv_file(BALANCE_COLUMNS, rows, most_bytes)


def covering_note(sheet: CsvFile) -> str:
    """The message that goes with a file, which says how to get any rows that did not fit."""
    note = ngettext("{rows} row, newest first.", "{rows} rows, newest first.", sheet.rows).format(
        rows=number(sheet.rows)
    )
    if not sheet.continue_before:
        return note
    more = _(
        "That is all that fits in one upload. For the next file, run this again with `before` set "
        "to `{entry}`."
    ).format(entry=sheet.continue_before)
    return sentences(note, more)


def csv_file(
    columns: Sequence[object], rows: Iterable[Sequence[object]], most_bytes: int
) -> CsvFile:
    """Write as many rows as fit in `most_bytes`. Each row must start with its entry number."""
    file = CsvWriter(columns)
    size, written, last = file.size, 0, None
    for row in rows:
        file.add(row)
        if file.size > most_bytes:
            return CsvFile(file.content()[:size], written, last)
        size, written, last = file.size, written + 1, int(str(row[0]))
    return CsvFile(file.content(), written, None)
