"""Tournaments that release 0.2.0 stored carry on under today's rules.

Each test changes the released database into what 0.2.0 would have left after other events.
"""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import pytest

from bot.engine import admin, tables, wallets
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.admin import actions
from bot.features.tournaments import course, entry, store
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.table.commands import Arrive, Timeout
from bot.game.tournament import Outcome
from bot.store import audit, podiums
from bot.store.podiums import PodiumKind
from bot.store.schema import open_writer
from bot.store.scores import Order

RELEASED = Path(__file__).parents[1] / "released/format-20/blackjack.db"
SCHEDULED, QUALIFYING, FINAL = 1, 2, 3
EARLY_BIRD, IN_A_HAND, FINISHER, NO_SHOW = 28, 29, 30, 31
FIRST, SECOND = 32, 33  # The finalists, who are in its only hand. It is the first one's turn.
FINAL_TABLE, NOW, STARTING_CHIPS = 17, 1_798_789_800, 2500


@pytest.fixture
def old(tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASED, tmp_path))) as db:
        yield db


@pytest.fixture
def upgrade(old, tmp_path):
    opened = []

    def upgraded():
        old.commit()
        old.close()
        opened.append(db := open_writer(tmp_path / RELEASED.name))
        db.execute("BEGIN")
        return Transaction(db, NOW, lambda: bytes(32), Effects(), subscribed_hooks())

    yield upgraded
    (db,) = opened
    with closing(db):
        assert list(audit.problems(db)) == []


@contextmanager
def editing(db, table, column, key):
    (stored,) = db.execute(f"SELECT {column} FROM {table} WHERE id = ?", (key,)).fetchone()
    yield (value := msgspec.msgpack.decode(stored))
    db.execute(
        f"UPDATE {table} SET {column} = ? WHERE id = ?", (msgspec.msgpack.encode(value), key)
    )


def server_of(db):
    return db.execute("SELECT server_id FROM tournaments").fetchone()[0]


def chips(tx, player):
    return tuple(each / 100 for each in wallets.balance(tx, server_of(tx.db), player))


def play_on(tx):
    """Let the final's clocks run out, and do whatever that leaves to be done."""
    while clocks := tables.load(tx, FINAL_TABLE).table.clocks():
        tables.tell(tx, [FINAL_TABLE], Timeout(clocks[0].since))
    while course.advance_some(tx, server_of(tx.db)):
        pass


def winners(tx):
    podium = podiums.find(tx.db, server_of(tx.db), PodiumKind.TOURNAMENT, FINAL)
    return [each.person.id for each in podium.places[Order.NET]]


def never_qualified(db, player):
    db.execute(
        "UPDATE accounts SET owner = 999 WHERE (owner, pool_id, kind) = (?, 2, 'escrow')", (player,)
    )


def test_only_those_who_were_never_dealt_a_hand_still_own_their_fees(upgrade):
    tx = upgrade()
    staked = {who: chips(tx, who)[1] for who in (EARLY_BIRD, IN_A_HAND, FINISHER, NO_SHOW, FIRST)}
    assert staked == {EARLY_BIRD: 9, IN_A_HAND: 0, FINISHER: 0, NO_SHOW: 30, FIRST: 0}
    assert entry.leave(tx, server_of(tx.db), SCHEDULED, EARLY_BIRD) == 9_00
    with pytest.raises(Refusal, match="TOO_LATE"):
        entry.leave(tx, server_of(tx.db), QUALIFYING, IN_A_HAND)


def test_a_no_show_is_refunded_if_qualifying_had_just_ended(old, upgrade):
    with editing(old, "tournaments", "state", QUALIFYING) as state:
        state["stage"] = "counting"
    tx = upgrade()
    play_on(tx)
    assert chips(tx, NO_SHOW) == (STARTING_CHIPS, 0)
    final = tables.load(tx, store.load(tx.db, QUALIFYING).state.final_table).table.bank
    assert {each.id for each in final.people()} == {IN_A_HAND, FINISHER}


def test_a_refund_that_was_on_its_way_comes_before_a_reset(old, upgrade):
    with editing(old, "tournaments", "state", SCHEDULED) as state:
        state |= {"stage": "over", "outcome": "called_off"}
    old.execute("UPDATE tournaments SET open = 0 WHERE id = ?", (SCHEDULED,))
    old.execute("UPDATE entrants SET owed = fee, fee = 0 WHERE tournament_id = ?", (SCHEDULED,))
    tx = upgrade()
    assert chips(tx, EARLY_BIRD)[1] == 9
    actions.reset(tx, admin.Admin(server_of(tx.db), Person(12, "Ada")), EARLY_BIRD)
    play_on(tx)
    assert chips(tx, EARLY_BIRD) == (STARTING_CHIPS, 0)


@pytest.mark.parametrize(("timeouts", "order"), [(0, [SECOND, FIRST]), (2, [FIRST, SECOND])])
def test_an_absent_finalist_has_arrived_only_if_they_ran_out_of_time(old, upgrade, timeouts, order):
    with editing(old, "tables", "snapshot", FINAL_TABLE) as table:
        table["players"][0]["away"] = True
        table["bank"]["finalists"][0]["timeouts"] = timeouts
    tx = upgrade()
    play_on(tx)
    assert winners(tx) == order


@pytest.mark.parametrize(
    ("act", "order"), [("kick", [SECOND]), ("ban", [SECOND]), ("hide", [FIRST, SECOND])]
)
def test_a_finalist_who_was_put_out_forfeits_and_one_on_a_break_does_not(old, upgrade, act, order):
    with editing(old, "tables", "snapshot", FINAL_TABLE) as table:
        table["players"][0]["leaving"] = table["bank"]["finalists"][0]["dropped"] = True
    query = "INSERT INTO admin_acts VALUES (NULL, ?, ?, 12, 'Ada', ?, ?, '{}', 'why not')"
    old.execute(query, (server_of(old), NOW, act, FIRST))
    tx = upgrade()
    play_on(tx)
    assert winners(tx) == order


def test_a_finalist_who_has_played_nothing_is_taken_out_and_refunded(old, upgrade):
    never_qualified(old, FIRST)
    with editing(old, "tables", "snapshot", FINAL_TABLE) as table:
        table["players"][0]["away"] = True
    tx = upgrade()
    with pytest.raises(Refusal, match="OUT_OF_THE_FINAL"):
        tables.tell(tx, [FINAL_TABLE], Arrive(Person(FIRST, "user32")))
    play_on(tx)
    assert store.load(tx.db, FINAL).state.outcome is Outcome.TOO_FEW
    assert chips(tx, FIRST) == chips(tx, SECOND) == (STARTING_CHIPS, 0)


def test_a_finalist_whose_first_hand_is_in_the_final_keeps_their_place(old, upgrade):
    never_qualified(old, FIRST)
    tx = upgrade()
    play_on(tx)
    assert winners(tx) == [FIRST, SECOND]
