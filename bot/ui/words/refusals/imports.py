"""Why a file of balances, or one of its rows, cannot be used."""

from enum import Enum

from bot.game.parsing.balances.rows import (
    MOST_BYTES,
    MOST_ROWS,
    ImportWhy,
    Problem,
    WhichBalance,
    WhichId,
)
from bot.game.refusals import Cause
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import listed, number

PROBLEMS = {
    Problem.NO_ID: Phrase("No user id. One has 17 to 19 digits; a name won't do."),
    Problem.ROUNDED_ID: Phrase(
        "The id looks rounded by a spreadsheet. Use the original export, without saving it there. "
        "If the id is right, write it as `user 123…`."
    ),
    Problem.OTHER_SERVER: Phrase("It's for another server."),
    Problem.EXTRA_CELLS: Phrase(
        "More cells than headings. Put quotes round anything that has a comma in it."
    ),
    Problem.NOT_A_NUMBER: Phrase("The balance is missing, or isn't a number."),
    Problem.ROUNDED_BALANCE: Phrase("A spreadsheet has rounded the balance. Write it in full."),
    Problem.AMBIGUOUS: Phrase(
        "The mark in the balance could be for thousands or decimals. Leave out thousands marks."
    ),
    Problem.TOO_PRECISE: Phrase("The balance has more than two decimals."),
    Problem.NEGATIVE: Phrase("The balance is below 0, and there are no debts here. Write 0."),
    Problem.TOO_LARGE: Phrase("The balance is over 1,000,000,000,000."),
    Problem.CONFLICT: Phrase("The same member has another balance in another row. Keep one."),
}


def explain(why: Enum | Cause) -> str | None:
    match why:
        case ImportWhy.TOO_LARGE:
            return _(
                "A file can have up to {rows} rows and {megabytes} MB. Split it, and import each "
                "part."
            ).format(rows=number(MOST_ROWS), megabytes=MOST_BYTES // 2**20)
        case ImportWhy.NO_IDS:
            return _(
                "I found no user ids in that file. Each row needs an id of 17 to 19 digits, and a "
                "balance. I read CSV, and the JSON of UnbelievaBoat and Red. Save a workbook as "
                "CSV."
            )
        case ImportWhy.NO_BALANCES:
            return _(
                "I found ids, but no column of balances. Give it numbers, and the heading "
                "`balance`."
            )
        case ImportWhy.BROKEN_JSON:
            return _("That JSON is damaged, cut short, or several files in one. Export it again.")
        case ImportWhy.BROKEN_CSV:
            return _(
                "I can't tell that file's rows apart. It may have a stray quotation mark, or be a "
                "workbook. Save it as CSV."
            )
        case ImportWhy.OTHER_SERVERS:
            return _(
                "That file has other servers' balances, and none of this one's. To move them here, "
                "replace the old server's id in it with this one's."
            )
        case WhichBalance(columns):
            return _(
                "Any of columns {columns} could be the balance. Delete those that aren't, or give "
                "two that should be added up the headings `cash` and `bank`."
            ).format(columns=listed(map(str, columns[:10])))
        case WhichId(columns):
            return _(
                "Columns {columns} all hold ids. Give the file a row of headings, with `user id` "
                "over the right one alone."
            ).format(columns=listed(map(str, columns[:10])))
    return None
