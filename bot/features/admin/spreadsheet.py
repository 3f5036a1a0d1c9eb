"""The ledger, balances and the admins' log as CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.features.admin.log_words import ACCOUNTS, ACTIONS, REASONS, details_in_words
from bot.game.chips import AccountKind, PlayerId, as_decimal
from bot.store.audit_log import AdminAction
from bot.store.ledger_reports import Holding, LedgerEntry
from bot.ui.words.language import Phrase, _, ngettext, pgettext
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
    Phrase("act", "column"),
    Phrase("member id", "column"),
    Phrase("member", "column"),
    Phrase("detail", "column"),
    Phrase("reason", "column"),
)
# In every language, because the import looks for these.
BALANCE_COLUMNS = ("entry", "user_id", "name", "balance")
# Some locales split cells at semicolons, so a formula could start after one.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class CsvFile(NamedTuple):
    """A CSV file that fits in one upload."""

    content: bytes
    rows: int
    continue_before: int | None  # The last entry written, if more did not fit.


def ledger_sheet(entries: Iterable[LedgerEntry], most_bytes: int) -> CsvFile:
    rows = (
        (
            *(e.id, _time(e.at), as_decimal(e.amount), REASONS[e.reason]),
            e.round and _("round {id}").format(id=e.round),
            *(
                ACCOUNTS[AccountKind(e.source_kind)],
                _user(e.source_owner),
                text_cell(e.source_name),
            ),
            *(
                ACCOUNTS[AccountKind(e.target_kind)],
                _user(e.target_owner),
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
            *(a.id, _time(a.at), _user(a.admin_id), text_cell(a.admin_name), ACTIONS[a.kind]),
            *(_user(a.subject_id), text_cell(a.subject_name)),
            *(text_cell(details_in_words(a, mentions=False)), text_cell(a.reason)),
        )
        for a in actions
    )
    return csv_file(LOG_COLUMNS, rows, most_bytes)


def balance_sheet(holdings: Iterable[Holding], most_bytes: int) -> CsvFile:
    rows = ((h.id, _user(h.player), text_cell(h.name), as_decimal(h.chips)) for h in holdings)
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
    file = io.BytesIO()
    # Without the byte order mark, Excel garbles names that are not ASCII.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="", write_through=True)
    writer = csv.writer(text)
    writer.writerow(columns)
    size, written, last = file.tell(), 0, None
    for row in rows:
        writer.writerow(row)
        if file.tell() > most_bytes:
            return CsvFile(file.getvalue()[:size], written, last)
        size, written, last = file.tell(), written + 1, int(str(row[0]))
    return CsvFile(file.getvalue(), written, None)


def text_cell(typed: str | None) -> str:
    """Escape a user's text, so that a spreadsheet cannot run it as a formula."""
    return _FORMULA_START.sub(r"\1'", typed or "")


def _user(user_id: PlayerId | None) -> str:
    if not user_id:
        return ""
    # A spreadsheet would round a bare 18-digit number. The prefix is the same in every language.
    return pgettext("a player's id", "erased") if user_id < 0 else f"user {user_id}"


def _time(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M:%S}"
