"""Every multiset of card values worth at most 21, numbered once for all rules.

A number is a *node*. Nodes are sorted by hard total, so the cards that a hand can draw without
busting are always the first so many, and drawing a card always leads to a later node.
"""

from collections.abc import Iterable

import numpy as np

from bot.game.cards import Card
from bot.odds.counts import ONE_OF, PLACES, TWENTY_ONE, VALUES, Ints, value_of

_VALUES: Ints = np.array(VALUES)
POINTS: Ints = _VALUES + 1


def _all_multisets() -> Ints:
    counts: Ints = np.zeros((1, len(VALUES)), dtype=np.intp)
    for value, one_card in enumerate(ONE_OF):
        room = TWENTY_ONE - counts @ POINTS
        copies = range(TWENTY_ONE // (value + 1) + 1)
        counts = np.concatenate([counts[room >= n * (value + 1)] + n * one_card for n in copies])
    by_total: Ints = counts[np.argsort(counts @ POINTS, kind="stable")]
    return by_total


COUNTS = _all_multisets()
NO_NODE = len(COUNTS)
SIZES: Ints = COUNTS.sum(axis=1)
_TOTALS: Ints = COUNTS @ POINTS
_STARTS: list[int] = np.searchsorted(_TOTALS, np.arange(TWENTY_ONE + 2)).tolist()
LEVELS = tuple(slice(_STARTS[total], _STARTS[total + 1]) for total in range(TWENTY_ONE + 1))


def _neighbours(step: int) -> Ints:
    keys = COUNTS @ PLACES
    order = np.argsort(keys)
    wanted = keys[:, None] + step * PLACES
    found = order[np.minimum(np.searchsorted(keys[order], wanted), NO_NODE - 1)]
    neighbours: Ints = np.where(keys[found] == wanted, found, NO_NODE)
    return neighbours


CHILDREN = _neighbours(+1)  # [node, value]: the node with one more of that value, or NO_NODE.
PARENTS = _neighbours(-1)


def node_of(cards: Iterable[Card]) -> int:
    """The node of these cards, whose hard total must be at most 21."""
    node = 0
    for card in cards:
        node = CHILDREN.item(node, value_of(card))
    return node


def cards_of(node: int) -> tuple[Card, ...]:
    """The values of a node's cards, in ascending order."""
    return tuple(_VALUES.repeat(COUNTS[node]).tolist())


# Rules tell hands apart by total, softness and number of cards, so a variant's hooks are asked
# about one example of each such *shape* and not about every node.
_HAS_ACE = COUNTS[:, 0] > 0
_SHAPE_KEYS = np.ravel_multi_index((_TOTALS, SIZES, _HAS_ACE), (TWENTY_ONE + 1, TWENTY_ONE + 1, 2))
_, _EXAMPLES, SHAPES = np.unique(_SHAPE_KEYS, return_index=True, return_inverse=True)
SHAPE_CARDS = tuple(map(cards_of, _EXAMPLES.tolist()))
NEXT_SHAPES = tuple(
    frozenset(SHAPES[children[children != NO_NODE]].tolist()) for children in CHILDREN[_EXAMPLES]
)


def example_of(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The values of the one example that stands for every hand of these cards' shape."""
    return SHAPE_CARDS[int(SHAPES[node_of(cards)])]
