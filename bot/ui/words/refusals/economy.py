"""Refusals of handouts and gifts, and of what admins do to a member."""

from enum import Enum

from bot.engine.refusals import (
    AboutToBeReset,
    AccountTooNew,
    BalanceCap,
    CannotReceive,
    DailyNotDue,
    DailyOffered,
    Feature,
    GiftCap,
    NoAccount,
    NoSuchSeason,
    NotAtATable,
    NotBanned,
    NotHidden,
    NothingToGive,
    RescueNotDue,
    RescueOffered,
    SwitchedOff,
    TheyHaveLess,
)
from bot.game.refusals import (
    Cause,
)
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import (
    chip_count,
    chips,
    number,
    relative_time,
    sentences,
    verbatim,
)

_SWITCHED_OFF = {
    Feature.DAILY: Phrase("Daily chips are switched off in this server."),
    Feature.RESCUE: Phrase("Rescue chips are switched off in this server."),
    Feature.GIFTS: Phrase("Gifts are switched off in this server."),
    Feature.LEADERBOARD: Phrase("Leaderboards are switched off in this server."),
    Feature.HOME_GAMES: Phrase("Home games are switched off in this server."),
}


def explain(why: Enum | Cause) -> str | None:
    match why:
        case SwitchedOff(feature):
            return sentences(str(_SWITCHED_OFF[feature]), _("An admin can change that."))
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
        case BalanceCap(cap, room):
            return _(
                "Gifts and grants stop at a balance of {cap}. There's room for {room} more."
            ).format(cap=chips(cap), room=chips(room))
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
        case CannotReceive(name):
            return _("**{name}** isn't playing here just now.").format(name=verbatim(name))
        case NoSuchSeason(0):
            return _("No season has ended with winners yet. Leave out `season` to see this one.")
        case NoSuchSeason(latest):
            return _("I have no places for that season. The latest to end is {number}.").format(
                number=latest
            )
        case NoAccount(name):
            return _("**{name}** has no chips here, so there's nothing to take.").format(
                name=verbatim(name)
            )
        case AboutToBeReset(name):
            return _(
                "**{name}**'s chips will be reset or erased when their game is over, which would "
                "wipe this. Try again then."
            ).format(name=verbatim(name))
        case NotHidden(name):
            return _("**{name}** isn't hidden from the leaderboards.").format(name=verbatim(name))
        case TheyHaveLess(name, 0):
            return _("**{name}** has nothing to take, and chips in play can't be.").format(
                name=verbatim(name)
            )
        case TheyHaveLess(name, balance):
            return _(
                "**{name}**'s balance is {balance}, and chips in play can't be taken. Try less, "
                "or `all`."
            ).format(name=verbatim(name), balance=chips(balance))
        case NotAtATable(name):
            return _("**{name}** isn't at any table. To keep them away, `ban`.").format(
                name=verbatim(name)
            )
        case NotBanned(name):
            return _("**{name}** isn't banned. `/blackjack-admin bans` lists who is.").format(
                name=verbatim(name)
            )
    return None
