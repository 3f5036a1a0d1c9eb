"""Writes CSV files that are safe to open in a spreadsheet, and that it does not garble."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from bot.game.chips import PlayerId
from bot.ui.words.language import _, pgettext

# Some locales split cells at semicolons, so a formula could start after one.
_FORMULA_START = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])")


class CsvWriter:
    """A CSV file in memory, which is written a row at a time."""

    def __init__(self, columns: Iterable[object]) -> None:
        self._file = io.BytesIO()
        # Without the byte order mark, Excel garbles names that are not ASCII.
        self._writer = csv.writer(
            io.TextIOWrapper(self._file, encoding="utf-8-sig", newline="", write_through=True)
        )
        self.add(columns)

    def add(self, row: Iterable[object]) -> None:
        self._writer.writerow(row)

    @property
    def size(self) -> int:
        """The file's size so far, in bytes."""
        return self._file.tell()

    def content(self) -> bytes:
        return self._file.getvalue()


def text_cell(typed: str | None) -> str:
    """Escape a user's text, so that a spreadsheet cannot run it as a formula."""
    return _FORMULA_START.sub(r"\1'", typed or "")


def user_cell(user_id: PlayerId | None) -> str:
    """A user's id after a word, because a spreadsheet would round a bare 18-digit number."""
    if not user_id:
        return ""
    # The prefix is the same in every language, because the import looks for it.
    return pgettext("a player's id", "erased") if user_id < 0 else f"user {user_id}"


def round_cell(round_id: object) -> str:
    """A round's id after a word, because a spreadsheet would read a bare `3-12` as a date."""
    return _("round {id}").format(id=round_id) if round_id else ""


def time_cell(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%d %H:%M:%S}"
