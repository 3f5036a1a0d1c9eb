"""Upgrades of each released database, by the real migrations and then by a trial one."""

import logging
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from threading import Event, Timer

import msgspec
import pytest

from bot.store import audit, progress, servers
from bot.store.schema import UnusableDatabase, open_writer
from bot.store.upgrade import data, steps
from tests.store import pins
from tests.store.upgrades import EVERYTHING, TRIAL_FORMAT, migrations_with
from tests.wire.servers import GUILD_ID

PAUSING_UPGRADE = """
import logging, pathlib, sys
from bot.store.schema import open_writer
from bot.store.upgrade import steps

def pause(record):
    if sys.argv[3] in record.getMessage():
        print("paused", flush=True)
        sys.stdin.read()

steps.FOLDER = pathlib.Path(sys.argv[2])
logging.basicConfig(level=logging.INFO)
logging.root.handlers[0].emit = pause
open_writer(pathlib.Path(sys.argv[1]))
"""


@pytest.fixture(params=pins.RELEASED)
def path(request, tmp_path):
    return shutil.copy(pins.RELEASED[request.param] / "blackjack.db", tmp_path / "old.db")


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setattr(data, "BATCH_ROWS", 3)

    def add(*trial, **options):
        folder = migrations_with(tmp_path / "migrations", *trial, **options)
        monkeypatch.setattr(steps, "FOLDER", folder)

    return add


def change(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def plain(value):
    """The same data can be encoded in more than one way."""
    with suppress(TypeError, ValueError, msgspec.DecodeError):
        return repr(msgspec.msgpack.decode(value))
    return value


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = lambda _, row: tuple(map(plain, row))
        names = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        rows = {name: set(db.execute(f"SELECT * FROM {name}")) for (name,) in names}
        return pins.describe_schema(db), rows


def upgraded(path):
    open_writer(path).close()
    return contents(path)


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(UnusableDatabase, match="Nothing was changed") as raised:
        open_writer(path)
    assert path.read_bytes() == before
    (line,) = str(raised.value).splitlines()
    return line


def test_rebuilding_and_rewriting_lose_nothing(path, add):
    change(path, "UPDATE sqlite_sequence SET seq = 500")  # As after the newest rows are deleted.
    expected = upgraded(shutil.copy(path, path.with_name("plain.db")))
    add(EVERYTHING)
    assert upgraded(path) == expected


def test_json_is_rewritten_in_a_table_with_a_compound_key(path, add):
    add('data.rewrite("rule_settings", "options", lambda rules, row: rules | {"seats": 2})')
    with closing(open_writer(path)) as db:
        settings = servers.rule_settings(db, GUILD_ID).values()
        assert [rules["seats"] for rules in settings] == [2] * len(settings) != []
        assert db.execute("PRAGMA foreign_keys").fetchone() == (1,)


@pytest.mark.parametrize(
    ("trial", "complaint"),
    [
        (
            'rebuild(data, "transfers", "FALSE")',
            "rows of transfers",
        ),
        ('data.run("DELETE FROM results WHERE round_id = 1")', "rows of results"),
        ('rebuild(data, "rounds", "id > 1")', "rows of rounds"),
        ('data.run("DELETE FROM members WHERE user_id = 7")', "rows of members"),
        ('data.run("DROP TABLE breaks")', "the table breaks"),
        ('rebuild(data, "accounts", forget="transfers_move_chips")', "trigger transfers_move"),
        ('rebuild(data, "rounds", forget="rounds_by_server")', "the index rounds_by_server"),
        ('data.run("UPDATE rounds SET id = id + 100")', "results refer to rows that are not"),
        ('data.run("UPDATE accounts SET balance = balance * 2")', "accounts would have changed"),
        ('data.run("UPDATE accounts SET owner = 99 WHERE owner = 1")', "accounts would have"),
        ('rebuild(data, "accounts", "id > 1")', "rows of accounts"),
        ('data.rewrite("tables", "snapshot", lambda *_: {})', "tables.snapshot cannot be read"),
        ('data.rewrite("displays", "placement", lambda *_: 1)', "displays.placement cannot"),
        ('data.rewrite("rounds", "archive", lambda a, _: a[1:])', "rounds.archive cannot"),
        ('data.rewrite("stats", "totals", lambda *_: [])', "stats.totals cannot"),
        ('data.rewrite("servers", "economy", lambda *_: {"tax": 1})', "servers.economy cannot"),
        ('data.rewrite("rule_settings", "options", lambda *_: {"decks": 0})', "options cannot"),
        ('raise KeyError("the hole card")', "raised KeyError at line 2. Nothing"),
        ('data.run("DELETE FROM breaks; COMMIT")', "not authorized"),
        ('data.db.executescript("SELECT 1")', "not authorized"),
        ('data.run("SELECT \'unfinished")', "unrecognized token"),
    ],
)
def test_a_faulty_migration_is_rolled_back_with_those_before_it(path, add, trial, complaint):
    add(trial)
    assert complaint in refusal(path)


def test_what_is_declared_may_be_removed(path, add):
    script = "DELETE FROM breaks; -- One; two.\nDROP INDEX rounds_by_server;"
    add(f"-- REMOVES: breaks\n{script}", ".sql")
    assert "the index rounds_by_server. " in refusal(path)
    add(f"-- REMOVES: breaks, rounds_by_server\n{script}", ".sql")
    assert upgraded(path)[1]["breaks"] == set()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET snapshot = x'c1' WHERE id = 1",
        "UPDATE tables SET snapshot = x'00' WHERE id = 5",
        "UPDATE tables SET snapshot = CAST(replace(snapshot, 'turns', 'turnz') AS BLOB)",
        "UPDATE tables SET snapshot = (SELECT snapshot FROM tables WHERE id = 5) WHERE id = 2",
        "UPDATE rounds SET archive = iif(id = 1, x'c1', x'9101') WHERE id < 3",
        "UPDATE stats SET totals = x'' WHERE user_id = 1",
        "UPDATE rule_settings SET options = '{' WHERE channel_id = 0",
        "DELETE FROM tables WHERE id = 3",
        "DELETE FROM rounds WHERE id = 1",
        "UPDATE accounts SET balance = balance + 7 WHERE owner = 1",
        "UPDATE accounts SET table_id = 77 WHERE kind = 'escrow' AND table_id = 1",
    ],
)
def test_an_old_flaw_neither_stops_an_upgrade_nor_hides_a_new_one(path, add, damage):
    change(path, damage)
    expected = upgraded(shutil.copy(path, path.with_name("plain.db")))
    add('data.rewrite("rounds", "archive", lambda a, row: [] if row["id"] == 9 else a)')
    assert "rounds.archive" in refusal(path)
    add('data.run("UPDATE accounts SET balance = balance + 1 WHERE owner = 1")')
    assert "accounts would have changed" in refusal(path)
    add(EVERYTHING)
    assert upgraded(path) == expected


@pytest.mark.parametrize("chips", [0, 7])
def test_only_a_database_with_a_flaw_is_said_to_have_one(path, add, caplog, chips):
    change(path, f"UPDATE accounts SET balance = balance + {chips} WHERE owner = 1")
    add("pass")
    upgraded(path)
    assert ("has flaws" in caplog.text) == bool(chips)


def test_a_struct_that_changed_with_no_rewrite_is_no_old_flaw(path, add, monkeypatch):
    archives = next(column for column in pins.shapes.TODAY if column.name == "archive")
    monkeypatch.setitem(pins.shapes.TODAY, archives, list[int])
    add("pass")
    assert "rounds.archive cannot be read" in refusal(path)


@pytest.mark.parametrize("moment", ["old data", "half way", "new data", "saving"])
def test_a_kill_loses_nothing(path, add, moment):
    before, expected = contents(path), upgraded(shutil.copy(path, path.with_name("plain.db")))
    # As with a large database, the changes so far do not fit in the cache.
    ballast = "CREATE TABLE ballast AS SELECT zeroblob(500000); DROP TABLE ballast"
    spill = f'import logging; data.run("PRAGMA cache_size = 1; {ballast}")'
    add(spill + EVERYTHING.replace("archive[1:]", 'logging.info("half way") or archive[1:]'))
    command = (sys.executable, "-c", PAUSING_UPGRADE, path, steps.FOLDER, moment)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"paused\n"
        process.kill()
    assert moment == "old data" or path.with_name("old.db-wal").stat().st_size > 50_000
    assert contents(path) == before
    assert upgraded(path) == expected
    with closing(sqlite3.connect(path)) as db:
        assert list(audit.problems(db)) == []


def test_it_says_how_far_it_has_got(path, add, caplog, monkeypatch):
    monkeypatch.setattr(progress, "REPORT_SECONDS", 0)
    add(EVERYTHING)
    with caplog.at_level(logging.INFO):
        upgraded(path)
    assert re.search(rf"format {TRIAL_FORMAT}, 6 of \d+ rows of rounds", caplog.text)
    assert caplog.messages[-1] == f"Upgraded to format {steps.latest_format()}"


def test_a_stop_breaks_off_a_long_statement(path, add, caplog, monkeypatch):
    add(
        "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up) SELECT max(n) FROM up",
        ".sql",
    )
    before, stopping, last_step = contents(path), Event(), f"converting to format {TRIAL_FORMAT}"
    monkeypatch.setattr(
        caplog.handler,
        "emit",
        lambda record: last_step in record.getMessage() and Timer(0.5, stopping.set).start(),
    )
    with caplog.at_level(logging.INFO), pytest.raises(UnusableDatabase, match="interrupted"):
        open_writer(path, stopping)
    assert contents(path) == before


def test_a_format_that_was_never_released_is_refused(path):
    change(path, "PRAGMA user_version = 12")
    with pytest.raises(UnusableDatabase, match="format 12, which no release wrote"):
        open_writer(path)
