"""Why Set up is refused, with the words for it."""

from enum import Enum

from bot.ui.words.language import Phrase


class SetUpWhy(Enum):
    """The refusals that are always worded alike."""

    FOR_ADMINS = Phrase(
        "Thanks for helping! Set up needs the **Manage Server** permission or the blackjack "
        "manager role, so leave it to an admin. To play, just type `/bj`."
    )
    NOT_POSTED = Phrase("I couldn't post there. Run `/blackjack-admin check` in it to see why.")
