"""Why a daily, a rescue or a gift is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.refusals import words_for
from bot.ui.words.text import chips, number, relative_time, verbatim


class EconomyWhy(Enum):
    """The refusals that are always worded alike."""

    NOT_BROKE = Phrase(
        "A rescue is for when you can't afford a bet. Your open bets and the gifts you gave today "
        "count toward your balance."
    )
    GIFT_TO_SELF = Phrase("You can't give a gift to yourself. Choose someone else.")


class DailyNotDue(Cause, frozen=True):
    """The next daily cannot be claimed yet."""

    due: float


class RescueOffered(Cause, frozen=True):
    """The player cannot afford the minimum bet, but can claim a rescue."""

    balance: Chips
    minimum: Chips
    rescue: Chips


class DailyOffered(Cause, frozen=True):
    """The player cannot afford the minimum bet, but can claim their daily."""

    balance: Chips
    minimum: Chips
    daily: Chips


class NothingToGive(Cause, frozen=True):
    """The giver has no chips that they may give."""

    balance: Chips


class RescueNotDue(Cause, frozen=True):
    """The next rescue cannot be claimed yet."""

    due: float


class AccountTooNew(Cause, frozen=True):
    """A Discord account is too new to take part in a gift."""

    name: str
    days: int
    due: float


class GiftCap(Cause, frozen=True):
    """The gift would pass a member's limit for the day."""

    name: str
    cap: Chips
    room: Chips


@words_for.register
def _explain(
    why: DailyNotDue
    | RescueOffered
    | DailyOffered
    | NothingToGive
    | RescueNotDue
    | AccountTooNew
    | GiftCap,
) -> str:
    match why:
        case DailyNotDue(due):
            return _("You've claimed your daily. The next one is ready {when}.").format(
                when=relative_time(due)
            )
        case RescueOffered(balance, minimum, rescue):
            return _(
                "You have {balance}, and the minimum bet is {minimum}. Have **{rescue}** on the "
                "house!"
            ).format(balance=chips(balance), minimum=chips(minimum), rescue=money(rescue))
        case DailyOffered(balance, minimum, daily):
            return _(
                "You have {balance}, and the minimum bet is {minimum}. Your daily is ready: "
                "**{daily}**!"
            ).format(balance=chips(balance), minimum=chips(minimum), daily=money(daily))
        case NothingToGive(balance):
            return _("The minimum gift is 1, and you have {balance} to give.").format(
                balance=money(balance)
            )
        case RescueNotDue(due):
            return _("You can't afford a bet right now. Your next rescue is ready {when}.").format(
                when=relative_time(due)
            )
        case AccountTooNew(name, days, due):
            return ngettext(
                "For gifts, a Discord account must be at least {days} day old. **{name}** can give "
                "and get gifts {when}.",
                "For gifts, a Discord account must be at least {days} days old. **{name}** can "
                "give and get gifts {when}.",
                days,
            ).format(days=number(days), name=verbatim(name), when=relative_time(due))
        case GiftCap(name, cap, 0):
            return _("**{name}** has reached today's gift limit of {cap}.").format(
                name=verbatim(name), cap=money(cap)
            )
        case GiftCap(name, cap, room):
            return _("**{name}** can get {room} more today. The gift limit is {cap}.").format(
                name=verbatim(name), room=chips(room), cap=money(cap)
            )
