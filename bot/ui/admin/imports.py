"""The preview of an import, and its outcome."""

from discord import ButtonStyle

from bot.engine.imports import Plan
from bot.game.parsing.balances.rows import Problem
from bot.game.people import Person
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.style import PLAIN
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.refusals.imports import PROBLEMS
from bot.ui.words.text import chips, dotted, lines, listed, number, relative_time, verbatim
from bot.worker.balances import EXAMPLES, Reading

# Each has the id of the interaction that made the preview.
IMPORT = Route[int]("import")
UNUSABLE = Route[int]("import-unusable")


def preview(ticket: int, reading: Reading, plan: Plan) -> Layout:
    return layout(
        _("## Import balances?"),
        _what_it_would_set(reading, plan) if plan.members else _("**No row can be used.**"),
        _what_is_left_out(reading, plan),
        _("⚠️ This file is one of {pages} pages. Import each of them.").format(
            pages=number(reading.pages)
        )
        if reading.pages > 1
        else None,
        _(
            "⚠️ **These balances were already imported {when}.** Setting them again would undo "
            "what those members have won and lost since."
        ).format(when=relative_time(plan.done_at))
        if plan.done_at
        else None,
        _buttons(ticket, reading, plan),
    )


def under_way() -> Layout:
    return layout(_("Importing… A large file takes a few minutes, and play goes on meanwhile."))


def done(reading: Reading, plan: Plan) -> Layout:
    return layout(
        ngettext(
            "✅ Imported **{members}** balance. Try `/blackjack leaderboard`.",
            "✅ Imported **{members}** balances. Try `/blackjack leaderboard`.",
            plan.members,
        ).format(members=number(plan.members)),
        _what_is_left_out(reading, plan),
    )


def _what_it_would_set(reading: Reading, plan: Plan) -> str:
    examples = (
        f"{PLAIN.name(Person(each.player, each.name))} · {chips(each.chips)}"
        for each in plan.examples(EXAMPLES)
    )
    return lines(
        _("Members: **{members}**").format(members=number(plan.members)),
        _("Chips in all: **{chips}**").format(chips=chips(plan.chips)),
        _("Read from: {column}").format(column=verbatim(reading.column))
        if reading.column
        else None,
        _("-# For example:"),
        *examples,
        _(
            "-# Each replaces that member's balance, and nobody else's changes. Chips on a table "
            "stay there, and count toward it."
        ),
    )


def _what_is_left_out(reading: Reading, plan: Plan) -> str:
    count = reading.problems.total()
    heading = ngettext(
        "### {rows} row can't be used", "### {rows} rows can't be used", count
    ).format(rows=number(count))
    erased = ngettext(
        "-# {members} member in the file has erased their data here, and is left out.",
        "-# {members} members in the file have erased their data here, and are left out.",
        plan.erased,
    ).format(members=number(plan.erased))
    return lines(
        heading if count else None,
        *(_problem(reading, problem) for problem, _count in reading.problems.most_common()),
        erased if plan.erased else None,
    )


def _problem(reading: Reading, problem: Problem) -> str:
    first = [r for r in reading.unusable if r.problem is problem][:EXAMPLES]
    count = reading.problems[problem]
    numbers = [str(each.number) for each in first]
    if more := count - len(first):
        numbers.append(ngettext("{count} more", "{count} more", more).format(count=number(more)))
    where = ngettext("**Row {rows}**", "**Rows {rows}**", count).format(rows=listed(numbers))
    return lines(
        dotted(where, first[0].text and verbatim(first[0].text)), f"-# {PROBLEMS[problem]}"
    )


def _buttons(ticket: int, reading: Reading, plan: Plan) -> Component | None:
    buttons = []
    if plan.members and plan.done_at:
        buttons.append(button(_("Set them again"), IMPORT(ticket), ButtonStyle.danger))
    elif plan.members:
        buttons.append(button(pgettext("button", "Import"), IMPORT(ticket), ButtonStyle.success))
    if any(count > EXAMPLES for count in reading.problems.values()):
        buttons.append(button(_("List those rows"), UNUSABLE(ticket)))
    return row(*buttons) if buttons else None
