"""Refusals of a bet or a seat."""

from enum import Enum

from bot.engine.refusals import ChipsInSoloHand
from bot.game.refusals import (
    AboveCover,
    AboveMaximum,
    AlreadyBet,
    AlreadyInLine,
    AmbiguousAmount,
    BelowMinimum,
    Broke,
    Cause,
    HandsAboveMaximum,
    HandsOverBalance,
    HandUnfinished,
    HomeGameFull,
    HostOnly,
    LobbyOpen,
    NoSideBets,
    OverBalance,
    SideBetRange,
    SideBetsOverBalance,
    SittingOut,
    TableFull,
    TooManySeeds,
)
from bot.game.rules import Rules
from bot.game.wagers import has_side_bets
from bot.session.refusals import MovedRecently, OldCopy, SharedRecently, TableInUse
from bot.ui.words.currency import money
from bot.ui.words.language import _, ngettext
from bot.ui.words.links import go_to
from bot.ui.words.side_bets import NAMES
from bot.ui.words.text import (
    chips,
    relative_time,
    sentences,
    verbatim,
)
from bot.ui.words.vocabulary import vocabulary_of


def explain(why: Enum | Cause) -> str | None:
    """The words for a refusal of a bet or a seat, or None for any other."""
    match why:
        case AmbiguousAmount(None, large):
            return _(
                "That could mean a decimal or thousands. For thousands, type `{large}`."
            ).format(large=large)
        case AmbiguousAmount(small, large):
            return _("That could mean {small} or {large}. Type the one you want.").format(
                small=small, large=large
            )
        case BelowMinimum(minimum):
            return _("The minimum is {minimum}. Try that or more.").format(minimum=chips(minimum))
        case AboveMaximum(maximum):
            return _("The maximum is {maximum}. Try that or less.").format(maximum=chips(maximum))
        case AboveCover(maximum):
            return _(
                "The dealer can only cover bets up to {maximum} right now. Bet that or less."
            ).format(maximum=chips(maximum))
        case OverBalance(balance):
            return _("That's more than your balance of {balance}. Try less, or type `all`.").format(
                balance=chips(balance)
            )
        case HandsAboveMaximum(hands, maximum, most_each):
            shared = ngettext(
                "The maximum of {maximum} is for your {hands} hand in all.",
                "The maximum of {maximum} is for your {hands} hands together.",
                hands,
            ).format(maximum=chips(maximum), hands=hands)
            return sentences(shared, _smaller_or_fewer(most_each))
        case HandsOverBalance(hands, balance, most_each):
            short = ngettext(
                "Your balance of {balance} doesn't cover that bet on {hands} hand.",
                "Your balance of {balance} doesn't cover that bet on {hands} hands.",
                hands,
            ).format(balance=chips(balance), hands=hands)
            return sentences(short, _smaller_or_fewer(most_each))
        case Broke(balance, minimum):
            return _(
                "You have {balance}, and the minimum bet here is {minimum}. Try a channel with "
                "lower limits, or ask a friend for a gift with `/blackjack give`."
            ).format(balance=chips(balance), minimum=chips(minimum))
        case ChipsInSoloHand(staked):
            return _(
                "You have **{amount}** on an unfinished hand at your own table. Finish that hand "
                "first."
            ).format(amount=money(staked))
        case NoSideBets(rules):
            return sentences(_no_side_bets(rules), _("Bet again without them."))
        case SideBetRange(side, maximum):
            return _(
                "The **{name}** side bet can be from 1 up to your main bet of {maximum}."
            ).format(name=NAMES[side], maximum=chips(maximum))
        case SideBetsOverBalance(total, balance):
            return _(
                "With side bets, that costs {total}, and you have {balance}. Bet less, or skip "
                "the side bets."
            ).format(total=chips(total), balance=chips(balance))
        case TableFull():
            return _table_full(why)
        case SittingOut(until):
            return _("You ran out of time twice in a row. You can sit down again {when}.").format(
                when=relative_time(until)
            )
        case AlreadyInLine(place, bet):
            return _(
                "You're number {place} in the queue, with a bet of {bet}. When your seat is "
                "ready, you can change your bet with **Bet…**."
            ).format(place=place, bet=chips(bet))
        case HandUnfinished():
            return _hand_unfinished(why)
        case LobbyOpen(until):
            return _(
                "A home game is about to start here. Tap **Join** to play. If it hasn't started "
                "{when}, you can cancel it by typing your bet again."
            ).format(when=relative_time(until))
        case AlreadyBet(bet):
            return _("Your bet of {bet} is already in. Tap **Bet…** to change it.").format(
                bet=chips(bet)
            )
        case TooManySeeds(most):
            return ngettext(
                "This table already has {most} seed, which is the limit. Set yours at a table in "
                "a thread.",
                "This table already has {most} seeds, which is the limit. Set yours at a table in "
                "a thread.",
                most,
            ).format(most=most)
        case HostOnly(name):
            return _("Only the host, **{name}**, can do that.").format(name=verbatim(name))
        case HomeGameFull(present, in_all):
            return _(
                "This game is full. The limit is {present} players at once, and {in_all} in all. "
                "Start another game in a thread."
            ).format(present=present, in_all=in_all)
        case SharedRecently(until):
            return _("Sharing is limited, to keep the channel tidy. Try again {when}.").format(
                when=relative_time(until)
            )
        case OldCopy(table):
            return sentences(
                _("That's an old copy of the table, so your tap did nothing."),
                go_to(table) or _("`/blackjack play` brings the table back."),
            )
        case MovedRecently(seconds, table):
            moved = _("The table just moved. It can move again in {seconds} s.").format(
                seconds=seconds
            )
            return sentences(moved, go_to(table))
        case TableInUse(table):
            stays = _(
                "Others are playing, so the table will move down by itself. To join them, add a "
                "bet to this command."
            )
            return sentences(stays, go_to(table))
    return None


def _smaller_or_fewer(most_each: int) -> str:
    return _("Bet **{most}** or less on each, or choose fewer hands in **Options**.").format(
        most=chips(most_each)
    )


def _no_side_bets(rules: Rules) -> str:
    if has_side_bets(rules):
        return _("Side bets need four or more decks, and this table has fewer.")
    if rules.side_bets:
        return _("{game} has no side bets.").format(game=vocabulary_of(rules).game)
    return _("This table has no side bets.")


def _table_full(why: TableFull) -> str:
    taken = ngettext(
        "**The table's {seats} seat is taken.**", "**All {seats} seats are taken.**", why.seats
    ).format(seats=why.seats)
    waiting = ngettext(
        "{count} person is in the queue.", "{count} people are in the queue.", why.waiting
    ).format(count=why.waiting)
    no_room = _("The queue is full too. Try again soon, or start a table in a thread.")
    return sentences(
        taken,
        waiting if why.waiting else None,
        _("I didn't place your bet of {bet}.").format(bet=chips(why.offer.bets.total)),
        no_room if why.offer.line_since is None else None,
    )


def _hand_unfinished(why: HandUnfinished) -> str:
    held = _(
        "Leaving also refunds your next bet of {bet}. To stay and get the refund, tap **Clear "
        "bet**."
    ).format(bet=chips(why.held_bet))
    return sentences(
        _("**Leave with a hand in play?**"),
        str(vocabulary_of(why.rules).unattended),
        held if why.held_bet else None,
    )
