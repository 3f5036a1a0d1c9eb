"""How the last answer in a drill went."""

from bot.features.training.jobs import Marked
from bot.game.counting import tag
from bot.game.training import (
    Decide,
    Divide,
    Grade,
    KeepCount,
)
from bot.odds.results import Verdict
from bot.ui.table.style import Style
from bot.ui.words.advice import about, reason_for, spot_in_words, with_sign
from bot.ui.words.language import _
from bot.ui.words.text import decimal, dotted, lines
from bot.ui.words.vocabulary import move_at


def decks_left(question: Divide) -> str:
    return decimal(question.half_decks / 2, question.half_decks % 2)


def how_it_went(marked: Marked, style: Style) -> str:
    """The text that says whether an answer was right, and why."""
    match marked.question:
        case Decide():
            assert marked.verdict
            return _judgement(marked.verdict)
        case KeepCount(start, batches):
            tags = (
                f"{style.cards([card])} {with_sign(tag(card))}"
                for batch in batches
                for card in batch
            )
            working = None if marked.is_right else dotted(with_sign(start), *tags)
        case Divide(running) as question:
            working = f"{with_sign(running)} ÷ {decks_left(question)} = {with_sign(marked.number)}"
    number = with_sign(marked.number)
    if marked.is_right:
        said = _("✅ **Right**: {number}.").format(number=number)
    else:
        said = _("❌ It was **{number}**.").format(number=number)
    return lines(said, working and f"-# {working}")


def _judgement(verdict: Verdict) -> str:
    position, cost = verdict.position, about(verdict.cost)
    move, best = move_at(position, verdict.move), move_at(position, verdict.best)
    spot, why = spot_in_words(verdict.spot, position), f"-# {reason_for(verdict)}"
    if verdict.grade is Grade.BEST:
        return lines(_("✅ **Right**: {move} on {spot}.").format(move=move, spot=spot), why)
    if verdict.is_mistake:
        wrong = _("❌ On {spot}, **{best}** is best. {move} costs {cost} on a bet of 100.").format(
            best=best, spot=spot, move=move, cost=cost
        )
        return lines(wrong, why)
    if verdict.counting:
        return _(
            "➖ {move} is the chart's move, and no slip. But in that shoe **{best}** gains {cost} "
            "more on a bet of 100."
        ).format(move=move, best=best, cost=cost)
    return _(
        "✅ **Right**: the chart has {move} on {spot}. With those very cards, {best} is a shade "
        "finer."
    ).format(move=move, spot=spot, best=best)
