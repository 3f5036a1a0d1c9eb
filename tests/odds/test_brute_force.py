from collections import Counter

import pytest
from msgspec.structs import replace

from bot.game.cards import rank
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.view import view_round
from bot.odds.advice import advise
from tests.odds.brute_force import brute_force
from tests.odds.positions import cards, position
from tests.support.variants import NoTens, register

PONTOON = Rules(variant="pontoon", hit_soft_17=True)
MIXED = "A A 2 4 5 5 6 9 10 10 10"
SMALL = "A A 2 2 3 3 3 10 10 10"


def unseen(round, left):
    return cards(left) + round.dealer.cards[len(round.dealer_shows) :]


@pytest.mark.parametrize(
    ("rules", "dealt", "moves", "left"),
    [
        (Rules(), "10 10 6 5", "", MIXED),
        (Rules(), "5 A 6 5", "decline", MIXED),
        (Rules(hit_soft_17=True), "A 6 6 5", "", MIXED),
        (Rules(), "2 9 3 5 4", "hit", MIXED),
        (Rules(peek=False), "5 10 6 A", "", MIXED),
        (Rules(peek=False, insurance=False), "9 A 7 10", "", MIXED),
        (PONTOON, "10 9 5 5", "", MIXED),
        (PONTOON, "A 2 4 3", "", "A 2 2 3 10 10 10 10"),
        (PONTOON, "2 2 3 3 4", "double", SMALL),
        (PONTOON, "A 2 4 3 6", "hit", SMALL),
        (PONTOON, "2 2 3 3 4 8", "hit hit", SMALL),
    ],
)
def test_unsplit_hands(rules, dealt, moves, left):
    round = position(rules, dealt, moves, left=left)
    advice = advise(view_round(round), 0, counting=True)
    assert advice.gains == pytest.approx(brute_force(round, unseen(round, left)), abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "dealt", "left"),
    [
        (Rules(resplit_aces=True), "A 10 A 9", "A A A A 7 9 10 10 10 10"),
        (Rules(hit_split_aces=True), "A 6 A 10", "A 5 5 9 9 9 10 10 10 10"),
        (Rules(), "9 6 9 10", "9 9 9 9 9 10 10 10 10 10"),
        (Rules(max_hands=3), "8 7 8 10", "3 3 8 8 8 10 10 10 10 10 10 10"),
        (Rules(max_hands=3, split_on="rank"), "K 6 K 9", "K K K Q Q Q Q 9 9 9"),
        (Rules(max_hands=2, peek=False), "9 10 9 A", "A 2 2 8 8 10 10 10 10 10"),
        (replace(PONTOON, max_hands=3), "A 9 A 9", "A 9 9 9 10 10 10 10 10 10 10"),
    ],
)
def test_splits(rules, dealt, left):
    round = position(rules, dealt, left=left)
    gain = advise(view_round(round), 0, counting=True).gains[Move.SPLIT]
    assert gain == pytest.approx(brute_force(round, unseen(round, left))[Move.SPLIT], abs=1e-9)


def test_a_hand_from_a_whole_deck_of_48(monkeypatch):
    round = position(register(monkeypatch, NoTens(), decks=1), "K 9 7 5")
    left = Counter(map(rank, NoTens.deck)) - Counter(cards("K 9 7"))
    advice = advise(view_round(round), 0, counting=False)
    assert advice.gains == pytest.approx(brute_force(round, left.elements()), abs=1e-9)
