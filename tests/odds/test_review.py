import pytest

from bot.game.hand import Move
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.round import Action
from bot.game.rules import CLASSIC, Rules
from bot.odds.advice import hand_advice
from bot.odds.edge import game_ev
from bot.odds.review import grade
from tests.odds.positions import BET, all_but, cards


def graded(dealt, *actions, bets=(BET,), rules=CLASSIC, seen=b""):
    return grade(replay(Script(rules, bets, bytes(cards(dealt)), actions), seen))


def test_each_seat_pays_for_its_own_mistakes():
    moves = Action(0, Move.STAND), Action(1, Move.STAND, timeout=True)
    good, bad = graded("K 5 6 Q 6 10 9", *moves, bets=(BET, 2 * BET))
    assert [(made.index, made.cost) for made in good.decisions] == [(0, 0)]
    assert good.expected_net == BET * game_ev(CLASSIC)

    gains = hand_advice(CLASSIC, cards("5 6"), cards("6")).gains
    (mistake,) = bad.decisions
    assert (mistake.index, mistake.move, mistake.best) == (1, Move.STAND, Move.DOUBLE)
    assert mistake.timeout
    assert mistake.cost == pytest.approx(2 * BET * (gains[Move.DOUBLE] - gains[Move.STAND]))
    assert bad.expected_net == pytest.approx(2 * BET * game_ev(CLASSIC) - mistake.cost)


def cost_on_eleven(move, balance):
    (seat,) = graded("5 6 6 10 10 9", Action(0, move, balance=balance))
    return seat.decisions[0].cost


def test_a_double_that_the_player_could_not_afford_is_no_mistake():
    assert cost_on_eleven(Move.HIT, BET) > 0
    assert cost_on_eleven(Move.HIT, BET - 1) == 0


def test_a_move_that_was_made_was_affordable():
    assert cost_on_eleven(Move.DOUBLE, 0) == 0


def test_insurance_is_graded_by_the_amount_bought():
    round = "9 A 7 K", Action(0, Move.INSURE, 100)
    (basic,) = graded(*round)[0].decisions
    assert basic.cost == pytest.approx(100 * (1 - 3 * 96 / 309))

    seen = all_but(CLASSIC, cards("9 A 7 K K 2 2"))
    (counted,) = graded(*round, rules=Rules(hints="counting"), seen=seen)[0].decisions
    assert (counted.best, counted.cost) == (Move.INSURE, pytest.approx(400 * 0.5))
