"""Refusals of a move."""

from enum import Enum

from bot.game.hand import Move
from bot.game.refusals import (
    CannotAffordMove,
    CannotMove,
    Cause,
    InsuranceRange,
    PlainMistake,
    Why,
)
from bot.game.rules import Rules
from bot.ui.words.language import _, ngettext
from bot.ui.words.options import value_in_words
from bot.ui.words.refusals.codes import CODES
from bot.ui.words.text import (
    bold,
    chips,
    either,
    sentences,
)
from bot.ui.words.vocabulary import vocabulary_of


def explain(why: Enum | Cause) -> str | None:
    """The words for a refusal of a move, or None for any other."""
    match why:
        case InsuranceRange(maximum):
            return _(
                "Insurance can be 0.01 to {maximum}, which is half your bet. Type `0` for no "
                "insurance."
            ).format(maximum=chips(maximum))
        case CannotMove():
            return _cannot_move(why)
        case PlainMistake(move, rules, hand):
            name = vocabulary_of(rules).move_on(rules, hand, move)
            value, soft = hand.total
            total = _("soft {total}").format(total=value) if soft else value
            # Translators: As in "Hit on 20?".
            return _("{move} on {total}?").format(move=name, total=total)
        case CannotAffordMove():
            return _cannot_afford(why)
    return None


def _cannot_move(why: CannotMove) -> str:
    words = vocabulary_of(why.rules)
    hit, stand = bold(words.move(Move.HIT)), bold(words.move(Move.STAND))
    if why.move not in words.moves and why.obstacle is Why.NOT_AT_THIS_TABLE:
        return _("That move isn't offered at this table. See `/blackjack rules`.")
    if why.obstacle in CODES:
        return str(CODES[why.obstacle])
    move = bold(words.move(why.move))
    match why.obstacle:
        case Why.NOT_AT_THIS_TABLE:
            return _("{move} isn't offered at this table. See `/blackjack rules`.").format(
                move=move
            )
        case Why.SPLIT_ACE:
            return _("A split ace gets only one card. **Split** again or {stand}.").format(
                stand=stand
            )
        case Why.DOUBLED_HAND:
            return _("A doubled hand takes no more cards. {stand} or **Forfeit**.").format(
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
    """Why a move is not allowed, for the obstacles that leave the player another move."""
    match obstacle:
        case Why.INSURANCE_NOT_OFFERED:
            return _(
                "Insurance is offered only at the start of a round, when the dealer shows an ace."
            )
        case Why.TWO_CARDS_ONLY:
            return _("You can {move} only with two cards.").format(move=move)
        case Why.DOUBLE_TOTAL:
            totals = value_in_words("double_on", rules.double_on)
            # Translators: The totals read "9 to 11" or "10 or 11".
            return _("At this table you can double only on a hard {totals}.").format(totals=totals)
        case Why.NO_DOUBLE_AFTER_SPLIT:
            return _("At this table you can't double after a split.")
        case Why.ALREADY_DOUBLED:
            return _("You can {move} only once a hand.").format(move=move)
        case Why.FIRST_MOVE_OR_DOUBLED:
            return _("You can surrender only as your first move, or forfeit after doubling.")
        case Why.AFTER_DOUBLING_ONLY:
            return _("At this table you can give up only after doubling.")
        case Why.NOT_A_PAIR if rules.split_on == "rank":
            return _("To {move}, you need two cards of the same rank.").format(move=move)
        case Why.NOT_A_PAIR:
            return _("To {move}, you need two cards of the same value.").format(move=move)
        case Why.TOO_MANY_HANDS:
            return ngettext(
                "This table allows {hands} hand at most.",
                "This table allows {hands} hands at most.",
                rules.max_hands,
            ).format(hands=rules.max_hands)
        case Why.NO_RESPLIT_ACES:
            return _("At this table you can split aces only once.")
        case Why.FIRST_MOVE_ONLY:
            return _("{move} is only for your first move.").format(move=move)
        case Why.NO_SURRENDER_UNPEEKED:
            return _(
                "At this table you can't surrender against an ace or a ten, because the dealer "
                "hasn't checked for blackjack."
            )
    raise LookupError(f"There are no words for {obstacle.name}")


def _cannot_afford(why: CannotAffordMove) -> str:
    if why.move is Move.INSURE and not why.balance:
        cause = _("You can't afford insurance.")
    else:
        cause = _("{move} costs {cost}, and you have {balance}.").format(
            move=bold(vocabulary_of(why.rules).move(why.move)),
            cost=chips(why.cost),
            balance=chips(why.balance),
        )
    return sentences(cause, _instead(why.instead, why.rules))
