"""Sharing the prizes, and the final's turns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.hand import Move
from bot.game.refusals import Refusal
from bot.game.table.commands import Arrive, ClearBet, Remove, ReturnBets
from bot.game.tournament import prizes
from tests.support.pure_table import PEOPLE, final_table

ANN, BO, CY = PEOPLE[:3]
ALL_LOSE = "10S 10H 10D AC 9S 9H 9D KC"


@pytest.mark.parametrize(
    ("ranks", "won"),
    [
        ([1, 2], [700_00, 300_00]),
        ([1, 1], [500_00, 500_00]),
        ([1, 2, 3, 4], [500_00, 300_00, 200_00, 0]),
        ([1, 1, 1], [333_34, 333_33, 333_33]),
        ([1, 2, 2, 2, 5], [500_00, 166_68, 166_66, 166_66, 0]),
        ([1, 2, 3, 3], [500_00, 300_00, 100_00, 100_00]),
    ],
)
def test_ties_share_and_the_best_qualifier_has_the_odd_hundredths(ranks, won):
    assert prizes(1000_00, ranks) == won


@given(st.integers(0, 10**12), st.lists(st.integers(0, 3), min_size=2, max_size=9))
def test_a_pot_is_paid_to_the_hundredth(chips, scores):
    won = prizes(chips * 100, sorted(scores))
    assert sum(won) == chips * 100
    assert min(won) >= 0


def arrived(hands=3, people=(ANN, BO, CY)):
    game = final_table(people, hands)
    for person in people:
        game.do(Arrive(person))
    return game


def all_stand(game):
    while live := game.table.live:
        seat = live.round.waiting()[0]
        game.move(
            live.people[seat], Move.STAND if Move.STAND in live.round.legal(seat) else Move.DECLINE
        )


def test_finalists_bet_in_turn_and_the_first_seat_moves_left(stack):
    stack(*["10S 10H 10D 9C 9S 9H 9D KC"] * 3)
    game = arrived()
    for order in ((ANN, BO, CY), (BO, CY, ANN), (CY, ANN, BO)):
        for person in order:
            for other in {ANN, BO, CY} - {person}:
                with pytest.raises(Refusal, match="NOT_YOUR_BET"):
                    game.bet(other, 10)
            game.bet(person, 10)
        assert game.table.live.people == order
        all_stand(game)
    assert (game.table.bank.over, game.table.clocks()) == (True, ())
    with pytest.raises(Refusal, match="TOURNAMENT_OVER"):
        game.bet(ANN, 10)


def test_a_bet_stays_once_it_is_made():
    game = arrived()
    game.bet(ANN, 500)
    game.do(ReturnBets(None))
    with pytest.raises(Refusal):
        game.do(ClearBet(ANN))
    assert game.table.player(ANN.id).bet == 500_00


def test_a_clock_that_runs_out_bets_the_minimum_and_two_running_end_the_waiting(stack):
    stack("10S 10H 10D 9C 9S 9H 9D KC")
    game = arrived()
    game.time_out()
    assert [player.bet for player in game.table.players] == [10_00, 0, 0]
    game.bet(BO, 20)
    game.bet(CY, 30)
    game.time_out()
    all_stand(game)
    game.bet(BO, 20)
    game.bet(CY, 30)
    assert game.table.dealt.number == 2


def test_a_final_that_nobody_comes_to_plays_itself_out():
    game = final_table((ANN, BO, CY), 4)
    assert game.table.window.seconds == 120
    for _ in range(1 + 4):
        game.time_out()
    assert game.table.bank.over
    assert {seat.bet for dealt in game.ended for seat in dealt.round.seats} == {10_00}


def test_one_who_cannot_cover_is_out_and_the_last_one_left_has_won(stack):
    stack(ALL_LOSE, ALL_LOSE, "10S 10H AC 9S 9H KC")
    game = arrived(hands=10)
    for bets in ({ANN: 500, BO: 500, CY: 10}, {BO: 490, CY: 10, ANN: 495}, {CY: 10, BO: 10}):
        for person, bet in bets.items():
            game.bet(person, bet)
        all_stand(game)
    assert game.table.bank.over
    assert [each.stacks[-1] for each in game.table.bank.finalists] == [5_00, 0, 970_00]


def test_dropping_out_costs_the_minimum_for_each_hand(stack):
    stack(*["10S 10H 9C 9S 9H KC"] * 3)
    game = arrived()
    game.bet(ANN, 500)
    game.do(Remove(ANN.id))
    while not game.table.bank.over:
        game.bet(next(each for each in PEOPLE if each.id == game.table.bank.asking), 10)
        all_stand(game)
    assert game.table.bank.finalists[0].stacks == (1000_00, 990_00, 980_00, 970_00)
