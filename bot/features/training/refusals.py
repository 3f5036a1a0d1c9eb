"""Why a drill or the daily puzzle is refused, with the words for it."""

from enum import Enum

from bot.ui.words.language import Phrase


class TrainingWhy(Enum):
    """The refusals that are always worded alike."""

    NO_DRILL_IN_A_HAND = Phrase(
        "Finish your hand first, because its table allows no hints. If you can't see it, use "
        "`/blackjack solo` or `/blackjack tournament play`."
    )
    RULES_AFTER_THE_HAND = Phrase(
        "This hand still has the old rules. Finish it, then open the practice table again to get "
        "a shoe with the new rules."
    )
    DAILY_SHARED = Phrase(
        "You've shared this result already, or it's too old. There's a new puzzle every day."
    )
