"""Cards as counts. The solver ignores suits, so its cards are the ranks 0 to 12.

A *value* is a card's points less one, which is also the first card that has those points.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from bot.game.cards import RANKS, SUITS, Card, points

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
RankCounts = tuple[int, ...]

VALUES = range(10)
TWENTY_ONE = 21


def value_of(card: Card) -> int:
    return points(card) - 1


def hard_total(cards: Iterable[Card]) -> int:
    return sum(map(points, cards))


def without(ranks: Sequence[int], cards: Iterable[Card]) -> RankCounts:
    """The counts less the cards. A count goes negative if there were too few."""
    left = list(ranks)
    for card in cards:
        left[card % len(RANKS)] -= 1
    return tuple(left)


def full_shoe(decks: int) -> RankCounts:
    return (decks * len(SUITS),) * len(RANKS)


def by_value(ranks: RankCounts) -> Ints:
    ten = VALUES[-1]
    return np.array([*ranks[:ten], sum(ranks[ten:])], dtype=np.intp)


def card_count(counts: Ints) -> Ints:
    total: Ints = np.einsum("...v->...", counts)  # Several times faster than sum on short rows.
    return total


# FALLING[n, k] is n(n-1)...(n-k+1): the ways to draw k of n cards in order.
_MOST_CARDS, _MOST_DRAWS = 512, 32
FALLING: Floats = np.ones((_MOST_CARDS, _MOST_DRAWS + 1))
FALLING[:, 1:] = np.maximum(np.arange(_MOST_CARDS)[:, None] - np.arange(_MOST_DRAWS), 0)
FALLING = FALLING.cumprod(axis=1)


def order_chance(shoe: Ints, drawn: Ints) -> Floats:
    """The chance of drawing the counts `drawn` in one given order. Leading axes broadcast."""
    ways = FALLING[shoe, drawn].prod(axis=-1)
    chance: Floats = ways / np.maximum(FALLING[card_count(shoe), card_count(drawn)], 1)
    return chance
