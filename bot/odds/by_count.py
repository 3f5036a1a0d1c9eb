"""What each move gains against one upcard, as the Hi-Lo true count rises and falls.

The hands are priced in three shoes: one that is poor in high cards, a new one, and one that is rich
in them. A parabola through the three prices gives a move's gain at every count between.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from bot.game.cards import SUITS, points, suit, total
from bot.game.counting import fresh_count, running_count, tag
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import INSURANCE, Block, Spot, spot_of
from bot.game.variants import variant_of
from bot.game.wagers import INSURANCE_PAYS
from bot.odds.counts import (
    VALUES,
    Counts,
    Floats,
    Ints,
    card_count,
    full_shoe,
    stand_ins,
    value_of,
)
from bot.odds.lattice import CHILDREN, COUNTS, NO_NODE, SHAPE_CARDS, SHAPES, SIZES, node_of
from bot.odds.openings import Opening, Openings, showings
from bot.odds.rules import indices_fit_longer_hands

WIDEST_INDEX = 8  # How far from a new shoe's true count an index is looked for.
_STEP = 0.05  # Of a true count.
# Of a bet. No count in range overturns a decision to split, or not to, that is this clear.
_CLEAR_SPLIT = 0.3
_TAGS: Ints = np.array([tag(value) for value in VALUES])


class Curves(NamedTuple):
    """Some hands of one spot. Each array has a figure for each of the `true_counts`."""

    chance: Floats  # That a round comes to one of these hands.
    gains: dict[Move, Floats]  # Per chip bet.
    in_a_new_shoe: dict[Move, float]  # The gains that basic strategy goes by.


class Column(NamedTuple):
    """Every decision against one upcard."""

    dealt: dict[Spot, Curves]  # The first two cards.
    drawn: dict[Spot, Curves]  # The longer hands that hitting leads to.


class _Average:
    """The weighted average of some hands' gains, and of the true counts that they leave."""

    def __init__(self) -> None:
        self.chance = 0.0
        self._true_count = 0.0
        self._gains: defaultdict[Move, float] = defaultdict(float)

    def add(self, chance: float, true_count: float, gains: dict[Move, float]) -> None:
        self.chance += chance
        self._true_count += chance * true_count
        for move, gain in gains.items():
            self._gains[move] += chance * gain

    @property
    def true_count(self) -> float:
        return self._true_count / self.chance

    @property
    def gains(self) -> dict[Move, float]:
        return {move: gain / self.chance for move, gain in self._gains.items()}


def true_counts(rules: Rules) -> Floats:
    """The true counts at which the curves are given, in ascending order."""
    reach = WIDEST_INDEX + 0.5  # Anything nearer rounds to an index in range.
    return fresh_count(rules) + np.arange(-reach + _STEP / 2, reach, _STEP)


def columns(rules: Rules) -> Iterator[Column]:
    """Price the decisions against each upcard in turn."""
    shoes = [_shifted_shoe(rules, direction) for direction in (0, -1, 1)]
    for each_shoes_showing in zip(*(showings(rules, shoe) for shoe in shoes), strict=True):
        # No solver is held across the yield, where the worker may pause.
        yield _column(rules, list(map(partial(Openings, rules), each_shoes_showing, shoes)))


def _shifted_shoe(rules: Rules, direction: int) -> Counts:
    """A full shoe in which every other deck has swapped one suit's low cards for its high ones.

    That raises the true count by about 5, or by 10 if there is only one deck. A `direction` of -1
    swaps the other way, and 0 swaps nothing.
    """
    shoe = list(full_shoe(rules))
    for deck in range((rules.decks + 1) // 2):
        one_suit = [card for card in variant_of(rules).deck if suit(card) == deck % len(SUITS)]
        for card in stand_ins(rules, one_suit):
            shoe[card] -= direction * tag(card)
    return tuple(shoe)


def _column(rules: Rules, by_shoe: list[Openings]) -> Column:
    """The curves against one upcard. The new shoe comes first in `by_shoe`."""
    hands = [[h for h in each.dealt(with_splits=False) if not h.closed] for each in by_shoe]
    usually_split = set()
    for value in VALUES:
        pairs = [[each for each in dealt if _is_pair(rules, each, value)] for dealt in hands]
        _price_splits(by_shoe, pairs)
        if pairs[0] and _best(pairs[0][0]) is Move.SPLIT:
            usually_split.add(value)
    dealt = [_dealt(rules, *each, usually_split) for each in zip(by_shoe, hands, strict=True)]
    drawn = map(partial(_drawn, rules), by_shoe, hands) if indices_fit_longer_hands(rules) else [{}]
    return Column(_fit(rules, dealt), _fit(rules, list(drawn)))


def _best(hand: Opening) -> Move:
    return max(hand.gains, key=hand.gains.__getitem__)


def _is_pair(rules: Rules, dealt: Opening, value: int) -> bool:
    """Whether the hand can be split, and is made of two cards of that value."""
    is_alike = all(value_of(card) == value for card in dealt.hand.cards)
    return is_alike and not variant_of(rules).why_not_split(rules, dealt.hand, hands=1)


def _price_splits(by_shoe: list[Openings], pairs: list[list[Opening]]) -> None:
    """Add the split to the gains of each shoe's pairs of one value, unless no count could matter.

    Where splitting only just pays, resplitting adds nothing. It would bend the curve from there on,
    so it is left out. The exception is a split that is weighed against surrender, because a split
    hand cannot surrender.
    """
    if not pairs[0]:
        return
    example = pairs[0][0]
    unsplit, resplit = max(example.gains.values()), _best(example) is Move.SURRENDER
    for openings, its_pairs in zip(by_shoe, pairs, strict=True):
        for each in its_pairs:
            each.gains[Move.SPLIT] = openings.split_gain(each.hand, each.shown, resplit=resplit)
        if abs(example.gains[Move.SPLIT] - unsplit) > _CLEAR_SPLIT:
            return


def _dealt(
    rules: Rules, openings: Openings, hands: list[Opening], usually_split: set[int]
) -> dict[Spot, _Average]:
    """Average the two-card hands by spot, with insurance as a spot of its own."""
    averages: defaultdict[Spot, _Average] = defaultdict(_Average)
    shoe, deck = openings.solver.shoe, len(variant_of(rules).deck)
    running, unseen = -int(shoe @ _TAGS), int(shoe.sum())
    for each in hands:
        cards, chance = each.hand.cards, each.chance * each.play_chance
        true_count = (running + running_count(cards)) * deck / (unseen - len(cards))
        unsplit = dict(each.gains)
        unsplit.pop(Move.SPLIT, None)
        is_pair = _is_pair(rules, each, value_of(cards[0]))
        if is_pair:
            as_a_pair = spot_of(each.hand, each.shown, (Move.SPLIT,))
            averages[as_a_pair].add(chance, true_count, each.gains)
        # As on the chart, a pair that should be split has no say in how its total is played.
        if not (is_pair and value_of(cards[0]) in usually_split):
            averages[spot_of(each.hand, each.shown, ())].add(chance, true_count, unsplit)
    if points(openings.shown[0]) == 1 and Move.INSURE in variant_of(rules).moves_offered(rules):
        natural = float(openings.solver.dealer.natural_chance(shoe))
        gain = (natural * INSURANCE_PAYS - (1 - natural)) / 2  # Insurance is for half the bet.
        gains: dict[Move, float] = {Move.INSURE: gain, Move.DECLINE: 0}
        averages[INSURANCE].add(openings.chance, running * deck / unseen, gains)
    return averages


def _drawn(rules: Rules, openings: Openings, hands: list[Opening]) -> dict[Spot, _Average]:
    """Average by total the hands of three cards or more that the best play reaches."""
    solution, left = openings.solution, np.maximum(openings.solver.shoe - COUNTS, 0)
    plain, allowed = solution.plain, solution.tree.plain
    is_long, unseen = SIZES > 2, card_count(left)
    reached, hitting = np.zeros(NO_NODE + 1), np.zeros(NO_NODE)
    for each in hands:
        hitting[node_of(each.hand.cards)] += each.chance * (_best(each) is Move.HIT)
    hits_again = is_long & (plain.hit > plain.stop)
    for level in solution.tree.levels:
        hitting[level] += reached[level] * hits_again[level]
        np.add.at(reached, CHILDREN[level], (hitting[level] / unseen[level])[:, None] * left[level])

    nodes = np.flatnonzero(
        allowed.may_hit & allowed.may_stand & (reached[:NO_NODE] * solution.play_chance > 0)
    )
    chance = reached[nodes] * solution.play_chance[nodes]
    true_count = -(left[nodes] @ _TAGS) * len(variant_of(rules).deck) / unseen[nodes]
    # The solver's returns include the stake, and are not yet divided by the chance of play.
    hit, stand = (each[nodes] / solution.play_chance[nodes] - 1 for each in (plain.hit, plain.stop))
    chances, *sums = (
        np.bincount(SHAPES[nodes], chance * figure) for figure in (1, true_count, hit, stand)
    )
    averages: defaultdict[Spot, _Average] = defaultdict(_Average)
    for shape in np.flatnonzero(chances):
        value, soft = total(SHAPE_CARDS[shape])
        spot = Spot(Block.SOFT if soft else Block.HARD, value, points(openings.shown[0]))
        count, hit_gain, stand_gain = (float(each[shape] / chances[shape]) for each in sums)
        gains = {Move.HIT: hit_gain, Move.STAND: stand_gain}
        averages[spot].add(float(chances[shape]), count, gains)
    return averages


def _fit(rules: Rules, by_shoe: list[dict[Spot, _Average]]) -> dict[Spot, Curves]:
    """Draw a parabola through the three shoes' figures, for each spot that all of them reach."""
    powers, curves = np.vander(true_counts(rules), 3), {}
    for spot, fresh in by_shoe[0].items():
        if not all(spot in each for each in by_shoe):
            continue
        averages = [each[spot] for each in by_shoe]
        through = powers @ np.linalg.inv(np.vander([each.true_count for each in averages]))
        prices = [each.gains for each in averages]
        gains = {
            move: through @ [each[move] for each in prices]
            for move in fresh.gains
            if move in prices[1]
        }
        chance = np.maximum(through @ [each.chance for each in averages], 0)
        curves[spot] = Curves(chance, gains, fresh.gains)
    return curves
