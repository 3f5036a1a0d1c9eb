"""The work that the solver skips or shares changes none of its answers."""

import math
from random import Random

import pytest

from bot.game.hand import Hand, Move
from bot.game.rules import CLASSIC, Rules
from bot.game.spots import NOMINAL_BET, Block, Position, Spot
from bot.game.variants import PRESETS
from bot.odds import advice, splits
from bot.odds.bonuses import Bonuses
from bot.odds.chart import strategy_chart
from bot.odds.counts import VALUES, full_shoe
from bot.odds.solver import Solver
from tests.support.cards import cards


def hint(rules, hand, shown):
    view = Position(rules, Hand(cards(hand)), cards(shown)).view()
    return advice.advise(view, 0, counting=False)


@pytest.mark.parametrize("preset", ["classic", "downtown", "free-bet", "spanish"])
def test_the_resplits_that_are_not_priced_add_nothing(monkeypatch, preset):
    rules, chance = PRESETS[preset], Random(preset)

    def split_gains(solver):
        bonuses = Bonuses(solver, solver.counts)
        pairs = [Hand((value, value), stake=1) for value in VALUES if solver.shoe[value] > 1]
        return [splits.Split(solver, pair).gain(pair.cards, bonuses) for pair in pairs]

    for upcard in chance.sample(VALUES, 4):
        part_used = tuple(chance.randint(count // 2, count) for count in full_shoe(rules))
        solver = Solver(rules, (upcard,), part_used)
        with monkeypatch.context() as patch:
            patch.setattr(splits, "_CLEAR_SHORTFALL", math.inf)
            with_every_resplit = split_gains(solver)
        assert split_gains(solver) == pytest.approx(with_every_resplit, abs=1e-12)


@pytest.mark.parametrize(
    ("one", "other"),
    [(("KS 6H", "QD"), ("6C 10D", "JH")), (("KS KH", "6D"), ("JC 10D", "6S"))],
)
def test_positions_with_the_same_values_are_solved_once(one, other):
    first = hint(CLASSIC, *one)
    solved = advice._price_hand.cache_info().misses
    assert hint(CLASSIC, *other) == first
    assert advice._price_hand.cache_info().misses == solved


@pytest.mark.parametrize(
    ("rules", "hand", "shown"),
    [
        (Rules(split_on="rank", decks=1), "KS KH", "6D"),
        (Rules(split_on="rank", decks=1), "KS KH", "KD"),
        (PRESETS["pontoon"], "QS QH", ""),
        (PRESETS["spanish"], "7H 6H", "8H"),
        (PRESETS["spanish"], "7H 7H", "7H"),
        (PRESETS["spanish"], "7H 2C 6H", "KH"),
    ],
)
def test_a_shared_answer_is_the_one_for_the_exact_cards(rules, hand, shown):
    exact = advice.hand_advice(rules, cards(hand), cards(shown)).gains
    shared = {move: gain / NOMINAL_BET for move, gain in hint(rules, hand, shown).gains.items()}
    assert shared == pytest.approx(exact, abs=1e-12)


@pytest.mark.parametrize("second_and_third", ["AH AD", "AH 2D", "AH 3D", "AH 4D"])
def test_the_chart_breaks_a_tie_as_a_hint_does(second_and_third):
    rules = PRESETS["pontoon"]
    hand = f"AS {second_and_third}"
    tied = hint(rules, hand, "")
    assert tied.gains[Move.HIT] == tied.gains[Move.DOUBLE]
    spot = Spot(Block.SOFT, Hand(cards(hand)).total.value, 3)
    assert strategy_chart(rules).cell(spot).best is tied.best is Move.HIT
