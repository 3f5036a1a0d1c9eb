"""A player can stake their very last chips on a move, but never more than they have."""

import pytest

from bot.game.hand import Move
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from tests.support.pure_table import PEOPLE, PureTable

ALICE = PEOPLE[0]


def dealt_a_pair_of_fives(stack, chips):
    """A table at which Alice had `chips` and has bet 100. She may double or split."""
    stack("5S 9H 5D 8C 10S")
    game = PureTable(Rules(seats=1), chips=chips)
    game.bet(ALICE, 100)
    game.time_out()  # Betting ends.
    return game


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.SPLIT])
def test_exactly_enough_chips_pay_for_a_move(stack, move):
    game = dealt_a_pair_of_fives(stack, chips=200_00)
    game.move(ALICE, move)
    assert game.table.dealt.round.seats[0].staked == 200_00


@pytest.mark.parametrize("move", [Move.DOUBLE, Move.SPLIT])
def test_a_move_is_refused_to_a_player_who_is_a_hundredth_of_a_chip_short(stack, move):
    game = dealt_a_pair_of_fives(stack, chips=199_99)
    with pytest.raises(Refusal) as refusal:
        game.move(ALICE, move)
    assert (refusal.value.why.cost, refusal.value.why.balance) == (100_00, 99_99)
