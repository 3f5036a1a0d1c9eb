"""One hand of a split, played by one strategy from each of several shoes.

Counting the orders in which that strategy reaches each node leaves a sum over the nodes where it
stops, which holds for any shoe. A *start* is a weighting of the nodes that play begins from.
"""

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand
from bot.odds.bonuses import Bonuses, Detours
from bot.odds.counts import (
    PLACES,
    Flags,
    Floats,
    Ints,
    order_chance,
    suited_cards,
    value_of,
)
from bot.odds.lattice import CHILDREN, COUNTS, NO_NODE, PARENTS
from bot.odds.solver import TIE, Solution, Solver

_WITH = CHILDREN[0]  # [value]: the node of the hand with that second card.


class SplitHand:
    """The expected gain of one half of a split pair, from each of several shoes."""

    def __init__(self, solver: Solver, half: Hand, solution: Solution, shoes: Ints) -> None:
        self._solver, self._half, self._solution, self._shoes = solver, half, solution, shoes
        (self._value,) = half.cards
        suited = sorted({value_of(card) for card in suited_cards(solver.rules)})
        self._seconds = suited if self._value in suited else []
        self._detours: Detours | None = None

        # The lone card; the pair that it may become; and each hit that a bonus may call for, in
        # place of the usual play.
        starts = np.zeros((NO_NODE + 1, 2 + len(self._seconds)))
        starts[0, 0] = starts[_WITH[self._value], 1] = 1
        first_stakes = starts * half.stake
        for start, second in enumerate(self._seconds, 2):
            starts[CHILDREN[_WITH[second]], start], starts[_WITH[second], start] = 1, -1
        size = self._solution.tree.size
        self._gains = self._evaluate(starts[:size], first_stakes[:size])

    def gains(self, pair: tuple[Card, ...], bonuses: Bonuses) -> Floats:
        """[hand, start, shoe]: its gain in all deals, and in those that pair it again.

        The hands are the pair's halves and one from a resplit, which differ only in their suits.
        """
        gains = np.broadcast_to(self._gains[:2], (3, 2, len(self._shoes)))
        if not self._seconds:
            return gains
        self._detours = self._detours or self._find_detours(bonuses)
        added = bonuses.after_splitting(pair, self._half.stake + self._half.free, self._detours)
        counts_towards = np.array([bonuses.values >= 0, bonuses.values == self._value], dtype=float)
        with_bonuses: Floats = gains + counts_towards @ added
        return with_bonuses

    def _find_detours(self, bonuses: Bonuses) -> Detours:
        solution, nodes = self._solution, _WITH[bonuses.values]
        otherwise = np.maximum(solution.plain.stop, solution.double)[nodes]
        starts = 2 + np.searchsorted(self._seconds, bonuses.values)
        return Detours(
            otherwise - solution.plain.hit[nodes], self._gains[starts], bonuses.reach(self._shoes)
        )

    def _evaluate(self, starts: Floats, stakes: Floats) -> Floats:
        """[start, shoe]: the gain. `stakes` is [node, start], as is each count of orders."""
        solution, tree = self._solution, self._solution.tree
        plain = solution.plain
        doubles = solution.double > np.maximum(plain.stop, plain.hit) + TIE
        hits = ~doubles & (plain.hit > plain.stop + TIE)
        orders = self._spread(starts, hits)
        stops = [(orders * ~(hits | doubles)[:, None], plain.paid)]
        for (nodes, layer), returns in zip(tree.doubles, solution.doubled, strict=True):
            nodes = nodes[doubles[nodes] & orders[nodes].any(axis=1)]
            stakes[nodes] += (layer.staked.stake - self._half.stake) * orders[nodes]
            after = np.zeros((NO_NODE + 1, starts.shape[1]))
            np.add.at(after, CHILDREN[nodes], orders[nodes, None])
            hits = returns.hit > returns.stop + TIE
            stops.append((self._spread(after[: tree.size], hits) * ~hits[:, None], returns.paid))

        weights = sum((np.abs(orders) for orders, _ in stops), np.abs(stakes))
        nodes = np.flatnonzero(weights @ np.ones(starts.shape[1]))
        drawn, dealer = COUNTS.take(nodes, axis=0), self._solver.dealer
        chance = order_chance(self._shoes[:, None], drawn)  # [shoe, node]
        left, which = self._cards_left(drawn)
        endings = dealer.chances(left).take(which, axis=0)  # [shoe, node, ending]
        gains: Floats = -(chance * dealer.play_chance(left)[which]) @ stakes[nodes]
        for orders, paid in stops:
            returned = np.einsum("sne,ne->sn", endings, paid.take(nodes, axis=0))
            gains += (chance * returned) @ orders.take(nodes, axis=0)
        return gains.T

    def _cards_left(self, drawn: Ints) -> tuple[Ints, Ints]:
        """The distinct shoes that the hands leave, and [shoe, hand]: which one each hand leaves.

        Each shoe has one partner fewer than the last. So a hand that holds a partner leaves the
        same cards as a hand without it does in the next shoe.
        """
        partners_gone = np.arange(len(self._shoes))[:, None]
        gone = drawn @ PLACES + partners_gone * PLACES[self._value]
        _, distinct, which = np.unique(gone, return_index=True, return_inverse=True)
        shoe, hand = np.divmod(distinct, len(drawn))
        left = self._shoes.take(shoe, axis=0) - drawn.take(hand, axis=0)
        return np.maximum(left, 0), which  # A hand that needs more than there is has no chance.

    def _spread(self, starts: Floats, hits: Flags) -> Floats:
        """The orders that lead from the starts to each node by hitting."""
        orders = starts.copy()
        if hits.any():
            onward = np.zeros((NO_NODE + 1, starts.shape[1]))
            for level in self._solution.tree.levels:
                orders[level] += onward.take(PARENTS[level].T, axis=0).sum(axis=0)
                onward[level] = orders[level] * hits[level, None]
        return orders
