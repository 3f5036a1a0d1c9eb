"""Refusals of a bet or a seat."""

from enum import Enum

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
                "That could be a fraction or thousands. For thousands, type `{large}`."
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
                "The dealer's stack covers only {maximum} each just now. Bet that or less."
            ).format(maximum=chips(maximum))
        case OverBalance(balance):
            return _("That's more than your balance of {balance}. Try less, or `all`.").format(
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
                "Your balance of {balance} is under this table's minimum of {minimum}. Look for "
                "lower limits in another channel, or ask a friend to `/blackjack give` you some."
            ).format(balance=chips(balance), minimum=chips(minimum))
        case NoSideBets(rules):
            return sentences(_no_side_bets(rules), _("Bet again without them."))
        case SideBetRange(side, maximum):
            return _("**{name}** takes from 1 chip up to your bet, which is {maximum}.").format(
                name=NAMES[side], maximum=chips(maximum)
            )
        case SideBetsOverBalance(total, balance):
            return _(
                "With the side bets that comes to {total}, and your balance is {balance}. Make a "
                "smaller bet, or one without them."
            ).format(total=chips(total), balance=chips(balance))
        case TableFull():
            return _table_full(why)
        case SittingOut(until):
            return _(
                "You kept this table waiting until time ran out, twice running. You can sit down "
                "again {when}."
            ).format(when=relative_time(until))
        case AlreadyInLine(place, bet):
            return _(
                "You're number {place} in line, and your bet is still {bet}. When I call you, "
                "**Bet…** lets you choose another."
            ).format(place=place, bet=chips(bet))
        case HandUnfinished():
            return _hand_unfinished(why)
        case LobbyOpen(until):
            return _(
                "A home game is gathering here, with chips of its own: tap **Join** to play. If it "
                "hasn't begun {when}, typing your bet again calls it off."
            ).format(when=relative_time(until))
        case AlreadyBet(bet):
            return _("Your bet of {bet} is already in. Tap **Bet…** to change it.").format(
                bet=chips(bet)
            )
        case TooManySeeds(most):
            return ngettext(
                "This table already holds {most} seed. Set yours in a thread's table.",
                "This table already holds {most} seeds. Set yours in a thread's table.",
                most,
            ).format(most=most)
        case HostOnly(name):
            return _("Only the host, **{name}**, can do that.").format(name=verbatim(name))
        case HomeGameFull(present, in_all):
            return _(
                "This game is full: it takes {present} at once, and {in_all} in all. Start another "
                "in a thread."
            ).format(present=present, in_all=in_all)
        case SharedRecently(until):
            return _("Sharing is slowed to keep the channel clear. Try again {when}.").format(
                when=relative_time(until)
            )
        case OldCopy(table):
            return sentences(
                _("That was an old copy of the table, so your tap changed nothing."),
                go_to(table) or _("`/blackjack play` brings it back."),
            )
        case MovedRecently(seconds, table):
            moved = _("The table has just moved, and can move again in {seconds} s.").format(
                seconds=seconds
            )
            return sentences(moved, go_to(table))
        case TableInUse(table):
            stays = _(
                "Others are playing, so the table comes down at the next deal. Add a bet to this "
                "command to join them."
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
    return _("This table takes no side bets.")


def _table_full(why: TableFull) -> str:
    taken = ngettext(
        "**The table's {seats} seat is taken.**", "**All {seats} seats are taken.**", why.seats
    ).format(seats=why.seats)
    waiting = ngettext(
        "{count} person is in line.", "{count} people are in line.", why.waiting
    ).format(count=why.waiting)
    no_room = _("The line is full too. Try again soon, or start a table in a thread.")
    return sentences(
        taken,
        waiting if why.waiting else None,
        _("Your {bet} isn't staked.").format(bet=chips(why.offer.bets.total)),
        no_room if why.offer.line_since is None else None,
    )


def _hand_unfinished(why: HandUnfinished) -> str:
    held = _("Your next bet of {bet} goes back too. **Take back** does only that.").format(
        bet=chips(why.held_bet)
    )
    return sentences(
        _("**Leave with a hand in play?**"),
        str(vocabulary_of(why.rules).unattended),
        held if why.held_bet else None,
    )
