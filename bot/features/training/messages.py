"""A drill's one message: how the last answer went, and the next question."""

from typing import NamedTuple

from discord import ButtonStyle, SelectOption

from bot.features.coaching.glossary import glossary_button
from bot.features.coaching.messages import MASTERY, charts
from bot.features.training.daily_puzzle import daily_result
from bot.features.training.jobs import Graded, Mastery
from bot.features.training.lessons import STEP_TITLES, lesson_text
from bot.features.training.routes import HOME, INDEX_PLAYS, OPEN, training_button
from bot.features.training.service import DrillStatus
from bot.features.training.verdicts import decks_left, how_it_went
from bot.game.hand import Move
from bot.game.spots import Position
from bot.game.training import (
    DAILY_HANDS,
    RIGHT_TO_MOVE_UP,
    CountStep,
    Decide,
    DecideByCount,
    Divide,
    Drill,
    KeepCount,
    Lesson,
    Progress,
)
from bot.ui.layout.components import (
    BLURPLE,
    Component,
    Layout,
    button,
    layout,
    menu,
    row,
    separator,
)
from bot.ui.layout.routes import Route
from bot.ui.table import hands
from bot.ui.table.style import Style
from bot.ui.words.advice import with_sign
from bot.ui.words.language import Phrase, _, ngettext, pgettext
from bot.ui.words.options import headline
from bot.ui.words.text import dotted, lines, number, percent, sentences
from bot.ui.words.vocabulary import move_at, vocabulary_of

# Each starts with the drill and any preset. Then comes the question's ticket.
ANSWER = Route[Drill, str, int, Move | int]("drill")
NEXT = Route[Drill, str, int]("drill-next")
STEP = Route[str]("drill-step")
# With the day.
SHARE_DAILY = Route[int]("daily-share", needs_member_permissions=True)

_TITLES = {
    Drill.STRATEGY: Phrase("Basic strategy", "drill"),
    Drill.MISTAKES: Phrase("Your mistakes", "drill"),
    Drill.COUNT: Phrase("Card counting", "drill"),
    Drill.DAILY: Phrase("Daily puzzle", "drill"),
}
_SHORTEST_STREAK = 3  # The shortest that is shown.
_STREAK_TO_CHEER = 10  # Each multiple of this gets a cheer.


class Asking(NamedTuple):
    """The drill, preset and ticket that tie an answer's button to its question."""

    drill: Drill
    preset: str
    ticket: int

    def answer(
        self, label: str, value: Move | int, style: ButtonStyle = ButtonStyle.secondary
    ) -> Component:
        """A button that gives `value` as the answer."""
        return button(label, ANSWER(self.drill, self.preset, self.ticket, value), style)


def drill_layout(status: DrillStatus, preset: str, graded: Graded | None, style: Style) -> Layout:
    """A drill's message. The verdict goes on top, so that the buttons stay where the finger is."""
    progress = status.progress
    assert progress.drill
    asking = Asking(progress.drill, preset, progress.ticket)
    match progress.question:
        case Decide(position):
            asked, buttons = _decision(position, asking, style)
        case DecideByCount(position, true_count):
            hand, buttons = _decision(position, asking, style)
            asked = lines(_("### True count: {count}").format(count=with_sign(true_count)), hand)
        case Lesson() as lesson:
            start = button(pgettext("button", "Start"), NEXT(*asking), ButtonStyle.primary)
            asked, buttons = lesson_text(lesson), [start]
        case KeepCount() as question:
            asked, buttons = _running(question, asking, style)
        case Divide() as question:
            asked, buttons = _true(question), _numbers(question.choices, asking)
        case _:
            asked, buttons = _finished(status)
    is_about_a_hand = isinstance(progress.question, Decide | DecideByCount)
    return layout(
        lines(how_it_went(graded, style), _streak(progress)) if graded else None,
        separator() if graded else None,
        _("### What's the best move?") if is_about_a_hand else None,
        asked,
        _small_print(status),
        below=[row(*buttons), *_extras(progress, preset)],
        colour=BLURPLE,
    )


def question_gone() -> str:
    """The reply to a tap on a question that is no longer the current one."""
    return _("That was an old question, so your tap didn't count. Your new question is above.")


def mastery_layout(mastery: Mastery, preset: str, sheets: int) -> Layout:
    summary = ngettext(
        "You've mastered **{mastered}** of {spots} hand. Still to work on: {missed}.",
        "You've mastered **{mastered}** of {spots} hands. Still to work on: {missed}.",
        mastery.spots,
    ).format(mastered=len(mastery.mastered), spots=mastery.spots, missed=len(mastery.missed))
    return layout(
        *charts(
            sheets, _("The basic strategy chart. The hands that you have mastered are highlighted.")
        ),
        summary,
        row(button(_("Train"), OPEN(Drill.STRATEGY, preset), ButtonStyle.primary)),
        colour=BLURPLE,
    )


def _streak(progress: Progress) -> str | None:
    """A cheer for a streak of right answers. The daily puzzle is too short to have one."""
    streak = progress.streak
    if isinstance(progress.question, Lesson):
        return _("🎉 **You've moved up a step!**")
    if streak < _SHORTEST_STREAK or progress.drill is Drill.DAILY:
        return None
    # Translators: Right answers in a row, always 3 or more.
    in_a_row = ngettext("🔥 **{count} in a row!**", "🔥 **{count} in a row!**", streak).format(
        count=number(streak)
    )
    cheer = None if streak % _STREAK_TO_CHEER else _("What a streak!")
    return sentences(in_a_row, cheer)


def _decision(position: Position, asking: Asking, style: Style) -> tuple[str, list[Component]]:
    view, words = position.view(), vocabulary_of(position.rules)
    seat = view.seats[0]
    hand, heading = hands.held(seat.hands[-1], words, style), "" if style.spoken else "# "
    dealer = hands.dealer_cards(view, style)
    notes = dotted(
        _("after a split") if position.hand.split else None,
        _("a free hand") if position.hand.free else None,
        _("after doubling") if position.hand.doubled else None,
    )
    asked = lines(
        "-# " + _("Dealer"),
        heading + dealer,
        "-# " + pgettext("above a hand", "You"),
        heading + hand,
        notes and f"-# {notes}",
        _("### Insurance?") if position.insurance else None,
    )
    return asked, [asking.answer(move_at(position, move), move) for move in seat.legal]


def _running(question: KeepCount, asking: Asking, style: Style) -> tuple[str, list[Component]]:
    is_last = question.showing == len(question.batches) - 1
    start = _("The running count is **{count}**. Add these cards:").format(
        count=with_sign(question.start)
    )
    asked = lines(
        _("Keep counting. Add these cards too:") if question.showing else start,
        ("" if style.spoken else "# ") + style.cards(question.batches[question.showing]),
        _("**What is the running count now?**")
        if is_last
        else _("Remember the new count, then tap Next."),
        _("-# Count +1 for 2 to 6, and −1 for a 10, J, Q, K or A."),
    )
    if is_last:
        return asked, _numbers(question.choices, asking)
    return asked, [button(pgettext("button", "Next"), NEXT(*asking), ButtonStyle.primary)]


def _true(question: Divide) -> str:
    return lines(
        _("### Running count: {running}").format(running=with_sign(question.running)),
        _("### Decks left: {decks}").format(decks=decks_left(question)),
        _("**What is the true count?**"),
        _("-# Divide the running count by the decks left."),
    )


def _numbers(choices: tuple[int, ...], asking: Asking) -> list[Component]:
    return [asking.answer(with_sign(choice), choice) for choice in choices]


def _finished(status: DrillStatus) -> tuple[str, list[Component]]:
    """The text and buttons for a drill that has no question left."""
    progress = status.progress
    more = button(_("Train more"), HOME())
    if progress.drill is Drill.MISTAKES:
        done = (
            _("### 🎉 You've fixed every mistake!")
            if progress.answered
            else _("### No mistakes to practice")
        )
        return lines(
            done, _("If you make a mistake at a table, you can practice that hand here.")
        ), [more]
    share = button(pgettext("button", "Share"), SHARE_DAILY(progress.day), ButtonStyle.primary)
    return daily_result(status), [share, more]


def _small_print(status: DrillStatus) -> str:
    progress = status.progress
    assert progress.drill
    question, tally = progress.question, None
    if isinstance(question, Lesson):
        tally = None
    elif progress.drill is Drill.DAILY and question:
        tally = _("hand {hand} of {hands} · one try each").format(
            hand=len(status.daily) + 1, hands=DAILY_HANDS
        )
    elif progress.drill is Drill.MISTAKES and question:
        tally = ngettext("{count} left to fix", "{count} left to fix", status.mistakes_left).format(
            count=number(status.mistakes_left)
        )
    elif progress.drill is Drill.COUNT and progress.count_step is not CountStep.DECISIONS:
        tally = _("{run} of {needed} in a row to move up").format(
            run=progress.count_streak, needed=RIGHT_TO_MOVE_UP
        )
    elif progress.answered and question:
        tally = _("Accuracy {share} ({right} of {asked})").format(
            share=percent(progress.right / progress.answered),
            right=number(progress.right),
            asked=number(progress.answered),
        )
    rules = None
    if isinstance(question, Decide | DecideByCount):
        rules = headline(question.position.rules)
    return lines(f"-# {dotted(str(_TITLES[progress.drill]), tally)}", rules and f"-# {rules}")


def _extras(progress: Progress, preset: str) -> list[Component]:
    """The rows under the answers."""
    if progress.drill is Drill.STRATEGY:
        mastery = button(_("My progress"), MASTERY(preset))
        return [row(mastery, glossary_button(), training_button())]
    if progress.drill is not Drill.COUNT:
        return [row(glossary_button(), training_button())] if progress.question else []
    references = []
    if progress.count_step is CountStep.DECISIONS:
        references = [
            button(pgettext("button", "Index plays"), INDEX_PLAYS(preset)),
            glossary_button(),
        ]
    steps = (
        SelectOption(label=str(title), value=step, default=step is progress.count_step)
        for step, title in STEP_TITLES.items()
    )
    return [menu(STEP(preset), _("Choose a step…"), steps), row(*references, training_button())]
