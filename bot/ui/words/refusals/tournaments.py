"""Refusals over tournaments: arranging one, entering it, and playing in it."""

from enum import Enum

from bot.engine.refusals import (
    EngineWhy,
    FeeTooHigh,
    FeeToPay,
    IsARival,
    NotStarted,
    TooNewToPay,
    WhichTournament,
)
from bot.game.refusals import Cause, Why
from bot.session.refusals import FinalIsElsewhere, SessionWhy
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.start_times import TimeWhy, UnknownWords
from bot.ui.words.text import channels, chips, either, number, relative_time, verbatim

CODES: dict[Enum, Phrase] = {
    Why.NO_HANDS_LEFT: Phrase("Your qualifying is finished. **Standings** shows how it's going."),
    Why.NOT_A_FINALIST: Phrase(
        "This table is for the finalists. Watch, or play with `/blackjack solo`."
    ),
    Why.OUT_OF_THE_FINAL: Phrase("You're out of the final. The result comes when it ends."),
    Why.FINAL_NOT_BEGUN: Phrase("The final hasn't begun. Tap **I'm here** at its table."),
    Why.NOT_YOUR_BET: Phrase("Finalists bet in turn, once a hand. The table says whose bet it is."),
    Why.BETWEEN_FINAL_HANDS: Phrase(
        "You have no hand in play. The final's table says whose bet it is."
    ),
    Why.FINALISTS_STAY: Phrase(
        "A finalist keeps their seat. If you go, the minimum is bet for you."
    ),
    Why.TOURNAMENT_OVER: Phrase(
        "That tournament is over. `/blackjack tournament standings` has the winners."
    ),
    SessionWhy.TOURNAMENT_TABLE_GONE: Phrase(
        "That table has closed, and any hand on it was played out. See `/blackjack tournament "
        "standings` and `/blackjack history`."
    ),
    EngineWhy.NO_TOURNAMENT: Phrase(
        "There's no tournament just now. An admin can start one with `/blackjack-admin tournament "
        "start`."
    ),
    EngineWhy.ALREADY_ENTERED: Phrase(
        "You've entered already, and each member enters once. Once it has begun, tap **Play**."
    ),
    EngineWhy.ENTRY_CLOSED: Phrase("Qualifying has ended, so it's too late to enter this one."),
    EngineWhy.QUALIFYING_OVER: Phrase(
        "Qualifying has ended. `/blackjack tournament standings` shows how you did."
    ),
    EngineWhy.NOT_QUALIFYING: Phrase(
        "That ends qualifying, which isn't under way. `/blackjack-admin tournament cancel` calls "
        "the tournament off."
    ),
    EngineWhy.ONE_A_CHANNEL: Phrase(
        "This channel already has a tournament. Use another channel or a thread, or first run "
        "`/blackjack-admin tournament cancel`."
    ),
    EngineWhy.NOT_ANNOUNCED: Phrase(
        "I couldn't post the tournament here, so it's off. `/blackjack-admin check` says what's "
        "wrong."
    ),
    EngineWhy.TWO_TABLES: Phrase(
        "You're playing at two tables, so I can't tell which that is for. Tap the move at its "
        "table."
    ),
    EngineWhy.NOT_ENTERED: Phrase("You aren't in this tournament, so there's nothing to leave."),
    EngineWhy.TOO_LATE_TO_WITHDRAW: Phrase(
        "You've been dealt a hand, so it's too late to leave. Any fee stays in the prizes."
    ),
    EngineWhy.TOO_LATE_TO_MOVE: Phrase(
        "The tournament has started, so I can't move its start. `/blackjack-admin tournament "
        "cancel` cancels it and refunds every fee."
    ),
    EngineWhy.STILL_QUALIFYING: Phrase(
        "Someone still has hands to play. To end qualifying anyway, use `/blackjack-admin "
        "tournament finish`."
    ),
    EngineWhy.TOURNAMENTS_CHANGED: Phrase(
        "That would cancel a tournament that I haven't told you about, so nothing has changed. Use "
        "the command again to see which."
    ),
    EngineWhy.ROLE_NOT_CREATED: Phrase(
        "Discord didn't let me create the role. Try again, or create one in **Server Settings → "
        "Roles** and choose it with `/blackjack-admin roles champion`."
    ),
    TimeWhy.UNREADABLE: Phrase(
        "I can't read that time. Try `in 2 hours`, `friday 20:00 UTC` or a Discord timestamp."
    ),
    TimeWhy.NO_TIME_OF_DAY: Phrase(
        "I can't tell the time of day. Write it as in `friday 20:00 UTC` or `friday 8pm ET`, or "
        "try `in 30 minutes`."
    ),
    TimeWhy.NO_ZONE: Phrase(
        "I don't know your time zone. Add it, as in `friday 8pm ET`, or set it once on the "
        "**Server** page of `/blackjack-admin rules`."
    ),
    TimeWhy.AM_OR_PM: Phrase(
        "I can't tell if that's in the morning or the evening. Write it like `08:00` or `20:00`."
    ),
    TimeWhy.WAIT_OR_TIME: Phrase(
        "That could be a wait or a time of day. Write it like `in 20h` or `20:00`."
    ),
    TimeWhy.WHICH_NIGHT: Phrase(
        "That's after midnight, so I can't tell which day you mean. Write it like `saturday 01:00`."
    ),
    TimeWhy.DAY_OR_MONTH: Phrase(
        "I can't tell the day from the month. Name the month, as in `3 Feb 20:00 UTC`."
    ),
    TimeWhy.NO_SUCH_TIME: Phrase("That date or time doesn't exist."),
    TimeWhy.DAYS_DISAGREE: Phrase("That names two different days. Give only one."),
    TimeWhy.CLOCKS_CHANGE: Phrase(
        "The clocks change then, so that time is skipped or happens twice. Choose another time."
    ),
    TimeWhy.PAST: Phrase("That time has passed. Choose a later one."),
    TimeWhy.TOO_FAR: Phrase("That's over 90 days away. Choose a nearer time."),
}


def explain(why: Enum | Cause) -> str | None:
    match why:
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
        case UnknownWords(words):
            return _(
                "I don't understand “{words}”. If it's a time zone, write it like `Europe/Berlin` "
                "or `UTC+2`."
            ).format(words=verbatim(words))
        case FinalIsElsewhere(channel):
            return _("The final is in {channel}. Bet there, where you can see it.").format(
                channel=f"<#{channel}>"
            )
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
    return None
