"""How the dealer's hand ends, from any cards left in the shoe."""

from collections import defaultdict
from functools import lru_cache
from math import prod

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand, Kind
from bot.game.rules import Rules
from bot.game.variants import Variant, variant_of
from bot.odds.counts import FALLING, VALUES, Floats, Ints, card_count

# All that a payout may depend on: the kind of hand, and its total unless it is bust.
Score = tuple[Kind, int]

_HALVES = (slice(0, 3), slice(3, None))  # Both have a few hundred distinct counts.
_BLOCK = 32_768  # Numbers multiplied at a time: few enough to stay in the processor's cache.


def score_of(variant: Variant, hand: Hand) -> Score:
    kind = variant.kind(hand)
    return kind, 0 if kind is Kind.BUST else hand.total.value


class Dealer:
    """Every multiset of cards on which the dealer finishes, grouped into *endings* by score."""

    def __init__(self, rules: Rules, upcard: Card | None) -> None:
        self._rules = rules
        self._variant = variant_of(rules)
        self._returns: dict[Score, Floats] = {}
        self.peeks = self._variant.peeks(rules)

        finishes, examples = _finishes(rules, () if upcard is None else (upcard,))
        self._examples = list(examples.values())
        self.is_natural = np.array([kind is Kind.NATURAL for kind, _ in examples])
        self.is_bust = np.array([kind is Kind.BUST for kind, _ in examples])

        endings = {score: ending for ending, score in enumerate(examples)}
        packed = np.array([draws for draws, _ in finishes])
        draws = packed[:, None] >> 5 * np.array(VALUES) & 31
        self._orders = np.zeros((len(finishes), len(endings)))
        self._orders[np.arange(len(draws)), [endings[score] for _, score in finishes]] = list(
            finishes.values()
        )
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
        chances = np.empty((len(shoes), len(self._examples)))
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

    def returns(self, score: Score, hand: Hand) -> Floats:
        """[ending]: what a chip staked on the hand comes back as, if play gets past the peek."""
        if score not in self._returns:
            paid = [1.0 + self._variant.payout(self._rules, hand, own) for own in self._examples]
            self._returns[score] = np.where(self.is_natural & self.peeks, 0.0, paid)
        return self._returns[score]

    def gain_against_natural(self, hand: Hand) -> float:
        natural = self._examples[int(self.is_natural.argmax())]
        return float(self._variant.payout(self._rules, hand, natural))


@lru_cache(maxsize=128)
def dealer_of(rules: Rules, upcard: Card | None) -> Dealer:
    return Dealer(rules, upcard)


def _finishes(
    rules: Rules, shown: tuple[Card, ...]
) -> tuple[dict[tuple[int, Score], int], dict[Score, Hand]]:
    """The number of legal orders of each finishing multiset, and a hand for each score.

    A multiset is packed into an integer, five bits to a value.
    """
    variant = variant_of(rules)
    finishes: dict[tuple[int, Score], int] = defaultdict(int)
    examples: dict[Score, Hand] = {}
    drawing = [(Hand(shown), {0: 1})]  # For each total, a hand and the multisets that make it.
    while drawing:
        grown: dict[tuple[int, bool], tuple[Hand, dict[int, int]]] = {}
        for hand, multisets in drawing:
            for value in VALUES:
                longer = Hand((*hand.cards, value))
                _, merged = grown.setdefault(longer.total, (longer, defaultdict(int)))
                for draws, orders in multisets.items():
                    merged[draws + (1 << 5 * value)] += orders
        drawing = []
        for hand, multisets in grown.values():
            if len(hand.cards) < 2 or variant.dealer_draws(rules, hand):
                drawing.append((hand, multisets))
                continue
            score = score_of(variant, hand)
            examples.setdefault(score, hand)
            for draws, orders in multisets.items():
                finishes[draws, score] += orders
    return finishes, examples


def _distinct_rows(counts: Ints) -> tuple[Ints, Ints]:
    """The distinct rows, and which of them each row is."""
    keys = counts @ 256 ** np.arange(counts.shape[1])  # Eight decks hold 128 tens.
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return counts[first], which


def _ways(shoes: Ints, draws: Ints, which_draw: Ints) -> tuple[Floats, Ints]:
    """[distinct shoe, multiset]: the ordered ways to draw; and which row each shoe has."""
    distinct, which_shoe = _distinct_rows(shoes)
    ways = np.ones((len(distinct), len(draws)))
    for held, wanted in zip(distinct.T, draws.T, strict=True):
        ways *= FALLING[held].take(wanted, axis=1)
    return ways.take(which_draw, axis=1), which_shoe
