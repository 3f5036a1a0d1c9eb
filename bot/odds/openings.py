"""Every hand that a fresh shoe can deal against what the dealer shows, with its moves priced."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from bot.game.cards import RANKS, Card
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.odds.counts import TWENTY_ONE, VALUES, full_shoe, hard_total, value_of, without
from bot.odds.lattice import node_of
from bot.odds.rules import opening_moves
from bot.odds.solver import Solver
from bot.odds.splits import count_partners, split_gain


class Opening(NamedTuple):
    hand: Hand
    chance: float  # Of being dealt these cards.
    play_chance: float  # That the peek then finds nothing.
    gains: dict[Move, float]  # If it finds nothing. A closed hand has only standing.
    closed: bool


def shown_cards(rules: Rules) -> dict[tuple[Card, ...], float]:
    """Each choice of the dealer's face-up cards that is worth telling apart, and its chance."""
    shoe = full_shoe(rules)
    examples: dict[Hashable, tuple[Card, ...]] = {}
    chances: dict[tuple[Card, ...], float] = defaultdict(float)
    showing = variant_of(rules).dealer_cards_shown
    for shown in combinations_with_replacement(range(len(RANKS)), showing):
        if chance := _deal_chance(shown, shoe):
            # Ten-value ranks differ only in the pairs that they leave in the shoe.
            tens_left = sorted(without(shoe, shown)[VALUES[-1] :])
            likeness = (*map(value_of, shown), *tens_left)
            chances[examples.setdefault(likeness, shown)] += chance
    return chances


class Openings:
    def __init__(self, rules: Rules, shown: tuple[Card, ...]) -> None:
        self._shown = shown
        self.solver = Solver(rules, shown, without(full_shoe(rules), shown))
        self._solution = self.solver.solve(Hand(()))
        self._splits: dict[tuple[int, int], float] = {}

    def of_size(self, size: int) -> Iterator[Opening]:
        for cards, chance in self._deals(size):
            hand, node = Hand(cards), node_of(cards)
            if not (play_chance := float(self._solution.play_chance[node])):
                yield Opening(hand, chance, 0, {}, closed=True)
                continue
            moves = opening_moves(self.solver.rules, cards, self._shown)
            gains = self.solver.gains(self._solution, node, hand, moves or (Move.STAND,))
            if Move.SPLIT in moves:
                gains[Move.SPLIT] = self._split_gain(cards)
            yield Opening(hand, chance, play_chance, gains, closed=not moves)

    def _deals(self, size: int) -> Iterator[tuple[tuple[Card, ...], float]]:
        for values in combinations_with_replacement(VALUES, size):
            if hard_total(values) > TWENTY_ONE:
                continue
            if size == 2 and values[0] == values[1]:
                # Only here do ranks matter: unlike tens may be no pair.
                alike = [card for card in range(len(RANKS)) if value_of(card) == values[0]]
                for pair in combinations_with_replacement(alike, 2):
                    if chance := _deal_chance(pair, self.solver.ranks):
                        yield pair, chance
            elif chance := _deal_chance(values, tuple(self.solver.shoe.tolist())):
                yield values, chance

    def _split_gain(self, pair: tuple[Card, ...]) -> float:
        key = value_of(pair[0]), count_partners(self.solver, pair, hands=2)
        if key not in self._splits:
            self._splits[key] = split_gain(self.solver, pair)
        return self._splits[key]


def _deal_chance(cards: tuple[Card, ...], shoe: tuple[int, ...]) -> float:
    hands = prod(comb(shoe[card], cards.count(card)) for card in set(cards))
    return hands / comb(sum(shoe), len(cards))
