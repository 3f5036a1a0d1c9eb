"""Why a past season or a champion's role is refused, with the words for it."""

from enum import Enum

from bot.game.refusals import Cause
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for


class NoSuchSeason(Cause, frozen=True):
    """No winners are kept for the season that was asked for."""

    latest: int  # 0 if none is kept.


class RoleWhy(Enum):
    """Why a role cannot be the champion's."""

    GONE = Phrase(
        "That role has been deleted. Choose another with `/blackjack-admin roles champion`."
    )
    NOT_FOR_GIVING = Phrase(
        "Discord decides who has that role, so I can't give it. Make a role just for champions."
    )
    MODERATES = Phrase(
        "That role can moderate the server or a channel, so it isn't safe to give to a winner. "
        "Make a role just for champions."
    )
    BEYOND_THE_ADMIN = Phrase(
        "You need **Manage Roles** for that, and your own role must be above the champion's. Ask "
        "someone who has both."
    )
    REFUSED = Phrase(
        "Discord refused. If this server requires 2FA for moderation, the person who hosts me must "
        "turn on 2FA too."
    )
    ABOVE_THE_BOT = Phrase(
        "I can only give a role that is below my own. In **Server Settings → Roles**, drag mine "
        "above it."
    )
    NOT_CREATED = Phrase(
        "Discord didn't let me create the role. Try again, or create one in **Server Settings → "
        "Roles** and choose it with `/blackjack-admin roles champion`."
    )


class NotTakenBack(Cause, frozen=True):
    """Discord refused to take the role from an earlier champion."""

    role: int


class CannotManageRoles(Cause, frozen=True):
    """The bot lacks the Manage Roles permission."""

    link: str


@words_for.register
def _explain(why: NoSuchSeason | NotTakenBack | CannotManageRoles) -> str:
    match why:
        case NoSuchSeason(0):
            return _("No season has ended with winners yet. Leave out `season` to see this one.")
        case NoSuchSeason(latest):
            return _(
                "I have no winners for that season. The last to end was season {number}."
            ).format(number=latest)
        case CannotManageRoles(link):
            return _(
                "To give a role I need **Manage Roles**. [Allow it](<{link}>), or switch it on for "
                "my role in **Server Settings → Roles**."
            ).format(link=link)
        case NotTakenBack(role):
            return _(
                "Discord wouldn't let me take {role} from an earlier champion. Remove it from them "
                "yourself."
            ).format(role=f"<@&{role}>")
