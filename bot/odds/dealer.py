"""How the dealer's hand ends, from any cards left in the shoe."""

from collections import defaultdict
from functools import lru_cache
from math import prod

import numpy as np

from bot.game.cards import Card, Total
from bot.game.hand import Hand, Kind, Score
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import FALLING, MOST_CARDS, PLACES, Floats, Ints, card_count, unpack

_HALVES = (slice(0, 3), slice(3, None))  # Both have a few hundred distinct counts.
_BLOCK = 32_768  # Numbers multiplied at a time: few enough to stay in the processor's cache.


class Dealer:
    """Every multiset of cards on which the dealer finishes, grouped into *endings* by score."""

    def __init__(self, rules: Rules, shown: tuple[Card, ...]) -> None:
        self._rules = rules
        self._variant = variant_of(rules)
        self._returns: dict[Score, Floats] = {}
        self.peeks = self._variant.peeks(rules)

        finishes = _finishes(rules, shown)
        self._endings = list(dict.fromkeys(score for _, score in finishes))
        self.is_natural = np.array([score.kind is Kind.NATURAL for score in self._endings])
        self.is_bust = np.array([score.kind is Kind.BUST for score in self._endings])

        draws = unpack(np.array([packed for packed, _ in finishes]))
        column_of = {score: column for column, score in enumerate(self._endings)}
        columns = [column_of[score] for _, score in finishes]
        self._orders = np.zeros((len(finishes), len(self._endings)))
        self._orders[np.arange(len(finishes)), columns] = list(finishes.values())
        self._sizes = draws.sum(axis=1)
        self._halves = [_distinct_rows(draws[:, half]) for half in _HALVES]
        natural_orders = self._orders @ self.is_natural
        self._naturals = [(draws[i], natural_orders[i]) for i in np.flatnonzero(natural_orders)]

    def chances(self, shoes: Ints) -> Floats:
        """[shoe, ending]: the chance of each ending. A peek is not allowed for."""
        # The ways to draw a multiset are a product over values. Tabulating it for the low and the
        # high values apart leaves one multiplication for each shoe and multiset.
        (low, low_rows), (high, high_rows) = (
            _ways(shoes[:, half], *draws) for half, draws in zip(_HALVES, self._halves, strict=True)
        )
        chances = np.empty((len(shoes), len(self._endings)))
        cards_left = card_count(shoes)
        step = max(1, _BLOCK // len(self._sizes))
        for size in set(cards_left.tolist()):
            weights = self._orders / np.maximum(FALLING[size, self._sizes], 1)[:, None]
            alike = np.flatnonzero(cards_left == size)
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                ways = low.take(low_rows[rows], axis=0)
                ways *= high.take(high_rows[rows], axis=0)
                chances[rows] = ways @ weights
        return chances

    def natural_chance(self, shoes: Ints) -> Floats:
        chance, cards_left = np.zeros(shoes.shape[:-1]), card_count(shoes)
        for draws, orders in self._naturals:
            ways = prod(FALLING[shoes[..., value], draws[value]] for value in draws.nonzero()[0])
            chance += orders * ways / np.maximum(FALLING[cards_left, draws.sum()], 1)
        return chance

    def play_chance(self, shoes: Ints) -> Floats:
        """The chance that the round goes on past the peek."""
        return 1 - self.natural_chance(shoes) if self.peeks else np.ones(shoes.shape[:-1])

    def returns(self, score: Score) -> Floats:
        """[ending]: what a chip staked on the hand comes back as, if play gets past the peek."""
        if score not in self._returns:
            paid = [1.0 + self._variant.payout(self._rules, score, own) for own in self._endings]
            self._returns[score] = np.where(self.is_natural & self.peeks, 0.0, paid)
        return self._returns[score]

    def gain_against_natural(self, hand: Hand) -> float:
        natural = self._endings[int(self.is_natural.argmax())]
        score = self._variant.score(self._rules, hand)
        return float(self._variant.payout(self._rules, score, natural))


@lru_cache(maxsize=128)
def dealer_of(rules: Rules, shown: tuple[Card, ...]) -> Dealer:
    """The dealer whose face-up cards have these values."""
    return Dealer(rules, shown)


def _finishes(rules: Rules, shown: tuple[Card, ...]) -> dict[tuple[int, Score], int]:
    """The number of legal orders of each packed multiset of further cards that ends the hand."""
    variant = variant_of(rules)
    finishes: dict[tuple[int, Score], int] = defaultdict(int)
    # For each total of so many cards, a hand, and the orders of each multiset that makes it.
    hands = [(Hand(shown), {0: 1})]
    while hands:
        grown: dict[Total, tuple[Hand, dict[int, int]]] = {}
        for hand, multisets in hands:
            if len(hand.cards) >= 2 and not variant.dealer_draws(rules, hand):
                score = variant.score(rules, hand)
                for draws, orders in multisets.items():
                    finishes[draws, score] += orders
                continue
            for value, place in enumerate(PLACES.tolist()):
                longer = Hand((*hand.cards, value))
                _, merged = grown.setdefault(longer.total, (longer, defaultdict(int)))
                for draws, orders in multisets.items():
                    merged[draws + place] += orders
        hands = list(grown.values())
    return finishes


def _distinct_rows(counts: Ints) -> tuple[Ints, Ints]:
    """The distinct rows, and which of them each row is."""
    digit_places = MOST_CARDS ** np.arange(counts.shape[1])  # Seven such digits fit in 63 bits.
    keys = counts @ digit_places
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return counts[first], which


def _ways(shoes: Ints, draws: Ints, which_draw: Ints) -> tuple[Floats, Ints]:
    """[distinct shoe, multiset]: the ordered ways to draw; and which row each shoe has."""
    distinct, which_shoe = _distinct_rows(shoes)
    ways = np.ones((len(distinct), len(draws)))
    for held, wanted in zip(distinct.T, draws.T, strict=True):
        ways *= FALLING[held].take(wanted, axis=1)
    return ways.take(which_draw, axis=1), which_shoe
