import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.game.chips import HOUSE, MINT, Reason, Transfer, wallet
from bot.store import ledger, servers
from bot.store.database import Database
from bot.store.schema import UnusableDatabase, snapshot_of


@pytest.fixture
async def database(tmp_path):
    database = Database(tmp_path / "test.db")
    await database.open()
    await database.write(lambda db: servers.add(db, 1))
    yield database
    await database.close()


def pay(*transfers):
    return lambda db: ledger.post(db, 1, [Transfer(*t, Reason.GRANT) for t in transfers], 0)


async def test_a_failed_job_is_undone_and_the_rest_of_its_group_commits(database):
    outcomes = await asyncio.gather(
        database.write(pay((MINT, wallet(1), 10))),
        database.write(pay((MINT, wallet(2), 10), (wallet(1), HOUSE, 11))),
        database.write(pay((MINT, wallet(3), 10))),
        return_exceptions=True,
    )
    assert "no_overdraft" in str(outcomes[1])
    assert await database.read(lambda db: ledger.wallets(db, 1, [1, 2, 3])) == {1: 10, 3: 10}


@pytest.mark.parametrize("statement", ["UPDATE transfers SET amount = 1", "DELETE FROM transfers"])
async def test_the_ledger_is_append_only(database, statement):
    await database.write(pay((MINT, wallet(1), 10)))
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        await database.write(lambda db: db.execute(statement))


async def test_commits_are_durable_and_the_file_is_private(database):
    def pragma(name):
        return database.write(lambda db: db.execute(f"PRAGMA {name}").fetchone()[0])

    assert (await pragma("journal_mode"), await pragma("synchronous")) == ("wal", 2)
    assert (await pragma("fullfsync"), await pragma("checkpoint_fullfsync")) == (1, 1)
    assert database.path.stat().st_mode & 0o077 == 0


async def test_a_second_opening_is_refused_under_any_name(database, tmp_path):
    (tmp_path / "link.db").symlink_to(database.path)
    with pytest.raises(UnusableDatabase, match="already using"):
        await Database(tmp_path / "link.db").open()


async def test_a_newer_database_is_refused(database):
    await database.write(lambda db: db.execute("PRAGMA user_version = 999"))
    await database.close()
    with pytest.raises(UnusableDatabase, match="newer release"):
        await Database(database.path).open()


@pytest.mark.parametrize(
    "newer",
    [
        """INSERT INTO rule_settings VALUES (1, 0, '{"jokers": 2}')""",
        """INSERT INTO rule_settings VALUES (1, 0, '{"variant": "a later game"}')""",
        """UPDATE servers SET economy = '{"weekly\\nchips": 5}'""",
    ],
)
async def test_a_newer_setting_is_refused_in_one_line(database, newer):
    await database.write(lambda db: db.execute(newer))
    await database.close()
    one_line = r"\A.* is from a newer release .*\Z"
    with pytest.raises(UnusableDatabase, match=one_line):
        await Database(database.path).open()
    with pytest.raises(UnusableDatabase, match=one_line), snapshot_of(database.path):
        pass


async def test_a_channels_minimum_bet_may_rest_on_its_servers_maximum(database):
    settings = {0: {"max_bet": 90_000}, 2: {"min_bet": 10_000}}
    for channel, own in settings.items():
        await database.write(
            partial(servers.save_rule_settings, server_id=1, channel_id=channel, settings=own)
        )
    with snapshot_of(database.path) as db:
        assert servers.rule_settings(db, 1) == settings


async def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match="another program"):
        await Database(path).open()
    assert path.read_bytes() == before


async def test_the_ledgers_statements_are_compiled_only_once(database):
    def compiled_on_a_second_use(db):
        compiled = []
        db.set_authorizer(lambda *what: compiled.append(what) or sqlite3.SQLITE_OK)
        for _ in range(2):
            compiled.clear()
            ledger.post(db, 1, [Transfer(MINT, wallet(1), 5, Reason.GRANT)], now=0)
            ledger.wallets(db, 1, [1])
        db.set_authorizer(None)
        return compiled

    await database.write(lambda db: servers.add(db, 1))
    assert await database.write(compiled_on_a_second_use) == []
