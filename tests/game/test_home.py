"""The home game's bank, under random play."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game import play
from bot.game.chips import AccountKind, wallet
from bot.game.hand import Move
from bot.game.refusals import Refusal
from bot.game.round import Action
from bot.game.rules import CLASSIC
from bot.game.shoe import StackedShoe
from bot.game.table.commands import BeginHome, JoinHome, OpenHome, Remove
from bot.game.table.modes.home import HOME_RULES, Terms
from bot.game.variants import PRESETS
from bot.ui.words.refusals import explain
from tests.support import strategies
from tests.support.pure_table import PEOPLE, PureTable, some_command


@settings(max_examples=40)
@given(
    st.integers(0, 2**32),
    st.integers(2, 8),
    st.sampled_from([200_00, 333_00, 1000_00]),
    st.sampled_from([None, 1, 3]),
    st.sampled_from([HOME_RULES, *PRESETS.values()]),
    st.booleans(),
)
def test_stacks_always_add_up_and_server_chips_never_move(seed, players, stack, term, rules, wins):
    game, stack = PureTable(CLASSIC, seed=seed), max(stack, Terms(rules=rules).least_stack)
    game.do(OpenHome(PEOPLE[0], Terms(stack, 30, None, term, rules, wins)))
    for person in PEOPLE[1:players]:
        game.do(JoinHome(person))
    game.do(BeginHome(PEOPLE[0]))
    checked = None
    for _ in range(300):
        person = game.random.choice(PEOPLE)
        others = [JoinHome(person)] * 4 + [Remove(person.id)]
        command = game.random.choice([some_command(game, idle=False)] * 30 + others)
        try:
            game.do(command)  # This also checks that the dealer's cover is never overdrawn.
        except Refusal as refusal:
            assert explain(refusal)
        view = game.view()
        home = view.home or view.standings
        assert sum(each.chips for each in home.stacks) == stack * len(home.stacks)
        assert +game.holdings(AccountKind.ESCROW, pool=1) == game.table.staked()
        if (table := game.table) != checked:  # This is slow, and many commands are refused.
            named = (each.id for each in PEOPLE if table.without(each.id) != table)
            assert table.people() == {player: table.holds(player) for player in named}
            checked = table
        if not view.home:
            break
        assert not game.table.player(home.dealer.id)
    assert all(game.balances[0, wallet(person.id)] == 1000_00 for person in PEOPLE)


# Mostly pairs, small cards and tens: the stuff of split, doubled and winning hands.
lucky_cards = st.lists(st.sampled_from([0, 1, 1, 4, 4, 4, 9, 9]), min_size=90, max_size=90)


@given(strategies.rules(), lucky_cards, st.randoms(use_true_random=False))
def test_no_play_wins_more_than_the_dealer_sets_aside(rules, cards, random):
    round = play.deal(rules, [100_00], StackedShoe(bytes(cards)))
    while legal := round.legal(0):
        bold = [move for move in (Move.SPLIT, Move.DOUBLE, Move.INSURE) if move in legal]
        move = bold[0] if bold else random.choice(legal)
        round = play.act(round, Action(0, move, 50_00 * (move is Move.INSURE)))
    assert round.nets()[0] <= 100_00 * round.variant.largest_win(rules)


def test_a_table_last_used_by_a_clock_that_was_far_ahead_is_idle():
    table = replace(PureTable(CLASSIC).table, active_at=1000)
    assert [table.is_idle(now) for now in (0, 999, 1059, 1060)] == [True, False, False, True]
