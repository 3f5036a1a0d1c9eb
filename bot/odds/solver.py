"""The best way to hit, stand and double, worked back from 21.

Hands are valued by their *return*: the chips that come back, stake included, counting only the
deals in which the peek finds nothing. A bust then returns 0 and needs no node, and dividing by
the chance of such a deal, once at the end, makes the peek exact.
"""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import VALUES, Floats, Ints, RankCounts, by_value, card_count, value_of
from bot.odds.dealer import dealer_of
from bot.odds.lattice import CHILDREN, COUNTS, NO_NODE, node_of
from bot.odds.tree import Layer, Tree, tree_of

BARRED = -np.inf


@dataclass(frozen=True)
class Solution:
    """The return of each move at each node of a tree, or BARRED, with best play afterwards."""

    tree: Tree
    payouts: Floats  # [score, ending]
    play_chance: Floats
    stand: Floats
    hit: Floats
    double: Floats  # Less the second stake.
    doubled_stand: Floats
    doubled_hit: Floats


class Solver:
    """What the dealer shows, and a shoe that still holds the cards of the hand being played."""

    def __init__(self, rules: Rules, shown: tuple[Card, ...], ranks: RankCounts) -> None:
        self.rules = rules
        self.ranks = ranks
        self.shoe = by_value(ranks)
        self.dealer = dealer_of(rules, tuple(map(value_of, shown)))
        self._endings = np.zeros((NO_NODE, len(self.dealer.is_bust)))
        self._known = np.zeros(NO_NODE, dtype=np.bool_)

    def solve(self, first: Hand, *, can_pay_double: bool = True) -> Solution:
        tree = tree_of(self.rules, first)
        hands = np.arange(tree.size)
        for card in first.cards:
            hands = CHILDREN[hands, value_of(card)]
        left = self.shoe - COUNTS.take(hands, axis=0)
        possible = np.ones(tree.size, dtype=np.bool_)
        overdrawn_hands = np.flatnonzero(left < 0) // len(VALUES)  # Faster than `any` by rows.
        possible[overdrawn_hands] = False
        left[~possible] = 0
        draw = left / np.maximum(card_count(left), 1)[:, None]
        play_chance = self.dealer.play_chance(left)

        self._learn_endings(hands[possible & (tree.plain.may_stand | tree.doubled.may_stand)])
        payouts = np.array([self.dealer.returns(score) for score in tree.scores])
        by_score = self._endings.take(hands, axis=0) @ payouts.T

        def standing(layer: Layer) -> Floats:
            gains: Floats = by_score[np.arange(tree.size), layer.score]
            return np.where(layer.may_stand, gains, BARRED)

        doubled_stand = standing(tree.doubled)
        doubled_hit, doubled_best = _work_back(tree, tree.doubled, draw, doubled_stand)
        double = np.full(tree.size, BARRED)
        if can_pay_double:
            nodes = np.flatnonzero(tree.plain.may_double)
            one_card = np.vecdot(draw[nodes], doubled_best[CHILDREN[nodes]])
            double[nodes] = 2 * one_card - play_chance[nodes]
        stand = standing(tree.plain)
        hit, _ = _work_back(tree, tree.plain, draw, np.maximum(stand, double))
        return Solution(tree, payouts, play_chance, stand, hit, double, doubled_stand, doubled_hit)

    def gains(
        self, solution: Solution, node: int, hand: Hand, moves: tuple[Move, ...]
    ) -> dict[Move, float]:
        """The expected gain per chip of `moves`, splitting aside, for the hand at `node`."""
        returns = {
            Move.STAND: solution.stand[node],
            Move.HIT: solution.hit[node],
            Move.DOUBLE: solution.double[node],
        }
        if Move.SURRENDER in moves:
            given_up = replace(hand, surrendered=True)
            paid = self.dealer.returns(variant_of(self.rules).score(self.rules, given_up))
            returns[Move.SURRENDER] = self.endings(hand) @ paid
        play_chance = solution.play_chance[node]
        return {move: float(returns[move] / play_chance - 1) for move in returns if move in moves}

    def endings(self, hand: Hand) -> Floats:
        """The chance of each of the dealer's endings if the hand stands."""
        node = node_of(hand.cards)
        if not self._known[node]:
            self._learn_endings(np.array([node]))
        chances: Floats = self._endings[node]
        return chances

    def _learn_endings(self, hands: Ints) -> None:
        # Nearly all of the time goes here, and split hands ask again for the same cards.
        new = hands[~self._known[hands]]
        if len(new):
            self._endings[new] = self.dealer.chances(self.shoe - COUNTS[new])
            self._known[new] = True


def _work_back(tree: Tree, layer: Layer, draw: Floats, otherwise: Floats) -> tuple[Floats, Floats]:
    """The return of hitting and of the best move, given that of the best move but hitting."""
    best = np.zeros(NO_NODE + 1)  # Every node past the tree is a bust.
    best[: tree.size] = np.where(layer.may_stand | layer.may_hit, otherwise, 0)
    hit = np.where(layer.may_hit, 0, BARRED)
    if layer.may_hit.any():
        for level in reversed(tree.levels):
            hit[level] += np.vecdot(draw[level], best[CHILDREN[level]])
            np.maximum(best[level], hit[level], out=best[level])
    return hit, best
