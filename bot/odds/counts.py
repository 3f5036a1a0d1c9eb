"""Cards as counts.

The solver's cards are *stand-ins*: a rank's spade stands for all four suits, unless the variant
pays a bonus for cards of its value. A *value* is a card's points less one, which is also the first
card that has those points.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from bot.game.cards import ALL_CARDS, Card, points, rank
from bot.game.rules import Rules
from bot.game.variants import Variant, variant_of

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Counts = tuple[int, ...]  # How many there are of each stand-in.

VALUES = range(10)
TWENTY_ONE = 21

# A multiset of values packs into one integer, with a digit for each value's count.
_PACKING_BASE = 32  # No hand holds so many cards.
PLACES: Ints = _PACKING_BASE ** np.arange(len(VALUES))


def value_of(card: Card) -> int:
    """The solver's value for a card: 0 for an ace, up to 9 for a ten-value card."""
    return points(card) - 1


_VALUE_OF = np.array([value_of(card) for card in ALL_CARDS])
ONE_OF: Ints = np.eye(len(VALUES), dtype=np.intp)  # [value]: the counts of one such card.


def hard_total(cards: Iterable[Card]) -> int:
    return sum(map(points, cards))


def suited_cards(rules: Rules) -> tuple[Card, ...]:
    """The cards whose suits matter to a bonus, so that each is its own stand-in."""
    return _suited_cards(variant_of(rules))


@cache
def _suited_cards(variant: Variant) -> tuple[Card, ...]:
    values = {value_of(card) for cards in variant.bonuses for card in cards}
    return tuple(card for card in ALL_CARDS if value_of(card) in values)


def stand_ins(rules: Rules, cards: Iterable[Card]) -> tuple[Card, ...]:
    """The stand-in for each of the cards."""
    suited = suited_cards(rules)
    return tuple([card if card in suited else rank(card) for card in cards])


def without(counts: Sequence[int], cards: Iterable[Card]) -> Counts:
    """The counts less those stand-ins. A count goes negative if there were too few."""
    left = list(counts)
    for card in cards:
        left[card] -= 1
    return tuple(left)


def full_shoe(rules: Rules, decks: int | None = None) -> Counts:
    """The variant's deck, as many times as the rules say unless `decks` is given."""
    return _full_shoe(rules.variant, decks or rules.decks)


@cache
def _full_shoe(variant: str, decks: int) -> Counts:
    rules = Rules(variant=variant)
    deck, kinds = stand_ins(rules, variant_of(rules).deck), max(stand_ins(rules, ALL_CARDS)) + 1
    return tuple(decks * deck.count(card) for card in range(kinds))


def by_value(counts: Counts) -> Ints:
    """Turn counts of stand-ins into counts of the ten values."""
    return np.bincount(_VALUE_OF[: len(counts)], counts).astype(np.intp)


def card_count(counts: Ints) -> Ints:
    """The number of cards in each row of counts."""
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
