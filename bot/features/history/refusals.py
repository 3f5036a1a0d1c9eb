"""Why a past round cannot be shown, with the words for it."""

from enum import Enum

from bot.ui.words.language import Phrase


class HistoryWhy(Enum):
    """The refusals that are always worded alike."""

    NO_ROUNDS_YET = Phrase("You haven't finished a round here yet. Try `/bj 100`.")
    ALREADY_DOWNLOADING = Phrase("I'm still preparing your download. It will be here soon.")
    NO_SUCH_ROUND = Phrase(
        "I can't find a finished round with that id in this server. An id looks like `3-41`, and "
        "`/blackjack history` lists yours."
    )
