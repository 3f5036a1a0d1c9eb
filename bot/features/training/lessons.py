"""The short lesson that comes before each step of the count drill.

Together they must be enough for someone who has never heard of card counting.
"""

from bot.game.counting import fresh_count
from bot.game.rules import Rules
from bot.game.training import RIGHT_TO_MOVE_UP, CountStep, Lesson
from bot.odds.rules import has_index_plays
from bot.ui.words.advice import no_index_plays, short_deck_note, with_sign
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import lines, sentences

STEP_TITLES = {
    CountStep.RUNNING: Phrase("Step 1: the running count"),
    CountStep.TRUE: Phrase("Step 2: the true count"),
    CountStep.DECISIONS: Phrase("Step 3: playing by the count"),
}


def lesson_text(lesson: Lesson) -> str:
    match lesson.step:
        case CountStep.RUNNING:
            paragraphs = _running_count()
        case CountStep.TRUE:
            paragraphs = _true_count(lesson.rules)
        case CountStep.DECISIONS:
            paragraphs = _index_plays(lesson.rules)
    return lines(f"## {STEP_TITLES[lesson.step]}", "\n\n".join(paragraphs))


def _running_count() -> list[str]:
    return [
        _(
            "Played cards don't come back until the dealer shuffles. When many **high cards** "
            "(10, J, Q, K and A) are left, you get more blackjacks and your doubles win more "
            "often. Counting tells you when that is, so that you can bet more."
        ),
        lines(
            _("Start at 0 after a shuffle. For every card you see:"),
            _("**+1** for 2, 3, 4, 5 or 6"),
            _("**0** for 7, 8 or 9"),
            _("**−1** for 10, J, Q, K or A"),
        ),
        _(
            "The total is the **running count**. If you see 5, K and 3, it goes +1, 0, +1. When "
            "low cards have gone, the count is high, and that's good for you. This system is "
            "called Hi-Lo."
        ),
        _to_move_up(),
    ]


def _true_count(rules: Rules) -> list[str]:
    betting = _(
        "Counters bet the minimum until the true count is {count}. Then they bet more."
    ).format(count=with_sign(fresh_count(rules) + 2))
    return [
        _(
            "The dealer deals from several decks mixed together, called the **shoe**. A running "
            "count of +6 means that it has six more high cards than low ones. That matters little "
            "when many decks are left, and a lot when few are."
        ),
        lines(
            _("So divide the running count by the decks left. That's the **true count**."),
            _("+6 with 3 decks left: 6 ÷ 3 = **+2**"),
            _("+6 with half a deck left: 6 ÷ 0.5 = **+12**"),
        ),
        lines(betting, short_deck_note(rules)),
        _to_move_up(),
    ]


def _index_plays(rules: Rules) -> list[str]:
    paragraphs = [
        _(
            "The count also changes some moves. With many high cards left, another card busts you "
            "more often. So you stand more, and you double and insure more too."
        ),
        _(
            'The true count at which a move changes is its **index**. "Stand at +2 or more" means: '
            "stand if the true count is +2 or higher, and hit if it is lower."
        ),
        _(
            "You'll see a hand and the true count. It's fine to guess at first: every answer shows "
            "you the index. The most valuable ones come up most often."
        ),
        # Translators: Training and Table are buttons.
        _("When you're ready to count a whole shoe, tap **Training**, then **Table**."),
    ]
    if not has_index_plays(rules):
        instead = _("This step uses classic blackjack instead.")
        paragraphs.append(f"-# {sentences(no_index_plays(rules), instead)}")
    return paragraphs


def _to_move_up() -> str:
    # Translators: The number is 5.
    return _("Get {count} right in a row to move up.").format(count=RIGHT_TO_MOVE_UP)
