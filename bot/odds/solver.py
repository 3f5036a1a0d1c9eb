"""The best way to hit, stand, double and surrender, worked back from 21.

Hands are valued by their *return*: the chips that come back, stake included, counting only the
deals in which the peek finds nothing. A bust then returns 0 and needs no node, and dividing by
the chance of such a deal, once at the end, makes the peek exact. Stakes are in opening bets.
"""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from bot.game.cards import Card
from bot.game.hand import STAKING_MOVES, Hand, Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import VALUES, Counts, Floats, Ints, by_value, card_count, value_of
from bot.odds.dealer import dealer_of
from bot.odds.lattice import CHILDREN, COUNTS, NO_NODE, node_of
from bot.odds.tree import Layer, Tree, tree_of

BARRED = -np.inf
TIE = 1e-12  # Per chip. Gains that differ by less are equal but for rounding.
# Of equally good moves, the one that risks least is chosen.
_CAUTION = (Move.DECLINE, Move.STAND, Move.HIT, Move.SURRENDER, *STAKING_MOVES)


@dataclass(frozen=True)
class Returns:
    """The returns at each node of one layer, with best play afterwards.

    A move that is not allowed has the return `BARRED`.
    """

    stop: Floats  # The better of standing and surrendering.
    paid: Floats  # [node, ending]: what that choice comes back as.
    hit: Floats


@dataclass(frozen=True)
class Solution:
    """The returns of hitting, stopping and doubling at every node of one hand's tree."""

    tree: Tree
    play_chance: Floats
    plain: Returns
    double: Floats  # Less any second stake.
    doubled: tuple[Returns, ...]  # For each of the tree's doubles.

    def best_return(self, node: int) -> float:
        """The return of the best move at the node, given that the peek finds nothing."""
        best = max(self.plain.stop[node], self.plain.hit[node], self.double[node])
        return float(best / self.play_chance[node])


class Solver:
    """Solves hands against the dealer's face-up cards, from a shoe that still holds the hand.

    It goes by values alone. `bonuses` adds what suits are worth.
    """

    def __init__(self, rules: Rules, shown: tuple[Card, ...], counts: Counts) -> None:
        self.rules = rules
        self.counts = counts
        self.shoe = by_value(counts)
        self.dealer = dealer_of(rules, tuple(map(value_of, shown)))
        self._endings = np.zeros((NO_NODE, len(self.dealer.is_bust)))
        self._known = np.zeros(NO_NODE, dtype=np.bool_)

    def solve(self, first: Hand, *, can_pay_double: bool = True) -> Solution:
        """Work out the returns of `first`, and of every hand that it can draw to."""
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

        layers = (tree.plain, *(each.layer for each in tree.doubles))
        stops = np.any([layer.may_stand | layer.may_surrender for layer in layers], axis=0)
        self._learn_endings(hands[possible & stops])
        endings = self._endings.take(hands, axis=0)
        per_chip = np.array([self.dealer.returns(score) for score in tree.scores])

        double, doubled = np.full(tree.size, BARRED), []
        for nodes, layer in tree.doubles:
            stop, paid = _stopping(layer, endings, per_chip)
            hit, best = _work_back(tree, layer, draw, stop)
            doubled.append(Returns(stop, paid, hit))
            cost = layer.staked.stake - first.stake
            if can_pay_double or not cost:
                one_card = np.vecdot(draw[nodes], best[CHILDREN[nodes]])
                double[nodes] = one_card - cost * play_chance[nodes]
        stop, paid = _stopping(tree.plain, endings, per_chip)
        hit, _ = _work_back(tree, tree.plain, draw, np.maximum(stop, double))
        return Solution(tree, play_chance, Returns(stop, paid, hit), double, tuple(doubled))

    def gains(
        self, solution: Solution, node: int, hand: Hand, moves: tuple[Move, ...]
    ) -> dict[Move, float]:
        """The expected gain of `moves`, splitting aside, for the hand at `node`."""
        returns = {Move.HIT: solution.plain.hit[node], Move.DOUBLE: solution.double[node]}
        endings = self.endings(hand)
        for move in {Move.STAND, Move.SURRENDER}.intersection(moves):
            stopped = replace(hand, surrendered=move is Move.SURRENDER)
            per_chip = self.dealer.returns(variant_of(self.rules).score(self.rules, stopped))
            returns[move] = endings @ _at_stakes(hand, per_chip)
        play_chance = solution.play_chance[node]
        return {m: float(returns[m] / play_chance - hand.stake) for m in moves if m in returns}

    def endings(self, hand: Hand) -> Floats:
        """The chance of each of the dealer's endings if the hand stands."""
        node = node_of(hand.cards)
        if not self._known[node]:
            self._learn_endings(np.array([node]))
        chances: Floats = self._endings[node]
        return chances

    def _learn_endings(self, hands: Ints) -> None:
        # Much of the time goes here, and split hands ask again for the same cards.
        new = hands[~self._known[hands]]
        if len(new):
            self._endings[new] = self.dealer.chances(self.shoe - COUNTS[new])
            self._known[new] = True


def ranked(gains: dict[Move, float]) -> tuple[tuple[Move, float], ...]:
    """The moves with their gains, best first. Rounding never decides which is best."""
    highest = max(gains.values())
    levelled = {move: highest if highest - gain < TIE else gain for move, gain in gains.items()}
    return tuple(sorted(levelled.items(), key=lambda pair: (-pair[1], _CAUTION.index(pair[0]))))


def _at_stakes(hand: Hand, per_chip: Floats) -> Floats:
    """Scale returns per chip by the hand's bets. A free bet returns only its winnings."""
    own = hand.stake * per_chip
    return own + hand.free * np.maximum(per_chip - 1, 0) if hand.free else own


def _stopping(layer: Layer, endings: Floats, per_chip: Floats) -> tuple[Floats, Floats]:
    by_score = _at_stakes(layer.staked, per_chip)
    paid = by_score.take(layer.score, axis=0)
    stop = np.where(layer.may_stand, np.einsum("ne,ne->n", endings, paid), BARRED)
    if layer.may_surrender.any():
        refund = by_score.take(layer.surrendered_score, axis=0)
        giving_up = np.einsum("ne,ne->n", endings, refund)
        better = layer.may_surrender & (giving_up > stop)
        stop[better], paid[better] = giving_up[better], refund[better]
    return stop, paid


def _work_back(tree: Tree, layer: Layer, draw: Floats, otherwise: Floats) -> tuple[Floats, Floats]:
    """The returns of hitting and of the best move, given `otherwise`, the best without hitting."""
    best = np.zeros(NO_NODE + 1)  # Every node past the tree is a bust.
    best[: tree.size] = np.where(layer.may_stand | layer.may_hit, otherwise, 0)
    hit = np.where(layer.may_hit, 0, BARRED)
    if layer.may_hit.any():
        for level in reversed(tree.levels):
            hit[level] += np.einsum("nv,nv->n", draw[level], best.take(CHILDREN[level]))
            np.maximum(best[level], hit[level], out=best[level])
    return hit, best
