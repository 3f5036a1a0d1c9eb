"""Why a claim, a purchase or a role's listing is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _
from bot.ui.words.refusals import words_for
from bot.ui.words.text import chips, number


class RewardsWhy(Enum):
    """The refusals that are always worded alike."""

    NOTHING_TO_CLAIM = Phrase(
        "You have no finished quests to claim. `/blackjack daily` shows today's quests."
    )
    NO_PROFILE = Phrase(
        "There's no profile to show yet. A profile starts with `/blackjack daily` or a first bet."
    )
    NO_ACCOUNT = Phrase("You haven't played here yet. Start with `/blackjack daily`.")
    SHOP_CLOSED = Phrase(
        "The shop is switched off in this server. An admin can change this setting."
    )
    NOT_FOR_SALE = Phrase("That isn't for sale any more. You haven't been charged.")
    ALREADY_OWNED = Phrase("You already own that, so you haven't been charged again.")
    NOT_OWNED = Phrase("You don't own that. `/blackjack profile` shows what you have.")
    HAS_THE_ROLE = Phrase("You already have that role, so you haven't been charged.")
    ROLE_NOT_GIVEN = Phrase(
        "I can't give you that role right now, so you haven't been charged. An admin can see why "
        "with `/blackjack-admin roles sell`."
    )
    ROLE_DELAYED = Phrase(
        "Discord is having trouble, so I'll keep trying. You'll get the role, or a full refund."
    )


class ListingWhy(Enum):
    """Why a role cannot be sold."""

    GONE = Phrase("That role has been deleted. Choose another.")
    NOT_FOR_GIVING = Phrase(
        "Discord decides who has that role, so I can't sell it. Make a role just for the shop."
    )
    MODERATES = Phrase(
        "That role can moderate the server or a channel, so it isn't safe to sell. Make a role "
        "just for the shop."
    )
    USED_BY_THE_BOT = Phrase(
        "That role is for the people who run my tables, or for the champion, so I can't sell it. "
        "Make a role just for the shop."
    )
    BEYOND_THE_ADMIN = Phrase(
        "You need **Manage Roles** for that, and your own role must be above the one for sale. Ask "
        "someone who has both."
    )


class QuestChipsOffered(Cause, frozen=True):
    """The player cannot afford the minimum bet, but has finished quests to claim."""

    balance: Chips
    minimum: Chips
    unclaimed: Chips


class CannotAfford(Cause, frozen=True):
    """The price is more than the member's free chips."""

    price: Chips
    balance: Chips


class PriceChanged(Cause, frozen=True):
    """The price is no longer the one that the member agreed to."""

    price: Chips


class TooManyRoles(Cause, frozen=True):
    """The shop's menu of roles is full."""

    most: int


@words_for.register
def _explain(why: QuestChipsOffered | CannotAfford | PriceChanged | TooManyRoles) -> str:
    match why:
        case QuestChipsOffered(balance, minimum, unclaimed):
            return _(
                "You have {balance}, and the minimum bet is {minimum}. Your quests have earned you "
                "**{amount}**!"
            ).format(balance=chips(balance), minimum=chips(minimum), amount=money(unclaimed))
        case CannotAfford(price, balance):
            return _("That costs {price}, and you have {balance}.").format(
                price=money(price), balance=chips(balance)
            )
        case PriceChanged(price):
            return _(
                "The price is now {price}, so you haven't been charged. Choose it again in the "
                "shop if you still want it."
            ).format(price=money(price))
        case TooManyRoles(most):
            return _(
                "The shop is full: its limit for roles is {most}. To remove a role, set its price "
                "to `0`."
            ).format(most=number(most))
