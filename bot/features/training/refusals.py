"""Why a drill or the daily puzzle is refused, with the words for it."""

from enum import Enum

from bot.ui.words.language import Phrase


class TrainingWhy(Enum):
    """The refusals that are always worded alike."""

    NO_DRILL_IN_A_HAND = Phrase(
        "You have a hand in play at a table without hints. Finish it, and then train. If it's a "
        "private one, `/blackjack solo` or `/blackjack tournament play` shows it."
    )
    DAILY_SHARED = Phrase("You've shared that result, or it's too old. Each day has a new one.")
