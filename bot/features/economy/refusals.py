"""Why a daily, a rescue or a gift is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.refusals import words_for
from bot.ui.words.text import (
    chip_count,
    chips,
    number,
    relative_time,
    verbatim,
)


class EconomyWhy(Enum):
    """The refusals that are always worded alike."""

    NOT_BROKE = Phrase(
        "A rescue is for when you can't afford a bet, counting chips in play and today's gifts."
    )
    GIFT_TO_SELF = Phrase("Those chips are already yours. Choose someone else.")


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
            return _("You've had your daily chips. The next are due {when}.").format(
                when=relative_time(due)
            )
        case RescueOffered(balance, minimum, rescue):
            return _(
                "Your balance of {balance} is under the minimum of {minimum}. Have {rescue} on the "
                "house."
            ).format(balance=chips(balance), minimum=chips(minimum), rescue=chips(rescue))
        case DailyOffered(balance, minimum, daily):
            return _(
                "Your balance of {balance} is under the minimum of {minimum}, but your daily "
                "{daily} is waiting."
            ).format(balance=chips(balance), minimum=chips(minimum), daily=chips(daily))
        case NothingToGive(balance):
            return _("Gifts are whole chips, and you have {balance} that isn't staked.").format(
                balance=chips(balance)
            )
        case RescueNotDue(due):
            return _("You're out of chips, and your next rescue is due {when}.").format(
                when=relative_time(due)
            )
        case AccountTooNew(name, days, due):
            return ngettext(
                "Gifts need Discord accounts at least {days} day old. **{name}**'s will be {when}.",
                "Gifts need Discord accounts at least {days} days old. **{name}**'s will be "
                "{when}.",
                days,
            ).format(days=number(days), name=verbatim(name), when=relative_time(due))
        case GiftCap(name, cap, room):
            return ngettext(
                "A member can be given {cap} chip in 24 hours. **{name}** can get {room} more "
                "just now.",
                "A member can be given {cap} chips in 24 hours. **{name}** can get {room} more "
                "just now.",
                chip_count(cap),
            ).format(cap=chips(cap), name=verbatim(name), room=chips(room))
