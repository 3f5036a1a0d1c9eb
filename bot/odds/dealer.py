"""How the dealer's hand ends, from any cards left in the shoe."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand, Kind, Score
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import FALLING, ONE_OF, VALUES, Floats, Ints, card_count
from bot.odds.lattice import CHILDREN, COUNTS, SHAPE_CARDS, SHAPES, node_of

_BLOCK = 32_768  # Numbers worked on at a time: few enough to stay in the processor's cache.

# For each value of the next card: the final score, or None if the dealer would draw again.
Outlook = tuple[Score | None, ...]


class _OpenHand(NamedTuple):
    """A multiset of cards to which the dealer must draw again."""

    node: int
    orders: int  # How many legal orders it can be drawn in.
    outlook: Outlook
    # One way to reach it: the position in the list of a hand one card shorter, and that card.
    parent: int = 0
    last_value: int = 0


class Dealer:
    """The chances of each *ending*, or final score, for a dealer who shows certain cards.

    It lists the hands to which the dealer must still draw, as those are a quarter as many as the
    finished hands.
    """

    def __init__(self, rules: Rules, shown: tuple[Card, ...]) -> None:
        self._rules = rules
        self._variant = variant_of(rules)
        self._returns: dict[Score, Floats] = {}
        self.peeks = self._variant.peeks(rules)

        hands = _open_hands(rules, shown)
        row_of: dict[Outlook, int] = {}
        which = np.array([row_of.setdefault(hand.outlook, len(row_of)) for hand in hands])
        self._endings = list(dict.fromkeys(end for outlook in row_of for end in outlook if end))
        self.is_natural = np.array([score.kind is Kind.NATURAL for score in self._endings])
        self.is_bust = np.array([score.kind is Kind.BUST for score in self._endings])

        position: dict[Score | None, int] = {ending: at for at, ending in enumerate(self._endings)}
        leads_to = np.array([[position.get(end, -1) for end in outlook] for outlook in row_of])
        # [outlook, value, ending]
        ends = (leads_to[..., None] == np.arange(len(self._endings))).astype(float)
        self._ends = ends.reshape(len(row_of), -1).T

        orders = np.array([hand.orders for hand in hands], dtype=float)
        draws = COUNTS[[hand.node for hand in hands]] - COUNTS[hands[0].node]
        # The last card is one of the shoe's, less those already drawn: the first rows count the
        # former by outlook, and the rest the latter by ending.
        already_drawn = np.einsum("hv,hve->eh", draws, ends[which])
        self._orders = orders * np.vstack([np.eye(len(row_of))[which].T, already_drawn])

        self._parents = np.array([hand.parent for hand in hands])
        self._last_values = np.array([hand.last_value for hand in hands])
        self._drawn_before = draws[self._parents, self._last_values, None].astype(float)
        longer_from = np.flatnonzero(np.diff(card_count(draws))) + 1
        self._by_size = [slice(*each) for each in pairwise([*longer_from.tolist(), len(hands)])]

        self._to_a_natural = max(1, 2 - len(shown))  # Cards.
        to_natural = (ends @ self.is_natural)[which]
        self._naturals = [
            (draws[row] + ONE_OF[value], orders[row]) for row, value in np.argwhere(to_natural)
        ]

    def chances(self, shoes: Ints) -> Floats:
        """[shoe, ending]: the chance of each ending. A peek is not allowed for."""
        chances = np.ones((len(shoes), len(self._endings)))
        if len(self._endings) > 1:
            step = _BLOCK // max(len(self._parents), len(self._ends))
            for start in range(0, len(shoes), step):
                block = slice(start, start + step)
                chances[block] = self._chances(shoes[block].T.astype(float, order="C")).T
        return chances

    def _chances(self, counts: Floats) -> Floats:
        """[ending, shoe], from [value, shoe]. NumPy is fastest when the long axis comes last."""
        sizes = np.arange(len(self._by_size) + 1)[:, None]
        one_card = 1 / np.maximum(counts.sum(axis=0) - sizes, 1)  # [cards drawn, shoe]
        # [hand, shoe]: the chance of drawing the hand in one order, and then one particular card.
        # It is the parent's chance, times the cards that can follow the parent to make this hand.
        chance = counts.take(self._last_values, axis=0)
        chance -= self._drawn_before
        chance[0] = one_card[0]
        for size, hands in enumerate(self._by_size, 1):
            of_this_size = chance[hands]
            of_this_size *= chance.take(self._parents[hands], axis=0)
            of_this_size *= one_card[size]
        sums, endings = self._orders @ chance, len(self._endings)
        by_outlook, already_drawn = sums[:-endings], sums[-endings:]
        by_last_card = (self._ends @ by_outlook).reshape(len(VALUES), endings, -1)
        chances: Floats = np.einsum("ves,vs->es", by_last_card, counts) - already_drawn
        return chances

    def natural_chance(self, shoes: Ints) -> Floats:
        """The chance that the dealer has a natural, for each shoe."""
        ways = np.zeros(shoes.shape[:-1])
        for draws, orders in self._naturals:
            ways += orders * prod(FALLING[shoes[..., v], draws[v]] for v in draws.nonzero()[0])
        # One division, so that a certainty comes out as exactly 1.
        chance: Floats = ways / np.maximum(FALLING[card_count(shoes), self._to_a_natural], 1)
        return chance

    def play_chance(self, shoes: Ints) -> Floats:
        """The chance that the round goes on past the peek."""
        if self.peeks and self._naturals:
            return 1 - self.natural_chance(shoes)
        return np.ones(shoes.shape[:-1])

    def returns(self, score: Score) -> Floats:
        """[ending]: what a chip staked on the hand comes back as, if play gets past the peek."""
        if score not in self._returns:
            paid = [1 + _payout(self._rules, score, own) for own in self._endings]
            self._returns[score] = np.where(self.is_natural & self.peeks, 0.0, paid)
        return self._returns[score]

    def gain_against_natural(self, hand: Hand) -> float:
        """The hand's gain or loss per chip if the dealer has a natural."""
        natural = self._endings[int(self.is_natural.argmax())]
        return _payout(self._rules, self._variant.score(self._rules, hand), natural)


@lru_cache(maxsize=64)
def dealer_of(rules: Rules, shown: tuple[Card, ...]) -> Dealer:
    """The dealer whose face-up cards have these values."""
    return Dealer(rules, shown)


def _open_hands(rules: Rules, shown: tuple[Card, ...]) -> list[_OpenHand]:
    """Every hand to which the dealer must draw, the shortest first.

    If the face-up cards are already a finished hand, it counts as ended by whichever card is next.
    """
    first = node_of(shown)
    if finished := _ending(rules, shown):
        return [_OpenHand(first, 1, (finished,) * len(VALUES))]
    hands: list[_OpenHand] = []
    orders, reached_by = {first: 1}, {first: (0, 0)}
    while orders:  # Each pass adds the hands of one size.
        longer: defaultdict[int, int] = defaultdict(int)
        for node, count in orders.items():
            outlook = _outlook(rules, SHAPE_CARDS[SHAPES[node]])
            for value, child in enumerate(CHILDREN[node].tolist()):
                if not outlook[value]:
                    longer[child] += count
                    reached_by[child] = len(hands), value
            hands.append(_OpenHand(node, count, outlook, *reached_by[node]))
        orders = longer
    return hands


@lru_cache(maxsize=256)  # Every upcard leads to much the same hands.
def _outlook(rules: Rules, cards: tuple[Card, ...]) -> Outlook:
    return tuple(_ending(rules, (*cards, value)) for value in VALUES)


def _ending(rules: Rules, cards: tuple[Card, ...]) -> Score | None:
    """The dealer's final score with these cards, or None if the dealer draws again."""
    variant, hand = variant_of(rules), Hand(cards)
    draws = len(cards) < 2 or variant.dealer_draws(rules, hand)
    return None if draws else variant.dealer_score(rules, hand)


@lru_cache(maxsize=512)  # Every upcard leads to much the same endings.
def _payout(rules: Rules, score: Score, ending: Score) -> float:
    return float(variant_of(rules).payout(rules, score, ending))
