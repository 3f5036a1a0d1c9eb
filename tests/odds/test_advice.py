import pickle
import subprocess
import sys

import pytest
from msgspec.structs import replace

from bot.game.hand import Move
from bot.game.rules import CLASSIC, Rules
from bot.game.variants import PRESETS
from bot.game.view import view_round
from bot.odds.advice import advise, hand_advice
from bot.odds.results import Fault, NoAdvice
from tests.odds.positions import BET, cards, position

PONTOON = PRESETS["pontoon"]


def hint(rules, dealt, moves="", *, left=None, counting=False, balance=None):
    view = view_round(position(rules, dealt, moves, left=left))
    return advise(view, 0, counting=counting, balance=balance)


def test_gains_are_in_hundredths_of_the_stake():
    per_chip = hand_advice(CLASSIC, cards("8 8"), cards("10")).gains
    expected = {move: gain * BET for move, gain in per_chip.items()}
    assert hint(CLASSIC, "8 10 8 5").gains == pytest.approx(expected)


def test_insurance_loses_from_a_full_shoe():
    advice = hint(CLASSIC, "9 A 7 5")
    assert advice.dealer_natural_chance == pytest.approx(96 / 309)
    assert advice.gains == pytest.approx({Move.DECLINE: 0, Move.INSURE: 500 * (3 * 96 / 309 - 1)})
    assert (advice.best, advice.insurance) == (Move.DECLINE, 500)


def test_only_a_counter_insures_a_shoe_rich_in_tens():
    advice = hint(CLASSIC, "9 A 7 5", left="K K Q", counting=True, balance=120)
    assert advice.ranking == ((Move.INSURE, pytest.approx(120 * 1.25)), (Move.DECLINE, 0))
    assert hint(CLASSIC, "9 A 7 5", left="K K Q").best is Move.DECLINE


def test_even_insurance_is_declined():
    assert hint(CLASSIC, "9 A 7 5", left="K 2", counting=True).best is Move.DECLINE


def test_the_peek_changes_the_chance_of_busting():
    unpeeked = hint(Rules(peek=False, insurance=False), "10 A 2 5")
    assert unpeeked.bust_chance == unpeeked.dealer_natural_chance == pytest.approx(95 / 309)
    peeked = hint(CLASSIC, "10 A 2 5", "decline")
    assert (peeked.bust_chance, peeked.dealer_natural_chance) == (pytest.approx(95 / 308), 0)


def test_a_stiff_hand_wins_just_when_the_dealer_busts():
    advice = hand_advice(CLASSIC, cards("10 6"), cards("10"))
    assert advice.gains[Move.STAND] == pytest.approx(2 * advice.dealer_bust_chance - 1)


def test_a_short_balance_prices_a_split_without_what_it_cannot_buy():
    def split(rules, dealt, moves="", balance=None):
        return hint(rules, dealt, moves, balance=balance).gains[Move.SPLIT]

    bare = Rules(max_hands=2, double_after_split=False)
    assert split(CLASSIC, "8 6 8 5", balance=BET) == pytest.approx(split(bare, "8 6 8 5"))
    three_hands = split(Rules(max_hands=3), "8 6 8 5")
    assert split(CLASSIC, "8 6 8 5", balance=2 * BET) == pytest.approx(three_hands)
    assert split(CLASSIC, "8 6 8 5 8", "split") == pytest.approx(three_hands)


def test_a_twist_is_worth_less_to_a_player_who_cannot_buy_later():
    assert (
        hint(PONTOON, "2 9 3 9", balance=0).gains[Move.HIT]
        < hint(PONTOON, "2 9 3 9").gains[Move.HIT]
    )


def test_a_split_ace_that_draws_an_ace_may_only_split_or_stand():
    advice = hint(Rules(resplit_aces=True), "A 6 A 5 A", "split")
    assert list(advice.gains) == [Move.SPLIT, Move.STAND]


def test_a_shoe_too_thin_to_finish_is_priced_as_refilled():
    rules = Rules(decks=1)
    assert hint(rules, "2 2 3 2", left="A", counting=True) == hint(rules, "2 2 3 2")


def test_a_settled_round_has_no_advice():
    with pytest.raises(NoAdvice):
        hint(CLASSIC, "A 9 K 9")


@pytest.mark.parametrize(
    ("rules", "hand", "upcard", "fault"),
    [
        (CLASSIC, cards("A K"), (5,), Fault.NO_DECISION),
        (CLASSIC, cards("K K 5"), (5,), Fault.NO_DECISION),
        (PONTOON, cards("2 2 2 2 3"), (), Fault.NO_DECISION),
        (PONTOON, cards("2 2 2 2 3 3"), (), Fault.UNREACHABLE),
        (CLASSIC, cards("8"), (5,), Fault.TOO_FEW_CARDS),
        (Rules(decks=1), cards("2 2 2 2"), (1,), Fault.NOT_IN_SHOE),
        (CLASSIC, (52, 3), (5,), Fault.NOT_IN_SHOE),
        (CLASSIC, cards("8 8"), (), Fault.UPCARD_NEEDED),
        (PONTOON, cards("8 8"), (5,), Fault.NO_UPCARD_SHOWN),
    ],
)
def test_impossible_hands(rules, hand, upcard, fault):
    with pytest.raises(NoAdvice) as raised:
        hand_advice(rules, hand, upcard)
    assert pickle.loads(pickle.dumps(raised.value)).fault is fault


def test_unlike_tens_are_no_pair_by_rank():
    rules = replace(CLASSIC, split_on="rank")
    assert Move.SPLIT in hand_advice(rules, cards("K K"), (5,)).gains
    assert Move.SPLIT not in hand_advice(rules, cards("K Q"), (5,)).gains


def test_reading_a_result_does_not_load_numpy():
    code = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('numpy' in sys.modules)"
    sent = pickle.dumps(hint(CLASSIC, "8 10 8 5"))
    subprocess.run([sys.executable, "-c", code], input=sent, check=True)
