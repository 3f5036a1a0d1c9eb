"""Long jobs, a step at a time, with everything checked between the steps."""

import itertools
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.engine import channels, membership, upkeep, wallets
from bot.engine.admin import Admin
from bot.engine.batch_jobs import take_step
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.admin import actions
from bot.features.economy import service
from bot.game.parsing.amounts import parse_amount
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.store import audit, batch_jobs, history, members, scores
from bot.store.displays import Place
from bot.store.schema import open_writer
from tests.benchmarks import long_history
from tests.benchmarks.idle_tables import play_once_each

NOW, DAY = 1_800_000_000, 86_400
BIG, OTHER, MEMBERS = 1, 2, 350
BOSS = Admin(BIG, Person(9999, "Ada"), "why not")


def member(player):
    return Person(player, f"user{player}")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("chores") / "built.db"
    long_history.build(path, BIG, 1500, MEMBERS, NOW, one_in=3)
    return path


@pytest.fixture
def tx(built, tmp_path):
    with closing(open_writer(shutil.copy(built, tmp_path / "copy.db"))) as db:
        db.execute("BEGIN")
        chance = random.Random(0)
        tx = Transaction(db, NOW, lambda: chance.randbytes(32), Effects(), subscribed_hooks())
        for server_id in (BIG, OTHER):
            service.claim_daily(tx, server_id, member(1))
            channels.create_for(tx, Place(server_id, server_id), 1)
        yield tx


def steps(tx):
    """Yields before each step of the stored batch jobs, and checks the ledger after it."""
    while unfinished := batch_jobs.unfinished(tx.db):
        yield
        changes = tx.db.total_changes
        take_step(tx, unfinished[0])
        assert tx.db.total_changes - changes <= 4 * batch_jobs.ROWS_A_STEP
        assert list(audit.problems(tx.db)) == []


def finish(tx):
    return len(list(steps(tx)))


def pass_days(tx, days):
    tx.now += days * DAY


def begin_purge(tx):
    upkeep.server_removed(tx, BIG)
    pass_days(tx, 30)
    upkeep.start_purges(tx, [OTHER])


def count(tx, rows):
    return tx.db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def chips(tx, player, server_id=BIG):
    return wallets.balance(tx, server_id, player).free / 100


def test_a_purge_takes_all_of_one_server_and_nothing_of_another(tx):
    actions.ban(tx, BOSS, member(5))
    play_once_each(tx, Place(BIG, BIG), range(10, 160))
    begin_purge(tx)
    assert finish(tx) > 20
    naming_servers = tx.db.execute(
        "SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE c.name = 'server_id'"
    ).fetchall()
    assert [name for (name,) in naming_servers if count(tx, f"{name} WHERE server_id = 1")] == []
    assert (count(tx, "servers"), count(tx, "transfers")) == (1, 2)
    assert (chips(tx, 1), chips(tx, 1, OTHER)) == (1000, 1200)


def test_a_purge_leaves_other_ledgers_append_only_and_audited(tx):
    begin_purge(tx)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        tx.db.execute("DELETE FROM transfers WHERE id = (SELECT max(id) FROM transfers)")
    tx.db.execute("UPDATE accounts SET balance = 1 WHERE server_id = 2 AND kind = 'wallet'")
    assert len(list(audit.problems(tx.db))) == 2


def test_a_removed_server_s_ledger_is_append_only_until_its_purge(tx):
    upkeep.server_removed(tx, BIG)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        tx.db.execute("DELETE FROM transfers WHERE id = 1")


def test_a_server_that_returns_in_mid_purge_cannot_play_on_what_is_left(tx):
    begin_purge(tx)
    for _ in steps(tx):
        upkeep.server_returned(tx, BIG)
        with pytest.raises(Refusal, match="ACCOUNT_BUSY"):
            service.claim_daily(tx, BIG, member(1))
        assert list(history.everything(tx.db, BIG)) == []
        assert BIG not in members.servers_of(tx.db, 1)
    assert service.claim_daily(tx, BIG, member(1)).balance == 1200_00


def test_a_new_season_reaches_everyone_once_and_wipes_nothing_that_came_after_it(tx):
    actions.new_season(tx, BOSS, 11)
    late = (member(player) for player in itertools.count(MEMBERS, -1))
    expected = dict.fromkeys(range(1, MEMBERS + 1), 1000)
    for number, _ in enumerate(steps(tx)):
        claimer, winner, loser = itertools.islice(late, 3)
        newcomer = member(5000 + number)
        for person in (claimer, newcomer):
            service.claim_daily(tx, BIG, person)
        actions.grant(tx, BOSS, winner, parse_amount("7"))
        actions.take(tx, BOSS, loser, parse_amount("all"))
        expected |= {claimer.id: 1200, newcomer.id: 1200, winner.id: 1007, loser.id: 0}
    assert len(expected) > MEMBERS + 1
    assert {player: chips(tx, player) for player in expected} == expected
    assert count(tx, "scores") == count(tx, "stats") == 0
    assert chips(tx, 1, OTHER) == 1200


def test_a_second_new_season_waits_for_the_first(tx):
    actions.new_season(tx, BOSS, 11)
    with pytest.raises(Refusal, match="STILL_UNDER_WAY"):
        actions.new_season(tx, BOSS, 11)
    finish(tx)
    assert {chips(tx, player) for player in range(1, MEMBERS + 1)} == {1000}


def test_a_long_history_is_erased_in_steps_and_the_player_waits_for_it(tx):
    assert membership.forget(tx, 1, BIG, everywhere=False)
    assert count(tx, "results WHERE user_id = 1") > 0
    for _ in steps(tx):
        with pytest.raises(Refusal, match="ACCOUNT_BUSY"):
            service.claim_rescue(tx, BIG, member(1))
    assert count(tx, "results WHERE user_id = 1") == count(tx, "pending") == 0
    assert count(tx, "results") == 1000
    assert (members.servers_of(tx.db, 1), chips(tx, 1)) == ([OTHER], 0)


def test_old_weeks_go_in_steps_and_the_season_stays(tx):
    pass_days(tx, 14)
    scores.add(tx.db, BIG, 1, 5, tx.now)
    upkeep.expire(tx)
    assert finish(tx)
    assert (count(tx, "scores WHERE week = 0"), count(tx, "scores WHERE week > 0")) == (MEMBERS, 1)
