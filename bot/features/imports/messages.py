"""The preview of an import, and its outcome."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discord import ButtonStyle, SelectOption, ui

from bot.features.admin.panel.pages import set_up_button
from bot.features.admin.spreadsheet import CsvFile, csv_file
from bot.features.imports.parsing.cells import BALANCE_HEADING, is_headed, read_id
from bot.features.imports.parsing.columns import Answers, FileColumn, Survey
from bot.features.imports.parsing.rows import FileRow, ImportedBalance, Problem, Unusable
from bot.features.imports.reading import EXAMPLES, Reading, quoted
from bot.features.imports.refusals import PROBLEMS
from bot.features.imports.service import ImportPlan
from bot.game.people import Person
from bot.ui.layout.components import Component, Layout, button, layout, menu, row
from bot.ui.layout.routes import Route
from bot.ui.spreadsheet import text_cell
from bot.ui.table.style import PLAIN
from bot.ui.words.currency import marked, money
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.text import (
    bold,
    chips,
    dotted,
    likeness,
    lines,
    listed,
    number,
    punctuation,
    relative_time,
    verbatim,
)

# Each has the id of the interaction that made the preview.
IMPORT = Route[int]("import")
UNUSABLE = Route[int]("import-unusable")
COLUMNS = Route[int]("import-columns")
DECIMAL_MARK = Route[int]("import-decimal-mark")

MOST_CHOICES = 25  # Discord's limit for a menu.
MOST_NAMED = 5  # Columns in a list, or in a row of the sample.
LONGEST_HEADING, LONGEST_DESCRIPTION = 20, 50
UNUSABLE_COLUMNS = (Phrase("row", "column"), Phrase("cell", "column"), Phrase("problem", "column"))


class ImportPreview(NamedTuple):
    """What the file says once every question is answered, and what importing it would do."""

    reading: Reading
    plan: ImportPlan


def preview(ticket: int, survey: Survey, answers: Answers, outcome: ImportPreview | None) -> Layout:
    """The preview: any questions about the file, then what importing it would do.

    The admin can change an answer.
    """
    return layout(
        _("## Import balances?"),
        *_column_question(ticket, survey, answers),
        _columns_used(survey, answers),
        *_number_question(ticket, survey, answers),
        *(_outcome(ticket, outcome, survey.table.pages) if outcome else ()),
    )


def reading_again() -> Layout:
    return layout(_("Reading the file…"))


def under_way() -> Layout:
    return layout(_("Importing… A large file takes a few minutes. Members can keep playing."))


def done(reading: Reading, plan: ImportPlan) -> Layout:
    return layout(
        ngettext(
            "✅ Imported **{members}** balance. Try `/blackjack leaderboard`.",
            "✅ Imported **{members}** balances. Try `/blackjack leaderboard`.",
            plan.members,
        ).format(members=number(plan.members)),
        _what_is_left_out(reading, plan),
        _("Tap **Set up**, and I'll suggest limits, dailies and prices that fit these balances."),
        below=[row(set_up_button(after_an_import=True))],
    )


def _column_question(ticket: int, survey: Survey, answers: Answers) -> Sequence[str | Component]:
    if survey.certain:
        return ()
    # If there are more than a menu holds, those that look like a balance must be in it.
    likeliest = sorted(survey.numbers, key=lambda c: not is_headed(c.heading, BALANCE_HEADING))
    offered = sorted(likeliest[:MOST_CHOICES], key=lambda column: column.index)
    choices = _column_menu(ticket, survey.sample, offered, answers)
    if answers.columns:
        return (choices,)
    too_many = _(
        "-# The menu holds only {count} columns. If yours is missing, delete some others."
    ).format(count=number(MOST_CHOICES))
    question = lines(
        _("**Which columns hold the balance?** Pick one, or several to add them up."),
        _("-# The first rows:"),
        *(_sample_row(survey, each, offered[:MOST_NAMED]) for each in survey.sample),
        too_many if len(offered) < len(survey.numbers) else None,
    )
    return question, choices


def _column_menu(
    ticket: int, sample: Sequence[FileRow], offered: Sequence[FileColumn], answers: Answers
) -> Component:
    def option(column: FileColumn) -> SelectOption:
        first_cells = dotted(*(quoted(each.cell(column.index)) for each in sample))
        return SelectOption(
            label=_label(column),
            value=str(column.index),
            description=first_cells[:LONGEST_DESCRIPTION] or None,
            default=column.index in answers.columns,
        )

    select: ui.Select[Layout] = ui.Select(
        custom_id=COLUMNS(ticket),
        placeholder=_("Pick the columns"),
        options=list(map(option, offered)),
        max_values=len(offered),
    )
    return row(dict(select.to_component_dict()))


def _sample_row(survey: Survey, sample: FileRow, columns: Sequence[FileColumn]) -> str:
    typed_id = sample.cell(survey.player.index)
    name = quoted(sample.cell(survey.name.index)) if survey.name else ""
    player = read_id(typed_id)
    who = _quote(typed_id) if isinstance(player, Problem) else PLAIN.name(Person(player, name))
    cells = ((column, sample.cell(column.index)) for column in columns)
    # On a phone the row wraps, so each value stays with its heading, and a bullet starts the row.
    values = (f"{_name(column)}\xa0{bold(_quote(cell))}" for column, cell in cells if cell)
    return f"- {dotted(who, *values)}"


def _columns_used(survey: Survey, answers: Answers) -> str | None:
    if not (amounts := survey.amounts(answers)):
        return None
    left_out = survey.left_out(answers)
    return lines(
        _("Balance from: **{columns}**").format(columns=" + ".join(map(_name, amounts))),
        _("Columns left out: {columns}").format(columns=_first_few(left_out))
        if left_out
        else _("No column is left out."),
    )


def _first_few(columns: Sequence[FileColumn]) -> str:
    return _and_more([_name(each) for each in columns[:MOST_NAMED]], len(columns))


def _number_question(ticket: int, survey: Survey, answers: Answers) -> Sequence[str | Component]:
    if not (amount := survey.doubtful_amount(answers)):
        return ()
    whole, mark, rest = amount[:-4], amount[-4], amount[-3:]
    other_mark = "," if mark == "." else "."
    with_decimals = punctuation().decimal.join(filter(None, (whole, rest.rstrip("0"))))
    options = [
        SelectOption(label=label, value=value, default=value == answers.decimal_mark)
        for value, label in (
            (other_mark, _("{number} (thousands)").format(number=whole + rest)),
            (mark, _("{number} (decimals)").format(number=with_decimals)),
        )
    ]
    return (
        _("**What does {amount} mean in this file?**").format(amount=verbatim(amount)),
        menu(DECIMAL_MARK(ticket), _("Pick its meaning"), options),
    )


def _label(column: FileColumn) -> str:
    """A column's heading, or its number if it has none."""
    heading = quoted(column.heading)
    if likeness(heading):
        return heading
    return _("column {number}").format(number=number(column.index + 1))


def _name(column: FileColumn) -> str:
    return verbatim(_label(column), LONGEST_HEADING)


def _quote(cell: str) -> str:
    return verbatim(quoted(cell))


def _outcome(ticket: int, outcome: ImportPreview, pages: int) -> Sequence[str | Component | None]:
    reading, plan = outcome
    return (
        _what_it_would_set(reading, plan) if plan.members else _("**No row can be used.**"),
        _who_keeps_stakes(plan),
        _what_is_left_out(reading, plan),
        _("⚠️ This file is one of {pages} pages. Import each of them.").format(pages=number(pages))
        if pages > 1
        else None,
        _(
            "⚠️ **These balances were already imported {when}.** Importing again would undo "
            "what those members have won and lost since."
        ).format(when=relative_time(plan.done_at))
        if plan.done_at
        else None,
        _buttons(ticket, reading, plan),
    )


def _what_it_would_set(reading: Reading, plan: ImportPlan) -> str:
    debts = ngettext(
        "{members} member is in debt. A debt becomes 0.",
        "{members} members are in debt. A debt becomes 0.",
        reading.debts,
    ).format(members=number(reading.debts))
    return lines(
        _("Members: **{members}**").format(members=number(plan.members)),
        _("Total: **{amount}**").format(amount=money(plan.chips)),
        _("-# For example:"),
        *(dotted(_member(each), marked(chips(each.chips))) for each in plan.examples),
        _(
            "-# These amounts replace the members' balances. Members who aren't in the file keep "
            "theirs. Bets in play stay in play, and count toward the new balance."
        ),
        debts if reading.debts else None,
    )


def _who_keeps_stakes(plan: ImportPlan) -> str | None:
    if not (count := len(plan.stakes)):
        return None
    heading = ngettext(
        "⚠️ {members} member has more in play than the file gives them.",
        "⚠️ {members} members have more in play than the file gives them.",
        count,
    ).format(members=number(count))
    examples = (
        _("{name} keeps **{staked}**, not {chips}").format(
            name=_member(entry), staked=money(staked), chips=chips(entry.chips)
        )
        for entry, staked in plan.stakes[:EXAMPLES]
    )
    return lines(heading, *examples)


def _member(entry: ImportedBalance) -> str:
    return PLAIN.name(Person(entry.player, entry.name))


def _what_is_left_out(reading: Reading, plan: ImportPlan) -> str:
    count = reading.problems.total()
    heading = ngettext(
        "### {rows} row can't be used", "### {rows} rows can't be used", count
    ).format(rows=number(count))
    erased_count = sum(map(len, plan.erased.values()))
    erased = ngettext(
        "-# {members} member in the file has erased their data here, and is left out.",
        "-# {members} members in the file have erased their data here, and are left out.",
        erased_count,
    ).format(members=number(erased_count))
    return lines(
        heading if count else None,
        *(_problem(reading, problem) for problem, _count in reading.problems.most_common()),
        erased if plan.erased else None,
    )


def _problem(reading: Reading, problem: Problem) -> str:
    first = [each for each in reading.examples if each.problem is problem]
    count = reading.problems[problem]
    numbers = _and_more([str(each.number) for each in first], count)
    where = ngettext("**Row {rows}**", "**Rows {rows}**", count).format(rows=numbers)
    return lines(
        dotted(where, first[0].text and verbatim(first[0].text)), f"-# {PROBLEMS[problem]}"
    )


def _and_more(first: list[str], count: int) -> str:
    """List the first few of `count` things, as in "3, 4, 5 and 2 more"."""
    more = count - len(first)
    rest = ngettext("{count} more", "{count} more", more).format(count=number(more))
    return listed([*first, rest] if more else first)


def _buttons(ticket: int, reading: Reading, plan: ImportPlan) -> Component | None:
    buttons = []
    if plan.members and plan.done_at:
        buttons.append(button(_("Import again"), IMPORT(ticket), ButtonStyle.danger))
    elif plan.members:
        buttons.append(button(pgettext("button", "Import"), IMPORT(ticket), ButtonStyle.success))
    if any(count > EXAMPLES for count in reading.problems.values()):
        buttons.append(button(_("List bad rows"), UNUSABLE(ticket)))
    return row(*buttons) if buttons else None


def unusable_sheet(unusable: Iterable[Unusable], most_bytes: int) -> CsvFile:
    """A CSV file of the rows that cannot be used, each with the reason."""
    rows = ((each.number, text_cell(each.text), PROBLEMS[each.problem]) for each in unusable)
    return csv_file(UNUSABLE_COLUMNS, rows, most_bytes)
