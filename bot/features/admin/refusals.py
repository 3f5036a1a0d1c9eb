"""Why an admin's command is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for
from bot.ui.words.text import verbatim


class AdminWhy(Enum):
    """The refusals that are always worded alike."""

    NOT_AN_ADMIN = Phrase(
        "That needs the **Manage Server** permission or this server's blackjack manager role. Ask "
        "an admin."
    )
    NOT_A_MODERATOR = Phrase(
        "That needs the **Manage Server** permission, or this server's blackjack manager or "
        "moderator role. Ask an admin."
    )
    NOT_FOR_MODERATORS = Phrase(
        "That needs the **Manage Server** permission or this server's blackjack manager role. As a "
        "moderator, you can kick, ban and hide members, close tables and read the log."
    )
    ONLY_MEMBERS = Phrase(
        "Moderators can't use that on an admin, another moderator or themselves. Ask an admin."
    )
    MANAGE_SERVER_ONLY = Phrase(
        "Choosing the manager role, the moderator role or the log channel needs the **Manage "
        "Server** permission. Ask someone who has it."
    )
    EVERYONE_AS_MODERATOR = Phrase("That would make every member a moderator. Choose another role.")
    CHAMPION_AS_MODERATOR = Phrase(
        "The champion's role can't also be the moderator role, or a winner could ban people. Make "
        "a role just for champions."
    )
    MANAGER_AS_MODERATOR = Phrase(
        "One role can't be both the manager role and the moderator role. Choose another role, or "
        "first switch off the one that you no longer want."
    )
    SOLD_IN_THE_SHOP = Phrase(
        "That role is sold in the shop, or members have bought it there. Choose a role that nobody "
        "can buy."
    )
    BAD_DURATION = Phrase(
        "Type a duration from 1 minute to 1 year, such as `30 minutes`, `12 hours` or `7 days`. "
        "Leave it out for a ban with no end."
    )
    EVERYONE_AS_MANAGER = Phrase(
        "That would let every member change balances. Choose another role."
    )
    LAST_CHANNEL = Phrase(
        "That's the only allowed channel. Add another first, or allow every channel with "
        "`/blackjack-admin channels clear`."
    )
    CHAMPION_AS_MANAGER = Phrase(
        "The champion's role can't also be the manager role, or a winner could change balances. "
        "Make a role just for champions."
    )
    REASON_NEEDED = Phrase("Give a reason in a few words. It goes in the admin log.")
    NOT_LISTED = Phrase(
        "That channel isn't on the allowed list. The list is on the **Server** page of "
        "`/blackjack-admin rules`."
    )


class TheyHaveLess(Cause, frozen=True):
    """The member has fewer chips than the admin tried to take."""

    name: str
    balance: Chips


class NotAtATable(Cause, frozen=True):
    """The member has no seat to be kicked from."""

    name: str


class NotBanned(Cause, frozen=True):
    """The member is not banned."""

    name: str


class NotHidden(Cause, frozen=True):
    """The member is not hidden from the leaderboards."""

    name: str


class NoAccount(Cause, frozen=True):
    """The user has no chips here, because they are not in the server or erased their data."""

    name: str


class AboutToBeReset(Cause, frozen=True):
    """A reset or an erasure is waiting, and would undo the change."""

    name: str


@words_for.register
def _explain(
    why: TheyHaveLess | NotAtATable | NotBanned | NotHidden | NoAccount | AboutToBeReset,
) -> str:
    match why:
        case NoAccount(name):
            return _("**{name}** has no balance here, so there's nothing to take.").format(
                name=verbatim(name)
            )
        case AboutToBeReset(name):
            return _(
                "**{name}**'s balance will be reset or erased when their game is over, and that "
                "would undo your change. Try again then."
            ).format(name=verbatim(name))
        case NotHidden(name):
            return _("**{name}** isn't hidden from the leaderboards.").format(name=verbatim(name))
        case TheyHaveLess(name, 0):
            return _("**{name}** has nothing to take. Bets in play can't be taken.").format(
                name=verbatim(name)
            )
        case TheyHaveLess(name, balance):
            return _(
                "**{name}** only has {balance}. Bets in play can't be taken. Try less, or `all`."
            ).format(name=verbatim(name), balance=money(balance))
        case NotAtATable(name):
            return _(
                "**{name}** isn't at any table. To keep them out, use `/blackjack-admin ban`."
            ).format(name=verbatim(name))
        case NotBanned(name):
            return _("**{name}** isn't banned. `/blackjack-admin bans` lists who is.").format(
                name=verbatim(name)
            )
