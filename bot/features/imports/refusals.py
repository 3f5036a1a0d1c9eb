"""Why a file of balances, or one of its rows, cannot be used."""

from enum import Enum

from bot.features.imports.parsing.rows import (
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    ImportWhy,
    Problem,
    WhichId,
)
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for
from bot.ui.words.text import (
    listed,
    number,
)

PROBLEMS = {
    Problem.NO_ID: Phrase("No user id. An id has 17 to 19 digits. A name isn't enough."),
    Problem.ROUNDED_ID: Phrase(
        "The id looks rounded by a spreadsheet or a script. Use the original export. "
        "If the id is right, write it as `user 123…`."
    ),
    Problem.OTHER_SERVER: Phrase("This row is for another server."),
    Problem.EXTRA_CELLS: Phrase(
        "More cells than headings. Put quotes around any value that contains a comma."
    ),
    Problem.NOT_A_NUMBER: Phrase("The balance is missing, or isn't a number."),
    Problem.ROUNDED_BALANCE: Phrase("A spreadsheet has rounded the balance. Write it in full."),
    Problem.TOO_PRECISE: Phrase("The balance has more than two decimals."),
    Problem.TOO_LARGE: Phrase("The balance is over 1,000,000,000,000."),
    Problem.CONFLICT: Phrase("Another row gives this member a different balance. Keep only one."),
}


@words_for.register
def _explain(why: ImportWhy | WhichId) -> str:
    match why:
        case ImportWhy.TOO_LARGE:
            return _(
                "A file can have up to {rows} rows and {megabytes} MB. Split it, and import each "
                "part."
            ).format(rows=number(MOST_ROWS), megabytes=MOST_BYTES // 2**20)
        case ImportWhy.NOT_A_TABLE:
            return _(
                "That file has a huge row or value, over {columns} columns, or very deep nesting. "
                "Save just the user ids and balances as CSV."
            ).format(columns=number(MOST_COLUMNS))
        case ImportWhy.NO_IDS:
            return _(
                "I found no user ids in that file. Each row needs an id of 17 to 19 digits, and a "
                "balance. I read CSV and JSON. Save a workbook as CSV."
            )
        case ImportWhy.NO_BALANCES:
            return _(
                "I found user ids, but no balances. Add a column of numbers with the heading "
                "`balance`."
            )
        case ImportWhy.BROKEN_JSON:
            return _(
                "That JSON is damaged or cut short. Export it again. If it has `NaN` or `Infinity` "
                "without quotes, put a number there."
            )
        case ImportWhy.BROKEN_CSV:
            return _(
                "I can't read that file's rows. It may have a stray quotation mark, or be a "
                "workbook. Save it as CSV."
            )
        case ImportWhy.OTHER_SERVERS:
            return _(
                "That file has other servers' balances, and none of this one's. To move them here, "
                "replace the old server's id in it with this one's."
            )
        case ImportWhy.SEVERAL_LISTS:
            return _(
                "That JSON has several lists of members, and I can't tell which has the balances. "
                "Keep only that list."
            )
        case ImportWhy.INTERRUPTED:
            return _("I couldn't finish reading that file. Nothing changed, so try again.")
        case ImportWhy.NO_DISK_SPACE:
            return _("I couldn't save that file. Ask the bot's host to check its disk space.")
        case WhichId(columns):
            return _(
                "Columns {columns} all hold ids. Add a row of headings, and name only the right "
                "column `user id`."
            ).format(columns=listed(map(str, columns[:10])))


class PreviewWhy(Enum):
    """The refusals that are always worded alike."""

    PREVIEW_GONE = Phrase(
        "That preview has expired or was already used. See what was imported with "
        "`/blackjack-admin log`, or start again with `/blackjack-admin import`."
    )
    NOT_DOWNLOADED = Phrase("I couldn't download that file from Discord. Try again.")
