"""Cards as counts. The solver ignores suits, so its cards are the ranks 0 to 12.

A *value* is a card's points less one, which is also the first card that has those points.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.game.cards import RANKS, Card, points, rank
from bot.game.rules import Rules
from bot.game.variants import variant_of

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
RankCounts = tuple[int, ...]

VALUES = range(10)
TWENTY_ONE = 21

# A multiset of values packs into one integer, with a digit for each value's count.
_PACKING_BASE = 32  # No hand holds so many cards.
PLACES: Ints = _PACKING_BASE ** np.arange(len(VALUES))


def value_of(card: Card) -> int:
    return points(card) - 1


def hard_total(cards: Iterable[Card]) -> int:
    return sum(map(points, cards))


def without(ranks: Sequence[int], cards: Iterable[Card]) -> RankCounts:
    """The counts less the cards. A count goes negative if there were too few."""
    left = list(ranks)
    for card in cards:
        left[rank(card)] -= 1
    return tuple(left)


def full_shoe(rules: Rules, decks: int | None = None) -> RankCounts:
    """The variant's deck, as many times as the rules say unless `decks` is given."""
    return _rank_counts(variant_of(rules).deck, decks or rules.decks)


@cache
def _rank_counts(deck: bytes, decks: int) -> RankCounts:
    ranks = [rank(card) for card in deck]
    return tuple(decks * ranks.count(each) for each in range(len(RANKS)))


def by_value(ranks: RankCounts) -> Ints:
    ten = VALUES[-1]
    return np.array([*ranks[:ten], sum(ranks[ten:])], dtype=np.intp)


def unpack(packed: Ints) -> Ints:
    """[multiset, value]: the counts in each packed multiset."""
    return packed[:, None] // PLACES % _PACKING_BASE


def card_count(counts: Ints) -> Ints:
    total: Ints = np.einsum("...v->...", counts)  # Several times faster than sum on short rows.
    return total


# FALLING[n, k] is n(n-1)...(n-k+1): the ways to draw k of n cards in order.
MOST_CARDS, _MOST_DRAWS = 512, 32
FALLING: Floats = np.ones((MOST_CARDS, _MOST_DRAWS + 1))
FALLING[:, 1:] = np.maximum(np.arange(MOST_CARDS)[:, None] - np.arange(_MOST_DRAWS), 0)
FALLING = FALLING.cumprod(axis=1)


def order_chance(shoe: Ints, drawn: Ints) -> Floats:
    """The chance of drawing the counts `drawn` in one given order. Leading axes broadcast."""
    ways = FALLING[shoe, drawn].prod(axis=-1)
    chance: Floats = ways / np.maximum(FALLING[card_count(shoe), card_count(drawn)], 1)
    return chance
