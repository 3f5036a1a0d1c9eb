"""Why arranging, entering or playing in a tournament is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.refusals import words_for
from bot.ui.words.text import (
    channels,
    chips,
    either,
    number,
    relative_time,
    verbatim,
)


class TournamentWhy(Enum):
    """The refusals that are always worded alike."""

    NO_TOURNAMENT = Phrase(
        "There's no tournament just now. An admin can start one with `/blackjack-admin tournament "
        "start`."
    )
    ALREADY_ENTERED = Phrase(
        "You've entered already, and each member enters once. Once it has begun, tap **Play**."
    )
    ENTRY_CLOSED = Phrase("Qualifying has ended, so it's too late to enter this one.")
    QUALIFYING_OVER = Phrase(
        "Qualifying has ended. `/blackjack tournament standings` shows how you did."
    )
    NOT_QUALIFYING = Phrase(
        "That ends qualifying, which isn't under way. `/blackjack-admin tournament cancel` calls "
        "the tournament off."
    )
    ONE_A_CHANNEL = Phrase(
        "This channel already has a tournament. Use another channel or a thread, or first run "
        "`/blackjack-admin tournament cancel`."
    )
    NOT_ANNOUNCED = Phrase(
        "I couldn't post the tournament here, so it's off. `/blackjack-admin check` says what's "
        "wrong."
    )
    NOT_ENTERED = Phrase("You aren't in this tournament, so there's nothing to leave.")
    TOO_LATE_TO_WITHDRAW = Phrase(
        "You've been dealt a hand, so it's too late to leave. Any fee stays in the prizes."
    )
    TOO_LATE_TO_MOVE = Phrase(
        "The tournament has started, so I can't move its start. `/blackjack-admin tournament "
        "cancel` cancels it and refunds every fee."
    )
    STILL_QUALIFYING = Phrase(
        "Someone still has hands to play. To end qualifying anyway, use `/blackjack-admin "
        "tournament finish`."
    )
    TOURNAMENTS_CHANGED = Phrase(
        "That would cancel a tournament that I haven't told you about, so nothing has changed. Use "
        "the command again to see which."
    )


class WhichTournament(Cause, frozen=True):
    """The command must be run in a tournament's own channel."""

    channels: list[int]


class IsARival(Cause, frozen=True):
    """A moderator tried to kick or ban someone whom they are competing with."""

    name: str


class NotStarted(Cause, frozen=True):
    """Qualifying has not started."""

    starts_at: float


class FeeToPay(Cause, frozen=True):
    """The player must join, and pay the fee, before they play."""

    tournament: int
    fee: Chips


class FeeTooHigh(Cause, frozen=True):
    """The player cannot afford the entry fee."""

    fee: Chips
    balance: Chips


class TooNewToPay(Cause, frozen=True):
    """The player's Discord account is too new to pay a fee."""

    days: int
    due: float


class FinalIsElsewhere(Cause, frozen=True):
    """A finalist tried to bet from another channel."""

    channel: int


@words_for.register
def _explain(
    why: WhichTournament
    | IsARival
    | NotStarted
    | FeeToPay
    | FeeTooHigh
    | TooNewToPay
    | FinalIsElsewhere,
) -> str:
    match why:
        case FinalIsElsewhere(channel):
            return _("The final is in {channel}. Bet there, where you can see it.").format(
                channel=f"<#{channel}>"
            )
        case WhichTournament([channel]):
            return _("The tournament is in {channel}. Run this there.").format(
                channel=f"<#{channel}>"
            )
        case WhichTournament(running):
            return _("There's more than one tournament. Run this in {channels}.").format(
                channels=either(channels(running))
            )
        case IsARival(name):
            return _(
                "You and **{name}** are in the same tournament, so you can't kick or ban them "
                "until it's over. Ask an admin who isn't in it."
            ).format(name=verbatim(name))
        case NotStarted(starts_at):
            return _("It starts {when}. Until then, you can **Join**.").format(
                when=relative_time(starts_at)
            )
        case FeeToPay(fee=fee):
            return _("Join first. The fee, in server chips, is **{fee}**.").format(fee=chips(fee))
        case FeeTooHigh(fee, balance):
            return _("The fee is {fee}, and you have {balance} that isn't staked.").format(
                fee=chips(fee), balance=chips(balance)
            )
        case TooNewToPay(days, due):
            return ngettext(
                "Paying a fee takes a Discord account at least {days} day old. Yours will be "
                "{when}.",
                "Paying a fee takes a Discord account at least {days} days old. Yours will be "
                "{when}.",
                days,
            ).format(days=number(days), when=relative_time(due))
