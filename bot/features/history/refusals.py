"""Why a past round cannot be shown, with the words for it."""

from enum import Enum

from bot.ui.words.language import Phrase


class HistoryWhy(Enum):
    """The refusals that are always worded alike."""

    NO_ROUNDS_YET = Phrase("You haven't finished a round here yet. Try `/blackjack play`.")
    NO_SUCH_ROUND = Phrase(
        "This server has no finished round with that id. Ids look like `3-41`, and `/blackjack "
        "history` lists yours."
    )
