"""The value of splitting a pair, resplits included.

Each split hand is played as the solver would play it alone. Under a fixed strategy the other
hands' cards are as good as unseen, except for what they say about the pair's own rank. So the
whole resplit tree is a weighted sum of one-hand values with further pair cards removed.
"""

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand
from bot.game.variants import variant_of
from bot.odds.counts import VALUES, Flags, Floats, Ints, order_chance, value_of, without
from bot.odds.lattice import CHILDREN, COUNTS, NO_NODE, PARENTS, node_of
from bot.odds.solver import Solution, Solver

# Multiplying by ones is NumPy's fastest sum over a short axis.
_EACH_VALUE, _BOTH_STARTS = np.ones(len(VALUES)), np.ones(2)


def split_gain(
    solver: Solver, pair: tuple[Card, ...], hands: int = 1, spare_stakes: int | None = None
) -> float:
    """The gain per chip of splitting, for a seat of `hands` hands that can pay `spare_stakes`."""
    most_hands = solver.rules.max_hands
    if spare_stakes is not None:
        most_hands = min(most_hands, hands + spare_stakes)
    resplits = most_hands - hands - 1
    partners = count_partners(solver, pair, hands + 1) if resplits else 0

    value = value_of(pair[0])
    half = Hand((value,), split=True)
    solution = solver.solve(half, can_pay_double=spare_stakes is None or spare_stakes > 1)

    # Row n is the shoe without the pair and n partners. Each resplit brings at most two into play.
    removed = np.arange(min(partners, 2 * resplits) + 1)
    shoes = solver.shoe - np.outer(removed + 2, COUNTS[node_of(half.cards)])
    any_card, same_value = _one_hand_gains(solver, solution, value, shoes)
    partner_chance = ((partners - removed) / shoes.sum(axis=1)).tolist()
    on_partner = (same_value * (partners - removed) / np.maximum(shoes[:, value], 1)).tolist()

    def gain(waiting: int, resplits_left: int, gone: int) -> float:
        """Of `waiting` one-card hands that resplit whenever they can."""
        if not (waiting and resplits_left and partner_chance[gone]):
            return waiting * float(any_card[gone])
        # The next card is no partner in every deal but those in which it is one.
        kept = any_card[gone] - on_partner[gone] + gain(waiting - 1, resplits_left, gone)
        resplit = gain(waiting + 1, resplits_left - 1, gone + 1)
        not_kept = gain(waiting - 1, resplits_left, gone + 1)
        return float(kept + partner_chance[gone] * (resplit - not_kept))

    best = max(gain(2, limit, 0) for limit in range(resplits + 1))
    return best / float(solver.dealer.play_chance(shoes[0]))


def count_partners(solver: Solver, pair: tuple[Card, ...], hands: int) -> int:
    """The cards left that would let one half of the pair split again."""
    rules, card = solver.rules, pair[0]
    return sum(
        count
        for other, count in enumerate(without(solver.ranks, pair))
        if variant_of(rules).why_not_split(rules, Hand((card, other), split=True), hands) is None
    )


def _one_hand_gains(solver: Solver, solution: Solution, value: int, shoes: Ints) -> Floats:
    """[start, shoe]: one hand's gain in all deals, and in those that give it `value` again."""
    stakes, stands, doubled_stands = _count_orders(solution, node_of((value,)))
    nodes = np.flatnonzero((stakes + stands + doubled_stands) @ _BOTH_STARTS)
    chance = order_chance(shoes[:, None], COUNTS[nodes])
    which_shoe, which_node = np.nonzero(chance)
    nodes, chance = nodes[which_node], chance[which_shoe, which_node]
    left = shoes[which_shoe] - COUNTS[nodes]

    endings = solver.dealer.chances(left)
    tree, payouts = solution.tree, solution.payouts
    gains = (
        stands[nodes].T * np.vecdot(endings, payouts[tree.plain.score[nodes]])
        + doubled_stands[nodes].T * 2 * np.vecdot(endings, payouts[tree.doubled.score[nodes]])
        - stakes[nodes].T * solver.dealer.play_chance(left)
    )
    return np.array([np.bincount(which_shoe, row * chance, len(shoes)) for row in gains])


def _count_orders(solution: Solution, pair_node: int) -> tuple[Floats, Floats, Floats]:
    """[node, start]: in how many orders best play puts up a stake, stands, or stands doubled.

    The two starts are the lone card and the pair that it may become.
    """
    size = solution.tree.size
    doubles = solution.double > np.maximum(solution.stand, solution.hit)
    hits = ~doubles & (solution.hit > solution.stand)
    doubled_hits = solution.doubled_hit > solution.doubled_stand

    starts = np.zeros((size, 2))
    starts[0, 0] = starts[pair_node, 1] = 1
    plain = _spread(solution, starts, hits)
    doubling = plain * doubles[:, None]
    after_doubling = np.zeros((NO_NODE + 1, 2))
    for node in np.flatnonzero(doubling @ _BOTH_STARTS):
        after_doubling[CHILDREN[node]] += doubling[node]
    doubled = _spread(solution, after_doubling[:size], doubled_hits)
    return starts + doubling, plain * ~(hits | doubles)[:, None], doubled * ~doubled_hits[:, None]


def _spread(solution: Solution, starts: Floats, hits: Flags) -> Floats:
    """[node, start]: the orders that lead from the starts to each node by hitting."""
    orders = starts.copy()
    if hits.any():
        onward = np.zeros((NO_NODE + 1, 2))
        for level in solution.tree.levels:
            orders[level] += _EACH_VALUE @ onward.take(PARENTS[level], axis=0)
            onward[level] = orders[level] * hits[level, None]
    return orders
