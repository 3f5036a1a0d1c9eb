"""What must hold under any rules, whatever the players do."""

from collections import Counter
from contextlib import suppress
from typing import get_type_hints

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.game.chips import HOUSE, AccountKind
from bot.game.hand import Hand
from bot.game.records.archive import archive_of
from bot.game.records.replay import replay
from bot.game.refusals import Refusal
from bot.game.table.draft import PlayerChanges, TableChanges
from bot.game.table.modes.home import GameChanges, HomeGame
from bot.game.table.parts import Player
from bot.game.table.state import Table
from bot.game.table.view import view_table
from bot.ui.words.refusals import explain
from tests.support import strategies
from tests.support.pure_table import PEOPLE, PureTable, some_command


def states(game, steps=150):
    for _ in range(steps):
        try:
            game.do(some_command(game))
        except Refusal as refusal:
            assert explain(refusal)
        else:
            yield game.table


games = st.builds(PureTable, strategies.rules(), seed=st.integers(0, 2**32))


@given(games)
def test_chips_are_conserved(game):
    for table in states(game):
        assert +game.holdings(AccountKind.ESCROW) == table.staked()
    won = Counter()
    for dealt in game.ended:
        nets = replay(archive_of(dealt).script).nets()
        won.update(dict(zip((person.id for person in dealt.people), nets, strict=True)))
    wallets, staked = game.holdings(AccountKind.WALLET), game.table.staked()
    assert all(wallets[p.id] + staked[p.id] == 1000_00 + won[p.id] for p in PEOPLE)
    assert game.balances[0, HOUSE] == -won.total()


@given(games, st.integers(0, 51))
def test_no_view_depends_on_a_hidden_card_or_a_secret(game, other):
    for table in states(game):
        if live := table.live:
            round = live.round
            shown = round.dealer.cards[: round.variant.dealer_cards_shown]
            shoe = round.shoe
            round = replace(
                round,
                dealer=Hand((*shown, other, other)[:2]),
                shoe=replace(shoe, secret=b"", left=b"", drawn=bytes(len(shoe.drawn))),
            )
            chain = replace(table.chain, last_link=b"", waypoint=b"")
            swapped = replace(table, dealt=replace(live, round=round), chain=chain)
            assert view_table(1, swapped, {}) == view_table(1, table, {})


@settings(max_examples=40)
@given(games)
def test_timeouts_alone_empty_any_table(game):
    for _ in states(game, 40):
        pass
    with suppress(IndexError):
        for _ in range(40):
            game.time_out()
    assert not game.table.clocks()
    assert not game.table.staked()


@pytest.mark.parametrize(
    ("changes", "struct"), [(TableChanges, Table), (PlayerChanges, Player), (GameChanges, HomeGame)]
)
def test_a_drafts_changes_are_typed_as_the_fields_that_they_set(changes, struct):
    assert get_type_hints(changes).items() <= get_type_hints(struct).items()
