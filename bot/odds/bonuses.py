"""What a variant's bonuses for three particular cards add, suits and all.

Suits change nothing but these, so the rest is solved by values. Given the values that are drawn,
each card's suit is a fair draw from the cards of its value that are left.
"""

from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np

from bot.game.cards import Card
from bot.game.hand import Hand
from bot.game.rules import Rules
from bot.game.variants import Variant, variant_of
from bot.odds.counts import (
    ONE_OF,
    Counts,
    Floats,
    Ints,
    card_count,
    order_chance,
    suited_cards,
    value_of,
)
from bot.odds.solver import Solver


class Detours(NamedTuple):
    """What a split hand gains and loses by hitting for a bonus, against its usual play.

    Each array is indexed first by the hand's second card.
    """

    shortfall: Floats  # [card]: what it gives up, as the hand alone sees it.
    gain: Floats  # [card, shoe]: what it gains, times the chance of that card's value.
    reach: Floats  # [card, card, shoe]: the chance of that value and then a third, past the peek.


class Bonuses:
    """Prices the three-card bonuses for one shoe, which still holds the hand's cards.

    In its arrays, an axis of cards runs over `cards`.
    """

    def __init__(self, solver: Solver, counts: Counts) -> None:
        self._solver = solver
        self.cards = suited_cards(solver.rules)
        self.values: Ints = np.array([value_of(card) for card in self.cards], dtype=np.intp)
        self._counts: Ints = np.array([counts[card] for card in self.cards], dtype=np.intp)
        self._paid = _paid_on_top(variant_of(solver.rules), self.cards)
        self._itself = np.eye(len(self.cards))
        self._same_value = (self.values[:, None] == self.values).astype(float)

    def on_hitting(self, hand: Hand) -> float:
        """What the bonuses add to the return of a hit."""
        if not may_get_bonus(self._solver.rules, hand):
            return 0
        first, second = map(self.cards.index, hand.cards)
        return (hand.stake + hand.free) * float(self._prospects[first, second])

    def reach(self, shoes: Ints) -> Floats:
        """[card, card, shoe]: the chance of drawing those two values, and passing the peek."""
        drawn = (ONE_OF[self.values, None] + ONE_OF[self.values])[:, :, None]
        past_the_peek = self._solver.dealer.play_chance(np.maximum(shoes - drawn, 0))
        return order_chance(shoes, drawn) * past_the_peek

    def after_splitting(self, pair: tuple[Card, ...], stake: int, detours: Detours) -> Floats:
        """[hand, second card, shoe]: what the bonuses add to each half, and to a resplit hand."""
        halves = [self.cards.index(card) for card in pair]
        left = self._counts - self._itself[halves].sum(axis=0)
        partners = np.flatnonzero(self._same_value[halves[0]])
        firsts = [*halves, *partners]
        pools = np.vstack([left, left, left - self._itself[partners]])
        second, third = self._shares(pools), self._shares(pools[:, None] - self._itself)
        hits = stake * self._prospects[firsts] > detours.shortfall
        bonus = np.einsum("abc,bcs->abs", third * self._paid[firsts], detours.reach)
        added = (second * hits)[..., None] * (detours.gain + stake * bonus)
        resplit = np.einsum("a,abs->bs", self._shares(left)[partners], added[2:])
        return np.stack([added[0], added[1], resplit])

    @cached_property
    def _prospects(self) -> Floats:
        """[first, second]: the expected bonus per chip from drawing one more card."""
        one, shoe = ONE_OF[self.values], self._solver.shoe
        after = np.maximum(shoe - one[:, None, None] - one[:, None] - one, 0)
        left = np.maximum(self._counts - self._itself[:, None] - self._itself, 0)
        chance = left * self._solver.dealer.play_chance(after) / (card_count(shoe) - 2)
        prospects: Floats = np.vecdot(chance, self._paid)
        return prospects

    def _shares(self, counts: Floats) -> Floats:
        """Each card's share of all the cards that have its value."""
        counts = np.maximum(counts, 0)
        shares: Floats = counts / np.maximum(counts @ self._same_value, 1)
        return shares


def may_get_bonus(rules: Rules, hand: Hand) -> bool:
    """Whether one more card could give this hand of stand-ins a bonus."""
    if hand.doubled or len(hand.cards) != 2:
        return False
    return set(hand.cards).issubset(suited_cards(rules))


@cache
def _paid_on_top(variant: Variant, cards: tuple[Card, ...]) -> Floats:
    paid = np.zeros((len(cards),) * 3)
    for three, ratio in variant.bonuses.items():
        for order in permutations(map(cards.index, three)):
            paid[order] = ratio
    return paid
