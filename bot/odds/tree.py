"""What the rules let a hand do after any further cards, read from the variant's hooks."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bot.game.hand import Hand, Move, Score
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import TWENTY_ONE, Flags, Ints, hard_total
from bot.odds.lattice import LEVELS, NEXT_SHAPES, SHAPE_CARDS, SHAPES


@dataclass(frozen=True)
class Layer:
    """The nodes at one stake. Nothing is allowed at a node that play cannot reach."""

    may_stand: Flags
    may_hit: Flags
    may_double: Flags
    score: Ints  # A position in `Tree.scores`.


@dataclass(frozen=True)
class Tree:
    """Node `n` is the first hand plus the cards of lattice node `n`. Splits are not in it."""

    levels: tuple[slice, ...]
    plain: Layer
    doubled: Layer
    scores: tuple[Score, ...]

    @property
    def size(self) -> int:
        return int(self.levels[-1].stop)


@lru_cache(maxsize=1024)
def tree_of(rules: Rules, first: Hand) -> Tree:
    """Every move is open to the first hand: the caller knows which of them are legal."""
    variant = variant_of(rules)
    doubles = Move.DOUBLE in variant.moves_offered(rules)

    def moves(hand: Hand) -> tuple[bool, bool, bool]:
        if len(hand.cards) < 2:
            return False, True, False
        if hand == first:
            return True, True, True
        if variant.closes(rules, hand, rules.max_hands):
            return True, False, False
        return (
            variant.why_not_stand(rules, hand) is None,
            variant.why_not_hit(rules, hand) is None,
            doubles and variant.why_not_double(rules, hand) is None,
        )

    levels = LEVELS[: TWENTY_ONE - hard_total(first.cards) + 1]
    shapes = SHAPES[: levels[-1].stop]
    scores: dict[Score, int] = {}
    layers = []
    reached = {0}
    for doubled in (first.doubled, True):
        answers = np.zeros((shapes.max() + 1, 4), dtype=np.int8)
        reached_by_doubling: set[int] = set()
        for shape in range(len(answers)):
            if shape not in reached:
                continue
            hand = Hand(first.cards + SHAPE_CARDS[shape], split=first.split, doubled=doubled)
            may_stand, may_hit, may_double = moves(hand)
            if may_hit:
                reached |= NEXT_SHAPES[shape]
            if may_double:
                reached_by_doubling |= NEXT_SHAPES[shape]
            score = scores.setdefault(variant.score(rules, hand), len(scores))
            answers[shape] = may_stand, may_hit, may_double, score
        stand, hit, double, position = answers[shapes].T
        layers.append(Layer(stand > 0, hit > 0, double > 0, position.astype(np.intp)))
        reached = reached_by_doubling
    return Tree(levels, layers[0], layers[1], tuple(scores))
