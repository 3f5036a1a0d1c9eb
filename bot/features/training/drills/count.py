"""The questions for the three steps of learning the Hi-Lo count."""

from random import Random

from bot.game.cards import Card, is_ace, points, suit
from bot.game.counting import running_count
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import INSURANCE, Position, Spot, spot_of
from bot.game.training import DecideByCount, Divide, KeepCount
from bot.game.variants import variant_of
from bot.odds.indices import index_plays, move_at_count
from bot.odds.results import IndexPlay
from bot.odds.rules import indices_fit_longer_hands, legal_moves

CARDS_A_BATCH, MOST_BATCHES, CHOICES = 4, 3, 5
WIDEST_COUNT = 12  # A running count that strays past this starts again from 0.
# A play is asked in proportion to this power of its worth. At 1, a third would be about insurance.
WEIGHT_OF_WORTH = 0.75
AROUND_THE_INDEX = range(-3, 3)  # As many counts are below the index as at it or above it.
MOST_DEALS = 2000  # The rarest hand comes once in about 200 deals.


def keep_count(rules: Rules, start: int, run: int, chance: Random) -> KeepCount:
    """A running count question. The longer the player's streak, the more batches of cards."""
    batches = min(MOST_BATCHES, 1 + run // 2)
    cards = chance.sample(variant_of(rules).deck, batches * CARDS_A_BATCH)
    start = start if abs(start) <= WIDEST_COUNT else 0
    shown = tuple(tuple(cards[at::batches]) for at in range(batches))
    return KeepCount(start, shown, _around(start + running_count(cards), chance))


def divide(rules: Rules, chance: Random) -> Divide:
    """A true count question. The answer is whole, so no way of rounding is marked wrong."""
    half_decks = chance.choice([each for each in range(1, 2 * max(2, rules.decks)) if each != 2])
    true = chance.choice([each for each in range(-4, 7) if each and each * half_decks % 2 == 0])
    return Divide(true * half_decks // 2, half_decks, _around(true, chance))


def decide(rules: Rules, chance: Random, last: Spot | None = None) -> DecideByCount:
    """A hand that has an index play, at a count near the index. It is not the `last` one asked."""
    plays = [play for play in index_plays(rules) if play.spot != last]
    weights = [play.worth**WEIGHT_OF_WORTH for play in plays]
    while True:
        (play,) = chance.choices(plays, weights)
        true_count = play.index + chance.choice(AROUND_THE_INDEX)
        position = _deal_for(play, rules, chance)
        # At some counts an earlier move, such as surrender, settles the hand first.
        if position and play in move_at_count(position, true_count).plays:
            return DecideByCount(position, true_count)


def _deal_for(play: IndexPlay, rules: Rules, chance: Random) -> Position | None:
    """Deal until a hand comes that the play is for, or give up if the rules allow none."""
    shoe = list(variant_of(rules).deck * rules.decks)
    upcard = chance.choice([card for card in shoe if points(card) == play.spot.column])
    shoe.remove(upcard)
    # A third card rules out the surrender or the double that would otherwise come first.
    size = 3 if play.unless and indices_fit_longer_hands(rules) else 2
    for _ in range(MOST_DEALS):
        # Aces go last, so that the first two cards are never a blackjack that took a card.
        hand = Hand(tuple(sorted(chance.sample(shoe, size), key=is_ace)))
        if _is_for(play.spot, hand, upcard, rules):
            return Position(rules, hand, (upcard,), insurance=play.spot == INSURANCE)
    return None


def _is_for(spot: Spot, hand: Hand, upcard: Card, rules: Rules) -> bool:
    """Whether the hand is an ordinary example of the spot."""
    variant = variant_of(rules)
    if variant.bonuses and len(set(map(suit, hand.cards))) == 1:
        return False  # A suited bonus can outweigh the index.
    if spot == INSURANCE:
        return bool(legal_moves(rules, hand, (upcard,)))
    moves = () if variant.why_not_split(rules, hand, hands=1) else (Move.SPLIT,)
    return spot_of(hand, (upcard,), moves) == spot


def _around(answer: int, chance: Random) -> tuple[int, ...]:
    first = answer - chance.randrange(CHOICES)
    return tuple(range(first, first + CHOICES))
