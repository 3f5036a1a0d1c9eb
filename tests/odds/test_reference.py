from functools import cache

import pytest

from bot.game.hand import HAND_MOVES, Hand, Move
from bot.game.rules import CLASSIC
from bot.game.side_bets import Side
from bot.game.variants import PRESETS
from bot.odds.advice import hand_advice
from bot.odds.bonuses import Bonuses
from bot.odds.counts import full_shoe, without
from bot.odds.edge import game_ev
from bot.odds.side_bets import side_bet_ev
from bot.odds.solver import Solver
from bot.odds.splits import Split
from tests.odds.positions import cards, reference, reference_games

# Between them these change every option in the file. The reference benchmark checks them all.
SPREAD = (3, 19, 20, 24, 26, 36, 44, 49, 51, 54)


@pytest.mark.parametrize("row", SPREAD)
def test_games(row):
    rules, ev = list(reference_games())[row]
    assert game_ev(rules) == pytest.approx(ev, abs=2e-5)


def read(row):
    hand = cards(" ".join(row[key] for key in row if key.startswith("card")))
    gains = {move: float(row[f"ev_{move}"]) for move in HAND_MOVES if row.get(f"ev_{move}")}
    return hand, cards(row.get("upcard") or row["dealer"].replace(",", " ")), gains


def check(gains, expected, row):
    if Move.SPLIT in expected:
        best = max(expected.values())
        split, expected_split = gains.pop(Move.SPLIT), expected.pop(Move.SPLIT)
        # The reference resplits even where that loses; the solver does not.
        assert split >= expected_split - 2e-4, row
        assert expected_split < best or split <= expected_split + 2e-4, row
    assert gains == pytest.approx(expected, abs=1e-9), row


@cache
def solver_for(upcard, ranks):
    return Solver(CLASSIC, upcard, without(ranks, upcard))


def solved(hand, upcard, moves, ranks):
    solver, held = solver_for(upcard, ranks), Hand(hand, stake=1)
    gains = solver.gains(solver.solve(held), 0, held, tuple(moves))
    if Move.SPLIT in moves:
        gains[Move.SPLIT] = Split(solver, held).gain(hand, Bonuses(solver, solver.counts))
    return gains


@pytest.mark.parametrize("name", ["two_cards", "three_cards"])
def test_hands(name):
    for row in reference(name):
        hand, upcard, expected = read(row)
        if Hand(hand).total.value == 21:  # Closed at a table, so there is no advice to ask for.
            check(solved(hand, upcard, expected, full_shoe(CLASSIC)), expected, row)
            continue
        advice = hand_advice(CLASSIC, hand, upcard)
        assert advice.best == row.get("best_action", max(expected, key=expected.get)), row
        check(advice.gains, expected, row)


def test_dealt_shoes():
    for row in reference("dealt_shoes"):
        hand, upcard, expected = read(row)
        ranks = (*map(int, row["shoe_counts_A_to_T"].split()), 0, 0, 0)
        check(solved(hand, upcard, expected, ranks), expected, row)


@pytest.mark.parametrize(("rules", "ev"), list(reference_games("more_games")))
def test_more_games(rules, ev):
    assert game_ev(rules) == pytest.approx(ev, abs=1e-4)


def test_more_hands():
    for row in reference("more_hands"):
        hand, shown, expected = read(row)
        gains = hand_advice(PRESETS[row["preset"]], hand, shown).gains
        played = {move: gains[move] for move in gains.keys() - {Move.SPLIT, Move.SURRENDER}}
        assert played == pytest.approx(expected, abs=1e-9), row


def test_side_bets():
    for row in reference("side_bets"):
        ev = side_bet_ev(Side(row["bet"]), int(row["decks"]))
        assert ev == pytest.approx(float(row["ev"]), abs=1e-9), row
