"""The value of splitting a pair, resplits included.

Each split hand is played as the solver would play it alone. Under a fixed strategy the other
hands' cards are as good as unseen, except for what they say about the pair's own rank. So the
whole resplit tree is a weighted sum of one-hand values with further pair cards removed.
"""

from typing import NamedTuple

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.variants import variant_of
from bot.odds.bonuses import Bonuses
from bot.odds.counts import ONE_OF, Floats, suited_cards, value_of, without
from bot.odds.lattice import node_of
from bot.odds.solver import Solution, Solver
from bot.odds.split_hand import SplitHand

_FIRST, _SECOND, _FROM_A_RESPLIT = range(3)
# In bets, times the cards in the shoe. The cards that a resplit removes change its value a little,
# and more in a smaller shoe. In random part-used shoes, they never made up a fifth of this.
_CLEAR_SHORTFALL = 20


class Split:
    """Prices the split of any pair with the given pair's values and bets.

    The seat has `hands` hands, and can pay `spare_stakes` more bets, or any number if that is None.
    """

    def __init__(
        self, solver: Solver, pair: Hand, hands: int = 1, spare_stakes: int | None = None
    ) -> None:
        rules, value = solver.rules, value_of(pair.cards[0])
        free = variant_of(rules).is_free(rules, pair, Move.SPLIT)
        most_hands, can_pay_double = rules.max_hands, True
        if spare_stakes is not None:
            most_hands = most_hands if free else min(most_hands, hands + spare_stakes)
            can_pay_double = spare_stakes > (0 if free else 1)
        self._resplits = most_hands - hands - 1

        kept, new = Hand((value, value), pair.stake, free=pair.free).halves(1, free=free)
        halves = dict.fromkeys((kept, new))  # They are the same unless one has a free bet.
        solutions = {half: solver.solve(half, can_pay_double=can_pay_double) for half in halves}
        if self._resplits and not _resplit_may_pay(solver, solutions, new):
            self._resplits = 0
        partners = count_partners(solver, pair.cards, hands + 1) if self._resplits else 0

        # Row n is the shoe less the pair and n partners. Each resplit brings at most two into play.
        removed = np.arange(min(partners, 2 * self._resplits) + 1)
        shoes = solver.shoe - np.outer(removed + 2, ONE_OF[value])
        self._partner_chance = ((partners - removed) / shoes.sum(axis=1)).tolist()
        self._partner_share = (partners - removed) / np.maximum(shoes[:, value], 1)
        self._play_chance = float(solver.dealer.play_chance(shoes[0]))

        played = {half: SplitHand(solver, half, solutions[half], shoes) for half in halves}
        self._kept, self._new = played[kept], played[new]

    def gain(self, pair: tuple[Card, ...], bonuses: Bonuses) -> float:
        """The expected gain of splitting, in opening bets, with the best limit on resplits."""
        of_kept = self._kept.gains(pair, bonuses)
        of_new = of_kept if self._new is self._kept else self._new.gains(pair, bonuses)
        gains: Floats = np.vstack([of_kept[:_SECOND], of_new[_SECOND:]])
        any_card, on_partner = gains[:, 0].tolist(), (gains[:, 1] * self._partner_share).tolist()

        halves, resplits = (_FIRST, _SECOND), range(self._resplits + 1)
        hands = _Hands(any_card, on_partner, self._partner_chance)
        return max(hands.gain(halves, limit, 0) for limit in resplits) / self._play_chance


class _Hands(NamedTuple):
    """The gains of single split hands, by how many partners have left the shoe.

    A *partner* is a card that would let a hand split again.
    """

    any_card: list[list[float]]  # [hand]: its gain in all deals.
    on_partner: list[list[float]]  # [hand]: its gain in the deals that give it a partner.
    partner_chance: list[float]

    def gain(self, waiting: tuple[int, ...], resplits_left: int, gone: int) -> float:
        """The total gain of the `waiting` one-card hands, if they resplit whenever they can."""
        if not (waiting and resplits_left and self.partner_chance[gone]):
            return sum([self.any_card[hand][gone] for hand in waiting])
        hand, rest = waiting[0], waiting[1:]
        # The next card is no partner in every deal but those in which it is one.
        no_partner = self.any_card[hand][gone] - self.on_partner[hand][gone]
        kept = no_partner + self.gain(rest, resplits_left, gone)
        resplit = self.gain((hand, _FROM_A_RESPLIT, *rest), resplits_left - 1, gone + 1)
        not_kept = self.gain(rest, resplits_left, gone + 1)
        return kept + self.partner_chance[gone] * (resplit - not_kept)


def _resplit_may_pay(solver: Solver, solutions: dict[Hand, Solution], new: Hand) -> bool:
    """Whether splitting again comes close enough to playing the pair that it must be priced.

    Pricing resplits is most of a split's work, and they add nothing to a pair that plays better.
    """
    (value,) = new.cards
    if value in suited_cards(solver.rules):  # The solutions leave out the bonuses.
        return True

    def gain(half: Hand, node: int) -> float:
        return solutions[half].best_return(node) - half.stake

    alone, paired = node_of(()), node_of((value,))
    shortfall = min(gain(half, paired) - gain(half, alone) - gain(new, alone) for half in solutions)
    return bool(shortfall * solver.shoe.sum() < _CLEAR_SHORTFALL)


def count_partners(solver: Solver, pair: tuple[Card, ...], hands: int) -> int:
    """How many cards are left that would let one half of the pair split again."""
    rules, card = solver.rules, pair[0]
    return sum(
        count
        for other, count in enumerate(without(solver.counts, pair))
        if value_of(other) == value_of(card)
        and variant_of(rules).why_not_split(rules, Hand((card, other), split=True), hands) is None
    )
