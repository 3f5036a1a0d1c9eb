"""Why a move is best, what a mistake costs, and the count, in words."""

from bot.game.cards import total
from bot.game.counting import count_at, fresh_count
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import Block, Position, Sheet, Spot
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.odds.results import Advice, IndexPlay, Verdict
from bot.ui.words.language import _, ngettext, pgettext
from bot.ui.words.text import chip_count, chips, decimal, lines, percent
from bot.ui.words.vocabulary import move_at, vocabulary_of


def reason(advice: Advice, position: Position) -> str:
    """Why the best move is the best, in a line."""
    rules, hand = position.rules, position.hand
    if variant_of(rules).is_free(rules, hand, advice.best):
        return _("It's free: the new stake wins for you, and can cost you nothing.")
    why_draw = None if position.insurance else vocabulary_of(rules).why_draw(rules, hand)
    if why_draw and (
        advice.best is Move.HIT or (advice.best is Move.DOUBLE and not position.shown)
    ):
        return why_draw
    natural, bust = _share(advice.dealer_natural_chance), advice.bust_chance or 0
    match advice.best:
        case Move.INSURE:
            return _(
                "The dealer has blackjack {share} of the time, and insurance needs only 1 in 3."
            ).format(share=natural)
        case Move.DECLINE if Move.INSURE not in advice.gains:
            return _("You have no chips to insure with.")
        case Move.DECLINE:
            return _(
                "The dealer has blackjack {share} of the time, and insurance needs more than "
                "1 in 3."
            ).format(share=natural)
        case Move.DOUBLE if advice.gains[Move.DOUBLE] > 0:
            return _("With another card this hand wins on average, so it pays to have more on it.")
        case Move.DOUBLE:
            return _("This hand loses on average whatever you do, and that loses least.")
        case Move.SPLIT:
            return _("These cards do better apart than together.")
        case Move.SURRENDER if hand.doubled:
            return _("Standing loses more than half your doubled bet, on average.")
        case Move.SURRENDER:
            return _("Playing on loses more than half your bet, on average.")
        case Move.STAND if Move.HIT not in advice.gains:
            return _("This hand can take no more cards, and is worth playing out.")
        case Move.STAND if _dealer_is_done(position):
            return _("The dealer can take no more cards, and you have them beaten.")
        case Move.HIT if (
            _dealer_is_done(position) and total(position.shown).value >= hand.total.value
        ):
            return _("The dealer already has you beaten, as ties lose. Only another card can help.")
        case Move.STAND:
            dealer = _share(advice.dealer_bust_chance or 0)
            return _(
                "Another card hurts more than it helps, and the dealer busts {share} of the time."
            ).format(share=dealer)
        case Move.HIT if bust == 0:
            return _("Another card can't bust you, and may well help.")
        case Move.HIT:
            return _("It's a risk, but this hand isn't strong enough to stop on.")


def reason_for(verdict: Verdict) -> str:
    """Why a verdict's best move is the best, or why it differs from basic strategy."""
    if verdict.charted in (None, verdict.best):
        return reason(verdict.advice, verdict.position)
    assert verdict.charted
    charted = move_at(verdict.position, verdict.charted)
    if verdict.counting:
        return _("The chart has {move}, but the cards left in the shoe tip it.").format(
            move=charted
        )
    return _("The chart has {move}, but those very cards tip it.").format(move=charted)


def about(hundredths: float) -> str:
    """A cost in words, such as "12 chips".

    It is translated separately, because a sentence can have only one plural.
    """
    if hundredths < 1:
        # Translators: Always what something cost, as in "This cost under 0.01 chips".
        return _("under 0.01 chips")
    cost = round(hundredths)
    # Translators: Always what something cost, as in "This cost 12 chips".
    return ngettext("{cost} chip", "{cost} chips", chip_count(cost)).format(cost=chips(cost))


def spot_in_words(spot: Spot, position: Position) -> str:
    """A cell of the strategy chart in words, such as "hard 16 against 10"."""
    match spot.block:
        case Block.INSURANCE:
            return _("the dealer's ace")
        case Block.PAIR:
            hand = _("{rank} and {rank}").format(rank=_rank(spot.value))
        case Block.SOFT:
            hand = _("soft {total}").format(total=spot.value)
        case Block.HARD:
            hand = _("hard {total}").format(total=spot.value)
        case Block.DOUBLED:
            hand = _("a doubled {total}").format(total=spot.value)
    if spot.sheet is Sheet.FREE_HAND:
        hand = _("a free hand of {hand}").format(hand=hand)
    if spot.sheet is Sheet.DEALER_SOFT:
        dealer = _("soft {total}").format(total=spot.column)
        return _("{hand} against {upcard}").format(hand=hand, upcard=dealer)
    if position.shown:
        return _("{hand} against {upcard}").format(hand=hand, upcard=_rank(spot.column))
    return _("{hand} in {cards} cards").format(hand=hand, cards=spot.column)


def index_rule(play: IndexPlay, rules: Rules) -> str:
    """An index play without its hand, such as "Stand at +2 or more"."""
    # Translators: A move's name, and the true count from which it is right.
    return _("{move} at {count} or more").format(
        move=vocabulary_of(rules).move(play.move), count=with_sign(play.index)
    )


def count_in_words(view: RoundView) -> str:
    """The running count, the decks left and the true count."""
    count, start = count_at(view), fresh_count(view.rules)
    said = _("Running count **{running}**, decks left {decks}, true count **{true}**").format(
        running=with_sign(count.running),
        decks=decimal(count.decks_left, 1),
        true=with_sign(count.true, 1),
    )
    short_deck = _("-# With no 10s in it, a new shoe starts at {count} a deck.").format(
        count=with_sign(start)
    )
    return lines(said, short_deck if start else None)


def with_sign(value: float, places: int = 0) -> str:
    """A number with a plus or minus sign, unless it rounds to zero."""
    size, rounded = decimal(abs(value), places), round(value, places)
    return size if not rounded else f"+{size}" if rounded > 0 else f"−{size}"


def _rank(points: int) -> str:
    return pgettext("rank", "ace") if points == 1 else str(points)


def _dealer_is_done(position: Position) -> bool:
    rules, shown = position.rules, position.shown
    return len(shown) == 2 and not variant_of(rules).dealer_draws(rules, Hand(shown))


def _share(chance: float) -> str:
    return percent(chance, 0 if chance in (0, 1) else 1)
