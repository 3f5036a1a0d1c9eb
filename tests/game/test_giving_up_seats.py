"""Whose seat goes to someone who is waiting at a full table."""

import pytest

from bot.game.hand import Move
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.game.table.commands import JoinLine
from tests.support.pure_table import PEOPLE, PureTable

ALICE, BOB, CAROL = PEOPLE[:3]


def play_a_round(game, stack):
    """Alice bets, and everyone who has a seat stands on 20."""
    seated = max(1, len(game.table.players))
    stack(f"{'10S ' * seated} 9H {'10D ' * seated} 8C")
    game.bet(ALICE, 5)
    if not game.table.live:
        game.time_out()
    for person in game.table.live.people:
        game.move(person, Move.STAND)


def test_the_player_who_has_sat_longest_gives_up_their_seat(stack):
    game = PureTable(Rules(seats=2))
    for _ in range(10):
        play_a_round(game, stack)
    game.bet(BOB, 5)
    with pytest.raises(Refusal) as table_is_full:
        game.bet(CAROL, 5)
    game.do(JoinLine(CAROL, table_is_full.value.why.offer.bets))

    play_a_round(game, stack)

    assert [player.person for player in game.table.players] == [BOB, CAROL]
