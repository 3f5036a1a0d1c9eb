"""Why a past season or a new champion's role is refused, with the words for it."""

from enum import Enum

from bot.game.refusals import Cause
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for


class SeasonWhy(Enum):
    """The refusals that are always worded alike."""

    ROLE_NOT_CREATED = Phrase(
        "Discord didn't let me create the role. Try again, or create one in **Server Settings → "
        "Roles** and choose it with `/blackjack-admin roles champion`."
    )


class NoSuchSeason(Cause, frozen=True):
    latest: int  # 0 if none is kept.


@words_for.register
def _explain(why: NoSuchSeason) -> str:
    match why:
        case NoSuchSeason(0):
            return _("No season has ended with winners yet. Leave out `season` to see this one.")
        case NoSuchSeason(latest):
            return _("I have no places for that season. The latest to end is {number}.").format(
                number=latest
            )
