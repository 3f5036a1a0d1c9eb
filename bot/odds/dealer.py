"""How the dealer's hand ends, from any cards left in the shoe."""

from collections import defaultdict
from functools import lru_cache
from math import prod

import numpy as np

from bot.game.cards import Card, Total
from bot.game.hand import Hand, Kind, Score
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import (
    FALLING,
    MOST_CARDS,
    ONE_OF,
    PLACES,
    VALUES,
    Floats,
    Ints,
    card_count,
    unpack,
)

_HALVES = (slice(0, 3), slice(3, None))  # Both have a few hundred distinct counts.
_MOST_SHOES = 1024  # How many shoes are worked on at a time, as each takes kilobytes.
_BLOCK = 32_768  # Numbers multiplied at a time: few enough to stay in the processor's cache.

# For each value of the next card: the final score, or None if the dealer would draw again.
Outlook = tuple[Score | None, ...]


class Dealer:
    """The chances of each *ending*, or final score, for a dealer who shows certain cards.

    It lists every multiset of cards that leaves the dealer one card from an ending, as those are a
    quarter as many as the finished hands.
    """

    def __init__(self, rules: Rules, shown: tuple[Card, ...]) -> None:
        self._rules = rules
        self._variant = variant_of(rules)
        self._returns: dict[Score, Floats] = {}
        self.peeks = self._variant.peeks(rules)

        last_draws = _last_draws(rules, shown)
        outlooks = list(dict.fromkeys(outlook for _, outlook in last_draws))
        self._endings = list(dict.fromkeys(end for each in outlooks for end in each if end))
        self.is_natural = np.array([score.kind is Kind.NATURAL for score in self._endings])
        self.is_bust = np.array([score.kind is Kind.BUST for score in self._endings])

        position: dict[Score | None, int] = {ending: at for at, ending in enumerate(self._endings)}
        leads_to = np.array([[position.get(end, -1) for end in each] for each in outlooks])
        # [outlook, value, ending]
        ends = (leads_to[..., None] == np.arange(len(self._endings))).astype(float)
        self._ends = ends.reshape(len(outlooks), -1)
        row_of = {outlook: at for at, outlook in enumerate(outlooks)}
        which = np.array([row_of[outlook] for _, outlook in last_draws])
        orders = np.array(list(last_draws.values()), dtype=float)
        draws = unpack(np.array([packed for packed, _ in last_draws]))
        # The last card is one of the shoe's, less those already drawn: the first columns count
        # the former by outlook, and the rest the latter by ending.
        already_drawn = np.einsum("mv,mve->me", draws, ends[which])
        self._orders = orders[:, None] * np.hstack([np.eye(len(outlooks))[which], already_drawn])
        self._sizes = draws.sum(axis=1) + 1
        self._halves = [_distinct_rows(draws[:, half]) for half in _HALVES]
        self._to_a_natural = max(1, 2 - len(shown))  # Cards.
        to_natural = (ends @ self.is_natural)[which]
        self._naturals = [
            (draws[row] + ONE_OF[value], orders[row]) for row, value in np.argwhere(to_natural)
        ]

    def chances(self, shoes: Ints) -> Floats:
        """[shoe, ending]: the chance of each ending. A peek is not allowed for."""
        if len(self._endings) == 1:
            return np.ones((len(shoes), 1))
        if len(shoes) > _MOST_SHOES:
            return np.vstack([self.chances(half) for half in np.array_split(shoes, 2)])
        # The ways to draw a multiset are a product over values. Tabulating it for the low and the
        # high values apart leaves one multiplication for each shoe and multiset.
        (low, low_rows), (high, high_rows) = (
            _ways(shoes[:, half], *draws) for half, draws in zip(_HALVES, self._halves, strict=True)
        )
        sums = np.empty((len(shoes), self._orders.shape[1]))
        cards_left = card_count(shoes)
        step = max(1, _BLOCK // len(self._sizes))
        for size in set(cards_left.tolist()):
            weights = self._orders / np.maximum(FALLING[size, self._sizes], 1)[:, None]
            alike = np.flatnonzero(cards_left == size)
            for start in range(0, len(alike), step):
                rows = alike[start : start + step]
                ways = low.take(low_rows[rows], axis=0)
                ways *= high.take(high_rows[rows], axis=0)
                sums[rows] = ways @ weights
        by_outlook, already_drawn = np.hsplit(sums, [len(self._ends)])
        by_last_card = (by_outlook @ self._ends).reshape(len(shoes), len(VALUES), -1)
        chances: Floats = (shoes[:, None, :].astype(float) @ by_last_card)[:, 0] - already_drawn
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
        return 1 - self.natural_chance(shoes) if self.peeks else np.ones(shoes.shape[:-1])

    def returns(self, score: Score) -> Floats:
        """[ending]: what a chip staked on the hand comes back as, if play gets past the peek."""
        if score not in self._returns:
            paid = [1.0 + self._variant.payout(self._rules, score, own) for own in self._endings]
            self._returns[score] = np.where(self.is_natural & self.peeks, 0.0, paid)
        return self._returns[score]

    def gain_against_natural(self, hand: Hand) -> float:
        """The hand's gain or loss per chip if the dealer has a natural."""
        natural = self._endings[int(self.is_natural.argmax())]
        score = self._variant.score(self._rules, hand)
        return float(self._variant.payout(self._rules, score, natural))


@lru_cache(maxsize=64)
def dealer_of(rules: Rules, shown: tuple[Card, ...]) -> Dealer:
    """The dealer whose face-up cards have these values."""
    return Dealer(rules, shown)


def _last_draws(rules: Rules, shown: tuple[Card, ...]) -> dict[tuple[int, Outlook], int]:
    """Count the orders in which the dealer can draw each multiset that one more card may end.

    The keys are the packed multiset and its outlook. If the face-up cards are already a finished
    hand, it counts as ended by whichever card is next.
    """
    variant, places = variant_of(rules), PLACES.tolist()

    def ending(hand: Hand) -> Score | None:
        draws = len(hand.cards) < 2 or variant.dealer_draws(rules, hand)
        return None if draws else variant.dealer_score(rules, hand)

    if finished := ending(Hand(shown)):
        return {(0, (finished,) * len(VALUES)): 1}
    last_draws: dict[tuple[int, Outlook], int] = {}
    # For each total of so many cards, a hand, and the orders of each multiset that makes it.
    hands = [(Hand(shown), {0: 1})]
    while hands:
        grown: dict[Total, tuple[Hand, dict[int, int]]] = {}
        for hand, multisets in hands:
            longer = [Hand((*hand.cards, value)) for value in VALUES]
            if any(outlook := tuple(map(ending, longer))):
                last_draws |= {(draws, outlook): orders for draws, orders in multisets.items()}
            for each, place, ended in zip(longer, places, outlook, strict=True):
                if not ended:
                    _, merged = grown.setdefault(each.total, (each, defaultdict(int)))
                    for draws, orders in multisets.items():
                        merged[draws + place] += orders
        hands = list(grown.values())
    return last_draws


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
