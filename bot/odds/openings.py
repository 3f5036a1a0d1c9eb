"""Every hand that a fresh shoe can deal against what the dealer shows, with its moves priced."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.game.cards import Card, Total
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import Sheet, column_of
from bot.game.variants import variant_of
from bot.odds.bonuses import Bonuses
from bot.odds.counts import (
    ONE_OF,
    VALUES,
    Counts,
    full_shoe,
    order_chance,
    suited_cards,
    value_of,
    without,
)
from bot.odds.lattice import COUNTS, SHAPE_CARDS, SHAPES, SIZES, cards_of, node_of
from bot.odds.rules import legal_moves
from bot.odds.solver import Solution, Solver
from bot.odds.splits import Split, count_partners

Cards = tuple[Card, ...]
# The chances of the dealer's face-up cards, for some that differ only in their suits.
Showing = dict[Cards, float]
_UNDEALT = Hand((), stake=1)


class Opening(NamedTuple):
    """One hand against the dealer's face-up cards, with its chance and its moves' gains."""

    hand: Hand
    shown: Cards
    chance: float  # The chance that the player and the dealer are dealt these cards.
    play_chance: float  # The chance that the peek then finds nothing.
    gains: dict[Move, float]  # Given that the peek finds nothing. A closed hand can only stand.
    closed: bool


def showings(rules: Rules, shoe: Counts | None = None) -> list[Showing]:
    """The dealer's possible face-up cards, in groups that share a solve, sorted by column.

    The cards come from a full shoe unless another is given.
    """
    shoe, suited = shoe or full_shoe(rules), suited_cards(rules)
    tens = [card for card in range(len(shoe)) if value_of(card) == VALUES[-1]]
    examples: dict[Hashable, Cards] = {}
    groups: dict[Hashable, Showing] = defaultdict(lambda: defaultdict(float))
    showing = variant_of(rules).dealer_cards_shown
    for shown in combinations_with_replacement(range(len(shoe)), showing):
        if chance := _deal_chance(shown, shoe):
            # Ten-value ranks differ only in the pairs that they leave in the shoe.
            left = without(shoe, shown)
            likeness = (*sorted(map(value_of, shown)), *sorted(left[ten] for ten in tens))
            suits = tuple(card for card in shown if card in suited)
            groups[likeness][examples.setdefault((likeness, suits), shown)] += chance
    return sorted(groups.values(), key=column_for)


def column_for(showing: Showing) -> tuple[Sheet, int]:
    """The chart's sheet and column for these face-up cards."""
    return column_of(next(iter(showing)), 2)


class Openings:
    """Lists and prices the hands that can face one `Showing` of the dealer's cards."""

    def __init__(self, rules: Rules, chances: Showing, shoe: Counts | None = None) -> None:
        self.shown, self.chance = next(iter(chances)), sum(chances.values())
        self._chances, self._rules = chances, rules
        self._left = {shown: without(shoe or full_shoe(rules), shown) for shown in chances}
        self.solver = Solver(rules, self.shown, self._left[self.shown])
        self._bonuses = {shown: Bonuses(self.solver, left) for shown, left in self._left.items()}
        self.solution = self.solver.solve(_UNDEALT)
        self._splits: dict[tuple[int, int, bool], Split] = {}

    def dealt(self, *, with_splits: bool = True) -> Iterator[Opening]:
        """The hands of two cards. Splits take most of the time, so their gains can be left out."""
        for cards, shown, chance in self._deals():
            hand, node = replace(_UNDEALT, cards=cards), node_of(cards)
            if not (play_chance := float(self.solution.play_chance[node])):
                yield Opening(hand, shown, chance, 0, {}, closed=True)
                continue
            moves = legal_moves(self._rules, hand, shown)
            gains = self.solver.gains(self.solution, node, hand, moves or (Move.STAND,))
            if Move.HIT in moves:
                gains[Move.HIT] += self._bonuses[shown].on_hitting(hand) / play_chance
            if Move.SPLIT in moves and with_splits:
                gains[Move.SPLIT] = self.split_gain(hand, shown)
            yield Opening(hand, shown, chance, play_chance, gains, closed=not moves)

    def split_gain(self, pair: Hand, shown: Cards, *, resplit: bool = True) -> float:
        """The expected gain of splitting one of the pairs that are `dealt`."""
        key = value_of(pair.cards[0]), count_partners(self.solver, pair.cards, hands=2), resplit
        if key not in self._splits:
            # A seat that is one hand short of the limit cannot split a second time.
            hands = 1 if resplit else self._rules.max_hands - 1
            self._splits[key] = Split(self.solver, pair, hands)
        return self._splits[key].gain(pair.cards, self._bonuses[shown])

    def share_of_game(self, dealt: Opening) -> float:
        """What a hand of two cards, played at its best, adds to the game's value."""
        gain = dealt.play_chance * max(dealt.gains.values(), default=0)
        if dealt.play_chance < 1:
            gain += (1 - dealt.play_chance) * self.solver.dealer.gain_against_natural(dealt.hand)
        return dealt.chance * gain

    def longer(self, size: int, but: Container[Total] = ()) -> list[Opening]:
        """The open hands of `size` cards, except those whose total is in `but`."""
        return self._drawn(self.solution, _UNDEALT, size, self.chance, but)

    def doubled(self) -> list[Opening]:
        """The open hands of three cards that have doubled, where they cannot draw again."""
        return [
            opening
            for _, layer in self.solution.tree.doubles
            if not layer.may_hit.any()
            for opening in self._drawn(self.solution, layer.staked, 3, self.chance, ())
        ]

    def free_hands(self, size: int, but: Container[Total] = ()) -> list[Opening]:
        """The open hands that free splits lead to, once they can split no more."""
        rules, found = self._rules, []
        for value in VALUES:
            pair = replace(_UNDEALT, cards=(value, value))
            splits = Move.SPLIT in legal_moves(rules, pair, self.shown)
            chance = self.chance * _deal_chance(pair.cards, self.solver.shoe.tolist())
            if chance and splits and variant_of(rules).is_free(rules, pair, Move.SPLIT):
                _, half = pair.halves(1, free=True)
                found += self._drawn(self.solver.solve(half), half, size - 1, chance, but)
        return found

    def _drawn(
        self, solution: Solution, first: Hand, cards: int, chance: float, but: Container[Total]
    ) -> list[Opening]:
        """The open hands made by adding `cards` cards to `first`, weighted as if simply dealt."""
        plain, hands = solution.tree.plain, self._rules.max_hands if first.split else 1
        nodes = np.flatnonzero(
            (SIZES[: solution.tree.size] == cards)
            & (plain.may_stand | plain.may_hit)
            & (solution.play_chance > 0)
        )
        shoe = self.solver.shoe - ONE_OF[list(first.cards)].sum(axis=0)
        by_shape: dict[int, tuple[Move, ...]] = {}
        found = []
        chances = order_chance(shoe, COUNTS[nodes])
        for node, one_order in zip(nodes.tolist(), chances.tolist(), strict=True):
            if (shape := SHAPES[node]) not in by_shape:
                example = replace(first, cards=first.cards + SHAPE_CARDS[shape])
                moves = legal_moves(self._rules, example, self.shown, hands)
                by_shape[shape] = () if example.total in but else moves
            if one_order and (moves := by_shape[shape]):
                hand = replace(first, cards=first.cards + cards_of(node))
                orders = factorial(cards) / prod(map(factorial, COUNTS[node].tolist()))
                gains = self.solver.gains(solution, node, hand, moves)
                dealt, play_chance = chance * orders * one_order, float(solution.play_chance[node])
                found.append(Opening(hand, self.shown, dealt, play_chance, gains, closed=False))
        return found

    def _deals(self) -> Iterator[tuple[Cards, Cards, float]]:
        suited, by_value = suited_cards(self._rules), self.solver.shoe.tolist()
        for values in combinations_with_replacement(VALUES, 2):
            if set(values).issubset(suited):
                showing = self._chances
            elif values[0] == values[1]:  # Unlike tens may be no pair.
                showing = {self.shown: self.chance}
            else:
                if chance := _deal_chance(values, by_value):
                    yield values, self.shown, self.chance * chance
                continue
            alike = [card for card in range(len(self.solver.counts)) if value_of(card) in values]
            for cards in combinations_with_replacement(sorted(alike, key=value_of), 2):
                if tuple(map(value_of, cards)) == values:
                    for shown, shown_chance in showing.items():
                        if chance := _deal_chance(cards, self._left[shown]):
                            yield cards, shown, shown_chance * chance


def _deal_chance(cards: Cards, shoe: Sequence[int]) -> float:
    hands = prod(comb(shoe[card], cards.count(card)) for card in set(cards))
    return hands / comb(sum(shoe), len(cards))
