"""Refusals of a bet, a seat or a move."""

from enum import Enum

from bot.game.hand import Move
from bot.game.refusals import (
    AboveMaximum,
    AlreadyBet,
    AlreadyInLine,
    AmbiguousAmount,
    BelowMinimum,
    Broke,
    CannotAffordMove,
    CannotMove,
    Cause,
    HandUnfinished,
    HomeGameFull,
    HostOnly,
    InsuranceRange,
    LobbyOpen,
    OverBalance,
    PlainSlip,
    SittingOut,
    TableFull,
    TooManySeeds,
    Why,
)
from bot.game.rules import Rules
from bot.session.refusals import MovedRecently, OldCopy, SharedRecently, TableInUse
from bot.ui.words.language import _, ngettext
from bot.ui.words.links import go_to
from bot.ui.words.options import value_in_words
from bot.ui.words.refusals.codes import CODES
from bot.ui.words.text import (
    bold,
    chips,
    either,
    relative_time,
    sentences,
    verbatim,
)
from bot.ui.words.vocabulary import vocabulary_of


def explain(why: Enum | Cause) -> str | None:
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
        case OverBalance(balance):
            return _("That's more than your balance of {balance}. Try less, or `all`.").format(
                balance=chips(balance)
            )
        case Broke(balance, minimum):
            return _(
                "Your balance of {balance} is under this table's minimum of {minimum}. Look for "
                "lower limits in another channel, or ask a friend to `/blackjack give` you some."
            ).format(balance=chips(balance), minimum=chips(minimum))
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
        case InsuranceRange(maximum):
            return _("Insurance is 0.01 to {maximum}, half your bet. `0` declines it.").format(
                maximum=chips(maximum)
            )
        case CannotMove():
            return _cannot_move(why)
        case PlainSlip(move, rules, total):
            # Translators: As in "Hit on 20?".
            return _("{move} on {total}?").format(move=vocabulary_of(rules).move(move), total=total)
        case CannotAffordMove():
            return _cannot_afford(why)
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
        _("Your {bet} isn't staked.").format(bet=chips(why.offer.bet)),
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


def _cannot_move(why: CannotMove) -> str:
    words = vocabulary_of(why.rules)
    hit, stand = bold(words.move(Move.HIT)), bold(words.move(Move.STAND))
    if why.move not in words.moves and why.obstacle is Why.NOT_AT_THIS_TABLE:
        return _("That move isn't offered at this table. `/blackjack rules` says what is.")
    if why.obstacle in CODES:
        return str(CODES[why.obstacle])
    move = bold(words.move(why.move))
    match why.obstacle:
        case Why.NOT_AT_THIS_TABLE:
            return _("{move} isn't offered at this table. `/blackjack rules` says what is.").format(
                move=move
            )
        case Why.SPLIT_ACE:
            return _("A split ace takes one card only. **Split** again or {stand}.").format(
                stand=stand
            )
        case Why.TOO_LOW_TO_STAND:
            return _("You can {stand} only on 15 or more. {hit} instead.").format(
                hit=hit, stand=stand
            )
    return sentences(_obstacle(why.obstacle, move, why.rules), _instead(why.instead, why.rules))


def _instead(moves: tuple[Move, ...], rules: Rules) -> str | None:
    labels = [bold(vocabulary_of(rules).move(move)) for move in moves]
    # Translators: In refusals, {hit}, {stand} and {moves} are the labels of buttons.
    return _("Choose {moves} instead.").format(moves=either(labels)) if labels else None


def _obstacle(obstacle: Why, move: str, rules: Rules) -> str:
    """Those that leave the player another move."""
    match obstacle:
        case Why.INSURANCE_NOT_OFFERED:
            return _("Insurance is offered only when the dealer has just dealt themselves an ace.")
        case Why.TWO_CARDS_ONLY:
            return _("{move} is for a hand of two cards.").format(move=move)
        case Why.DOUBLE_TOTAL:
            totals = value_in_words("double_on", rules.double_on)
            # Translators: The totals read "9 to 11" or "10 or 11".
            return _("This table doubles only on {totals}, with no ace counted as 11.").format(
                totals=totals
            )
        case Why.NO_DOUBLE_AFTER_SPLIT:
            return _("This table has no doubling after a split.")
        case Why.ALREADY_DOUBLED:
            return _("You can {move} only once a hand.").format(move=move)
        case Why.NOT_A_PAIR if rules.split_on == "rank":
            return _("{move} needs just two cards, of the same rank.").format(move=move)
        case Why.NOT_A_PAIR:
            return _("{move} needs just two cards, of the same value.").format(move=move)
        case Why.TOO_MANY_HANDS:
            return ngettext(
                "This table allows {hands} hand at most.",
                "This table allows {hands} hands at most.",
                rules.max_hands,
            ).format(hands=rules.max_hands)
        case Why.NO_RESPLIT_ACES:
            return _("Aces split only once at this table.")
        case Why.FIRST_MOVE_ONLY:
            return _("{move} is only for your first move.").format(move=move)
        case Why.NO_SURRENDER_UNPEEKED:
            return _(
                "There's no surrender against an ace or a ten here, as the dealer hasn't checked "
                "for blackjack."
            )
    raise LookupError(f"There are no words for {obstacle.name}")


def _cannot_afford(why: CannotAffordMove) -> str:
    if why.move is Move.INSURE and not why.balance:
        cause = _("You have no chips left to insure with.")
    else:
        cause = _("{move} costs {cost} and your balance is {balance}.").format(
            move=bold(vocabulary_of(why.rules).move(why.move)),
            cost=chips(why.cost),
            balance=chips(why.balance),
        )
    return sentences(cause, _instead(why.instead, why.rules))
