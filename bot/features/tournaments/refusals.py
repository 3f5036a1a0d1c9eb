"""Why arranging, entering or playing in a tournament is refused, with the words for it."""

from enum import Enum

from bot.game.chips import Chips
from bot.game.refusals import Cause
from bot.ui.words.currency import money
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.refusals import words_for
from bot.ui.words.text import (
    channels,
    either,
    number,
    relative_time,
    verbatim,
)


class TournamentWhy(Enum):
    """The refusals that are always worded alike."""

    NO_TOURNAMENT = Phrase(
        "There's no tournament right now. An admin can start one with `/blackjack-admin tournament "
        "start`."
    )
    BANNED_A_RIVAL = Phrase(
        "You banned someone who was playing in this tournament, so you can't join it while "
        "they're out."
    )
    ALREADY_ENTERED = Phrase(
        "You've already joined, and you can only join once. Tap **Play** after it starts."
    )
    ENTRY_CLOSED = Phrase("Qualifying has ended, so it's too late to join this tournament.")
    QUALIFYING_OVER = Phrase(
        "Qualifying has ended. `/blackjack tournament standings` shows how you did."
    )
    NOT_QUALIFYING = Phrase(
        "Qualifying isn't running, so I can't end it. To cancel the tournament, use "
        "`/blackjack-admin tournament cancel`."
    )
    ONE_A_CHANNEL = Phrase(
        "This channel already has a tournament. Use another channel or a thread, or first run "
        "`/blackjack-admin tournament cancel`."
    )
    NOT_ANNOUNCED = Phrase(
        "I couldn't post the tournament here, so I cancelled it. Run `/blackjack-admin check` to "
        "see why."
    )
    NOT_ENTERED = Phrase("You aren't in this tournament, so there's nothing to leave.")
    TOO_LATE_TO_WITHDRAW = Phrase(
        "You've been dealt a hand, so it's too late to leave. Any fee stays in the prize pool."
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


class InLineForAPrize(Cause, frozen=True):
    """A moderator tried to kick, ban or unban someone on whom a tournament's prizes depend."""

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
    | InLineForAPrize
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
            return _("The tournament is in {channel}. Use this command there.").format(
                channel=f"<#{channel}>"
            )
        case WhichTournament(running):
            return _("There's more than one tournament. Use this command in {channels}.").format(
                channels=either(channels(running))
            )
        case IsARival(name):
            return _(
                "You and **{name}** are in the same tournament, so you can't kick or ban them "
                "until it's over. Ask an admin who isn't in it."
            ).format(name=verbatim(name))
        case InLineForAPrize(name):
            return _(
                "**{name}** could win a tournament prize, so moderators can't kick, ban or unban "
                "them right now. Ask an admin."
            ).format(name=verbatim(name))
        case NotStarted(starts_at):
            return _("The tournament starts {when}. You can **Join** now.").format(
                when=relative_time(starts_at)
            )
        case FeeToPay(fee=fee):
            return _("Tap **Join** first. The entry fee is **{fee}**.").format(fee=money(fee))
        case FeeTooHigh(fee, balance):
            return _("The entry fee is {fee}, but you only have {balance} available.").format(
                fee=money(fee), balance=money(balance)
            )
        case TooNewToPay(days, due):
            return ngettext(
                "Your Discord account must be at least {days} day old to pay an entry fee. It "
                "will be old enough {when}.",
                "Your Discord account must be at least {days} days old to pay an entry fee. It "
                "will be old enough {when}.",
                days,
            ).format(days=number(days), when=relative_time(due))
