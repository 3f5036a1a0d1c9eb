"""What the rules let a hand do after any further cards, read from the variant's hooks."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bot.game.hand import Hand, Move, Score
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import TWENTY_ONE, Flags, Ints, hard_total, value_of
from bot.odds.lattice import LEVELS, NEXT_SHAPES, SHAPE_CARDS, SHAPES, example_of

# A row for each shape or node, and a column for each of a `Layer`'s arrays.
_Answers = NDArray[np.int8]


@dataclass(frozen=True)
class Layer:
    """The nodes at one stake. Nothing is allowed at a node that play cannot reach."""

    staked: Hand  # The first hand, with this layer's stakes.
    may_stand: Flags
    may_hit: Flags
    may_surrender: Flags
    score: Ints  # An index into `Tree.scores`.
    surrendered_score: Ints  # The index of the hand's score if it surrenders.


class Double(NamedTuple):
    """A paid or a free double: where it may be made, and the layer that it leads to."""

    nodes: Ints  # The nodes that may make this double.
    layer: Layer


@dataclass(frozen=True)
class Tree:
    """The hands that one first hand can draw to, and what each may do. Splits are not in it.

    Node `n` is the first hand plus the cards of lattice node `n`.
    """

    levels: tuple[slice, ...]
    plain: Layer
    doubles: tuple[Double, ...]
    scores: tuple[Score, ...]

    @property
    def size(self) -> int:
        return int(self.levels[-1].stop)


def tree_of(rules: Rules, first: Hand) -> Tree:
    """The tree that grows from the hand `first`, whose stakes are counted in opening bets."""
    # Hands of one shape share a tree, but the rules may also ask which card was split.
    split_card = tuple(map(value_of, first.cards[:1])) if first.split else ()
    cards = split_card + example_of(first.cards[len(split_card) :])
    return _tree_of(rules, replace(first, cards=cards))


@lru_cache(maxsize=256)
def _tree_of(rules: Rules, first: Hand) -> Tree:
    return _Grower(rules, first).grow()


class _Grower:
    def __init__(self, rules: Rules, first: Hand) -> None:
        self._rules, self._variant, self._first = rules, variant_of(rules), first
        self._offered = self._variant.moves_offered(rules)
        self._room = TWENTY_ONE - hard_total(first.cards)
        self._scores: dict[Score, int] = {}

    def grow(self) -> Tree:
        doubling: dict[bool, list[int]] = {}  # The shapes that may double, by whether it is free.
        plain, doubled = self._ask(self._first, {0}, doubling), []
        for free, shapes in doubling.items():
            staked = replace(self._first.raised(1, free=free), doubled=True)
            reached = set().union(*(NEXT_SHAPES[shape] for shape in shapes))
            doubled.append((shapes, staked, self._ask(staked, reached, {})))

        # The tree ends at the highest total that play reaches, which is low for a split ace.
        asked = np.any([plain, *(answers for _, _, answers in doubled)], axis=(0, 2))
        levels = LEVELS[: hard_total(SHAPE_CARDS[np.flatnonzero(asked)[-1]]) + 1]
        by_node = SHAPES[: levels[-1].stop]
        doubles = tuple(
            Double(np.flatnonzero(np.isin(by_node, shapes)), _layer(staked, answers[by_node]))
            for shapes, staked, answers in doubled
        )
        return Tree(levels, _layer(self._first, plain[by_node]), doubles, tuple(self._scores))

    def _ask(self, staked: Hand, reached: set[int], doubling: dict[bool, list[int]]) -> _Answers:
        """Ask the rules about each shape that play reaches, and note those that may double."""
        answers = np.zeros((SHAPES[LEVELS[self._room]].max() + 1, 5), dtype=np.int8)
        for shape in range(len(answers)):
            if shape not in reached:
                continue
            hand = replace(staked, cards=staked.cards + SHAPE_CARDS[shape])
            moves = self._moves(hand)
            if Move.HIT in moves:
                reached |= NEXT_SHAPES[shape]
            if Move.DOUBLE in moves:
                free = self._variant.is_free(self._rules, hand, Move.DOUBLE)
                doubling.setdefault(free, []).append(shape)
            gives_up = Move.SURRENDER in moves
            answers[shape] = (
                Move.STAND in moves,
                Move.HIT in moves,
                gives_up,
                self._score(hand),
                self._score(replace(hand, surrendered=True)) if gives_up else 0,
            )
        return answers

    def _moves(self, hand: Hand) -> list[Move]:
        rules, variant = self._rules, self._variant
        if len(hand.cards) < 2:
            return [Move.HIT]
        if hand == self._first:  # The caller knows which of these are legal.
            return [Move.STAND, Move.HIT, *([] if hand.doubled else [Move.DOUBLE])]
        if variant.closes(rules, hand, rules.max_hands):
            return [Move.STAND]
        obstacles = {
            Move.STAND: variant.why_not_stand(rules, hand),
            Move.HIT: variant.why_not_hit(rules, hand),
            Move.DOUBLE: variant.why_not_double(rules, hand),
        }
        # Only a first move depends on what the dealer shows, and no move leads to that.
        if Move.SURRENDER in self._offered and (hand.split or len(hand.cards) > 2):
            obstacles[Move.SURRENDER] = variant.why_not_surrender(rules, hand, ())
        return [move for move, why in obstacles.items() if move in self._offered and not why]

    def _score(self, hand: Hand) -> int:
        return self._scores.setdefault(self._variant.score(self._rules, hand), len(self._scores))


def _layer(staked: Hand, answers: _Answers) -> Layer:
    stand, hit, surrender, score, surrendered_score = answers.T
    return Layer(staked, stand > 0, hit > 0, surrender > 0, score, surrendered_score)
