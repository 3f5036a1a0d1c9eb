"""A reader that takes its time must not keep the write-ahead log from being reused."""

import asyncio
import json
import sys
from contextlib import closing
from io import StringIO

import pytest

from bot.cli import main
from bot.game.people import Person
from bot.store import audit_log, batch_jobs, ledger_reports, servers
from bot.store.audit_log import ActionKind, Details
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.store.database import Database
from bot.store.ledger_reports import NEWEST
from bot.store.schema import open_writer, snapshot_of
from tests.benchmarks import long_history

ROUNDS = 250


@pytest.fixture
def path(tmp_path, monkeypatch):
    path = tmp_path / "long.db"
    long_history.build(path, 1, ROUNDS, 5, 0, one_in=2)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BLACKJACK_DB", str(path))
    return path


@pytest.fixture
def writer(path):
    with closing(open_writer(path)) as db:
        db.executescript("PRAGMA busy_timeout = 0; PRAGMA synchronous = OFF")
        yield db


def log_can_be_emptied(writer):
    writer.execute("UPDATE members SET name = hex(randomblob(4))")
    busy, _, _ = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def export(monkeypatch, meanwhile):
    """The status and the records of an export whose reader does something at each line."""

    class Pipe(StringIO):
        def write(self, text):
            meanwhile()
            return super().write(text)

    monkeypatch.setattr(sys, "stdout", pipe := Pipe())
    return main(["export", "rounds"]), [json.loads(line) for line in pipe.getvalue().splitlines()]


def test_a_paused_export_holds_nothing_up_and_is_whole(writer, monkeypatch):
    def play_on():
        writer.execute(
            "INSERT INTO rounds SELECT NULL, server_id, table_id, number + 1, ended_at, series,"
            " archive, pool_id, private FROM rounds ORDER BY id DESC LIMIT 1"
        )
        assert log_can_be_emptied(writer)

    undisturbed = export(monkeypatch, lambda: None)
    assert (undisturbed[0], len(undisturbed[1])) == (0, ROUNDS)
    assert export(monkeypatch, play_on) == undisturbed


def test_an_export_that_a_purge_cuts_short_says_so(writer, monkeypatch, capsys):
    status, records = export(
        monkeypatch, lambda: batch_jobs.add(writer, BatchJob(BatchJobKind.PURGE, 1))
    )
    assert status == 2
    assert len(records) < ROUNDS
    assert "Server 1 was purged during the export" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("read", "counted"),
    [
        (lambda db: ledger_reports.all_entries(db, 1, None, NEWEST), "transfers"),
        (
            lambda db: ledger_reports.all_entries(db, 1, 1, NEWEST),
            "transfers, accounts a ON a.id IN (source, target) AND (kind, owner) = ('wallet', 1)",
        ),
        (lambda db: audit_log.everything(db, 1, NEWEST), "admin_acts"),
    ],
    ids=["ledger", "member", "log"],
)
async def test_an_admin_s_export_holds_nothing_up_and_is_whole(
    path, writer, monkeypatch, read, counted
):
    def slowly(db):
        with closing(open_writer(path)) as other:
            other.executescript("PRAGMA busy_timeout = 0; PRAGMA synchronous = OFF")
            return [row.id for row in read(db) if log_can_be_emptied(other)]

    monkeypatch.setattr(ledger_reports, "ROWS_A_READ", 7)
    for _ in range(20):
        audit_log.add(writer, 1, 0, Person(1, "Ada"), ActionKind.KICK, 2, Details(), "")
    ids = await Database(path).report(slowly)
    assert ids == sorted(set(ids), reverse=True)
    assert (len(ids),) == writer.execute(f"SELECT count(*) FROM {counted}").fetchone()


async def test_writes_go_on_while_the_log_waits_for_a_reader_to_be_emptied(path):
    database = Database(path)
    await database.open()
    try:
        with snapshot_of(path):
            await database.write(lambda db: servers.add(db, 2))
            flushing = asyncio.create_task(database.flush_log())
            await asyncio.sleep(0)
            await database.write(lambda db: servers.add(db, 3))
        await flushing
        assert path.with_name("long.db-wal").stat().st_size == 0
    finally:
        await database.close()
