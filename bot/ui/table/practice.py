"""A player's practice table, which shows how much of the shoe is left and asks for the count."""

import itertools

from discord import ButtonStyle

from bot.game.counting import Count, count_at, fresh_count, units_to_bet
from bot.game.rules import Rules
from bot.game.table.modes.practice import UNIT, UNITS_TO_BET, CountCheck, Practice
from bot.game.table.view import TableView
from bot.ui.layout.components import Component, button
from bot.ui.layout.routes import Route
from bot.ui.table.buttons import FIRST_BET
from bot.ui.table.solo import OnePlayerPresenter
from bot.ui.table.style import Style
from bot.ui.words.advice import short_deck_note, with_sign
from bot.ui.words.currency import in_chips
from bot.ui.words.language import _, pgettext
from bot.ui.words.options import headline
from bot.ui.words.text import decimal, dotted, lines, percent, sentences

SHOW_COUNT = Route[bool]("practice-count")
ANSWER = Route[int, int]("practice-answer")  # With `last_round`, and then the answer.
REPORT = Route[()]("practice-report")
NEW_SHOE = Route[int]("practice-shoe")  # With `last_round`.

_BAR_LENGTH = 7  # Any longer, and its line would wrap on a phone.


def last_round(view: TableView) -> int:
    """The number of the shoe's latest round, or 0. It tells an old button from a current one."""
    return view.dealt.number if view.dealt else 0


def new_shoe_button(view: TableView, style: ButtonStyle) -> Component:
    # Translators: A button that shuffles. A shoe is the box that holds the decks being dealt.
    return button(_("New shoe"), NEW_SHOE(last_round(view)), style)


def check_in_words(check: CountCheck) -> str:
    """Whether the player's answer about the running count was right."""
    if check.answer == check.count:
        return _("✅ **Correct!** The count is {count}.").format(count=with_sign(check.count))
    return _("❌ You said {answer}. The count is **{count}**.").format(
        answer=with_sign(check.answer), count=with_sign(check.count)
    )


class PracticePresenter(OnePlayerPresenter):
    """Presents a practice table."""

    def __init__(self, view: TableView, practice: Practice) -> None:
        super().__init__(view)
        self._practice = practice

    def introduction(self, style: Style) -> str:
        rules = self.view.rules
        return lines(
            _("## Practice table"),
            _(
                "Count the cards through a whole shoe, with practice chips. Now and then I'll ask "
                "for the running count. At the end, you get a report."
            ),
            _("-# Count +1 for 2 to 6, and −1 for a 10, J, Q, K or A."),
            _("-# The true count is the running count divided by the decks left."),
            short_deck_note(rules),
            f"-# {bet_ramp(rules)}",
            f"-# {headline(rules)}",
        )

    def scoreboard(self, style: Style) -> str:
        """How much of the shoe is left, and the count if the player wants to see it."""
        view, practice = self.view, self._practice
        count = count_at(view.live.round) if view.live else practice.count(view.rules)
        is_shown = (practice.shows_count and not practice.choices) or not view.dealt
        return lines(self._shoe_left(count, style), _count_line(count) if is_shown else None)

    def call_for_bets(self) -> str:
        practice = self._practice
        last = practice.checks[-1] if practice.checks else None
        is_just_answered = last and last.after_round == len(practice.rounds)
        if practice.choices:
            prompt = _("### What's the running count?")
        elif practice.is_shoe_over:
            prompt = None
        else:
            prompt = _("**Your bet?** 1× is one unit, or {amount}.").format(amount=in_chips(UNIT))
        return lines(
            super().call_for_bets(),
            check_in_words(last) if last and is_just_answered and not practice.choices else None,
            _("🔀 **That's the end of the shoe.**") if practice.is_shoe_over else None,
            prompt,
        )

    def small_print(self) -> str:
        # Translators: The share of the cards that is dealt before a shuffle, such as 75%.
        depth = _("shuffles after {share}").format(share=percent(self.view.rules.penetration / 100))
        kind = pgettext("kind of table", "Practice")
        return f"-# {dotted(kind, depth)}"

    def buttons(self) -> list[Component]:
        is_shown = self._practice.shows_count
        # Translators: Short buttons. The count is the one that a card counter keeps.
        return [button(_("Hide count") if is_shown else _("Show count"), SHOW_COUNT(not is_shown))]

    def rows_between_rounds(self) -> tuple[list[Component], list[Component]]:
        view, practice = self.view, self._practice
        if practice.choices:
            answers = [
                button(with_sign(each), ANSWER(last_round(view), each)) for each in practice.choices
            ]
            return answers[: len(answers) // 2], answers[len(answers) // 2 :]
        # Translators: A button that shows how well the player has counted, bet and played.
        report = button(pgettext("button", "Report"), REPORT())
        if practice.is_shoe_over:
            return [report], [new_shoe_button(view, ButtonStyle.success)]
        bets = [
            button(f"{units}×", FIRST_BET(units * UNIT, view.terms_since), ButtonStyle.success)
            for units in UNITS_TO_BET
        ]
        return [*self.buttons(), report], bets

    def _shoe_left(self, count: Count, style: Style) -> str:
        full = round(_BAR_LENGTH * count.decks_left / self.view.rules.decks)
        bar = None if style.spoken else "▰" * full + "▱" * (_BAR_LENGTH - full)
        return sentences(bar, _("Decks left: {decks}").format(decks=decimal(count.decks_left, 1)))


def bet_ramp(rules: Rules) -> str:
    """The true counts from which a counter bets 2, 4 and 8 units, in a sentence."""
    two, four, eight = (
        with_sign(
            next(
                at for at in itertools.count(fresh_count(rules)) if units_to_bet(at, rules) == units
            )
        )
        for units in UNITS_TO_BET[1:]
    )
    # Translators: Keep the bets as they are written here, because they are buttons.
    return _(
        "Bet 1×. Raise to 2× at a true count of {two}, 4× at {four}, and 8× at {eight}."
    ).format(two=two, four=four, eight=eight)


def _count_line(count: Count) -> str:
    # Translators: The running count and the true count, short enough for one line on a phone.
    return _("Running **{running}** · true **{true}**").format(
        running=with_sign(count.running), true=with_sign(count.true, 1)
    )
