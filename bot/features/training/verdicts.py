"""How the last answer in a drill went."""

from bot.features.training.jobs import Graded
from bot.game.counting import tag
from bot.game.spots import spot_of
from bot.game.training import Decide, DecideByCount, Divide, Grade, KeepCount
from bot.odds.results import CountedMove, Verdict
from bot.ui.table.style import Style
from bot.ui.words.advice import index_play_line, spot_in_words, with_sign
from bot.ui.words.language import _
from bot.ui.words.reasons import reason_for
from bot.ui.words.text import decimal, dotted, lines
from bot.ui.words.vocabulary import move_at


def decks_left(question: Divide) -> str:
    return decimal(question.half_decks / 2, question.half_decks % 2)


def how_it_went(graded: Graded, style: Style) -> str:
    """The text that says whether an answer was right, and why."""
    match graded.question:
        case Decide():
            assert graded.verdict
            return _move_verdict(graded.verdict)
        case DecideByCount() as asked:
            assert graded.counted
            return _index_verdict(asked, graded.counted, is_right=graded.is_right)
        case KeepCount(start, batches):
            tags = (
                f"{style.cards([card])} {with_sign(tag(card))}"
                for batch in batches
                for card in batch
            )
            # Translators: The running count before the cards that follow, as in "start +2".
            before = _("start {count}").format(count=with_sign(start))
            working = None if graded.is_right else dotted(before, *tags)
        case Divide(running) as question:
            working = f"{with_sign(running)} ÷ {decks_left(question)} = {with_sign(graded.number)}"
    number = with_sign(graded.number)
    if graded.is_right:
        said = _("✅ **Correct!** It's {number}.").format(number=number)
    else:
        said = _("❌ It was **{number}**.").format(number=number)
    return lines(said, working and f"-# {working}")


def _move_verdict(verdict: Verdict) -> str:
    position = verdict.position
    move, best = move_at(position, verdict.move), move_at(position, verdict.best)
    spot = spot_in_words(verdict.spot, position.rules)
    if verdict.grade is Grade.BY_THE_CHART:
        return _(
            "✅ **Correct!** Basic strategy says {move} on {spot}. With these exact cards, {best} "
            "is slightly better."
        ).format(move=move, spot=spot, best=best)
    if verdict.is_mistake:
        said = _("❌ On {spot}, the best move is **{best}**.").format(spot=spot, best=best)
    else:
        # Translators: As in "Correct! Stand on hard 13 against 6."
        said = _("✅ **Correct!** {move} on {spot}.").format(move=move, spot=spot)
    return lines(said, f"-# {reason_for(verdict)}")


def _index_verdict(asked: DecideByCount, counted: CountedMove, *, is_right: bool) -> str:
    """The verdict on an index play, which names each index that bears on the hand."""
    position, rules = asked.position, asked.position.rules
    legal = position.view().seats[0].legal
    spot = spot_in_words(spot_of(position.hand, position.shown, legal), rules)
    move, count = move_at(position, counted.move), with_sign(asked.true_count)
    if is_right:
        # Translators: As in "Correct! Stand on hard 12 against 3, at a true count of +2."
        said = _("✅ **Correct!** {move} on {spot}, at a true count of {count}.").format(
            move=move, spot=spot, count=count
        )
    else:
        said = _("❌ On {spot}, at a true count of {count}, the best move is **{move}**.").format(
            move=move, spot=spot, count=count
        )
    if counted.move is counted.basic:
        basic = _("-# At this count, you follow basic strategy.")
    else:
        basic = _("-# Basic strategy says {move}, but this count changes that.").format(
            move=move_at(position, counted.basic)
        )
    return lines(said, *(index_play_line(play, rules) for play in counted.plays), basic)
