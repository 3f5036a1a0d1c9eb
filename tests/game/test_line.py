"""The line at a full table, and what is done for an absent player."""

import pytest
from msgspec.structs import replace

from bot.game import play
from bot.game.people import Person
from bot.game.refusals import Refusal, TableFull
from bot.game.rules import CLASSIC, Rules
from bot.game.shoe import StackedShoe
from bot.game.side_bets import Bets
from bot.game.table.commands import JoinLine, Leave, NewSeason, PlayerReset
from bot.game.table.line import LONGEST_LINE
from bot.game.table.seating import SESSION_GAP_SECONDS
from bot.game.variants import PRESETS
from tests.simulation.lines import Lines
from tests.support.cards import cards
from tests.support.pure_table import PEOPLE, PureTable


def bet_or_wait(game, person):
    try:
        game.bet(person, 5)
    except Refusal as refusal:
        if isinstance(refusal.why, TableFull):
            game.do(JoinLine(person, refusal.why.offer.bets))


@pytest.mark.parametrize("seats", [1, 3, 7])
@pytest.mark.parametrize("seed", range(2))
def test_players_who_all_want_every_round_share_the_seats(seats, seed):
    game, lines = PureTable(Rules(seats=seats), chips=10**9, seed=seed), Lines()
    while len(game.ended) < 400:
        for person in game.random.sample(PEOPLE, len(PEOPLE)):
            bet_or_wait(game, person)
            assert not lines.fault_at(1, game.table)
        if game.random.random() < 0.02:
            game.do(Leave(game.random.choice(game.table.players).person, game.table.rounds_dealt))
        if live := game.table.live:
            seat = live.round.waiting()[0]
            game.move(live.people[seat], live.round.legal(seat)[1])
        elif game.table.window and not game.view().called():
            game.time_out()
        assert not lines.fault_at(1, game.table)
    played = [sum(person in dealt.people for dealt in game.ended) for person in PEOPLE]
    assert min(played) >= 0.5 * seats / len(PEOPLE) * len(game.ended)


@pytest.mark.parametrize("restart", [NewSeason(), PlayerReset(PEOPLE[0].id), "a long pause"])
def test_a_new_session_does_not_keep_the_line_waiting_longer(restart):
    game, holder = PureTable(Rules(seats=1)), PEOPLE[0]
    bet_or_wait(game, holder)
    bet_or_wait(game, PEOPLE[1])
    while game.table.player(holder.id):
        if live := game.table.live:
            game.move(holder, live.round.legal(0)[1])
        elif game.table.bettors:
            game.time_out()
        else:
            if len(game.ended) == 5 and restart == "a long pause":
                game.table = replace(game.table, active_at=-2 * SESSION_GAP_SECONDS)
            elif len(game.ended) == 5:
                game.do(restart)
            game.bet(holder, 5)
    assert len(game.ended) == 10


def test_a_full_line_is_not_offered():
    game = PureTable(Rules(seats=1))
    game.bet(PEOPLE[0], 5)
    for number in range(LONGEST_LINE):
        game.do(JoinLine(Person(100 + number, "Waiting"), Bets(5_00)))
    with pytest.raises(Refusal) as refusal:
        game.do(JoinLine(PEOPLE[1], Bets(5_00)))
    assert refusal.value.why.offer.line_since is None


@pytest.mark.parametrize(
    ("rules", "held", "drawn"),
    [
        (CLASSIC, "5S 6D", "AS"),
        (CLASSIC, "10S 2D", ""),
        (CLASSIC, "AS 5D", "10S"),
        (CLASSIC, "AS 6D", ""),
        (CLASSIC, "AS AD", "2S 9S"),
        (PRESETS["pontoon"], "10S 4D", "AS"),
        (PRESETS["pontoon"], "AS 4D", ""),
    ],
)
def test_what_an_absent_player_draws(rules, held, drawn):
    first, second = held.split()
    shoe = StackedShoe(cards(f"{first} 9H {second} 9C {drawn} 2H 2H 2H"))
    round = play.time_out(play.deal(rules, [10_00], shoe), 0)
    assert round.seats[0].hands[0].cards == tuple(cards(f"{held} {drawn}"))
