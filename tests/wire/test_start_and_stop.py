"""What the real process says and does as it starts, and that it can always be stopped."""

import asyncio
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.store.schema import open_writer
from tests.store.pins import RELEASED
from tests.store.upgrades import migrations_with
from tests.wire.fake_discord import FakeDiscord
from tests.wire.stops import before_hello, log_until, started, stop

WITH_TRIAL_MIGRATION = """
import pathlib
from bot.cli import main
from bot.store.upgrade import steps

steps.FOLDER = pathlib.Path("migrations")
raise SystemExit(main([]))
"""
ENDLESS_SQL = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up) SELECT max(n) FROM up"


@pytest.fixture
async def fake():
    async with FakeDiscord() as fake:
        yield fake


async def test_a_new_database_is_announced_at_the_first_start_that_works(fake, tmp_path):
    fake.fail("GET", "/users/@me", 401)
    async with started(fake, tmp_path) as bot:
        assert await bot.wait() == 2
    for announcements in (1, 0):
        async with started(fake, tmp_path) as bot:
            log = await log_until(bot, "Connected as")
        line = f"Made a new database, as there was none at {tmp_path / 'blackjack.db'}."
        assert log.count(line) == announcements


@pytest.mark.parametrize("trouble", ["locked", "full", "full in an upgrade"])
async def test_a_passing_fault_gets_a_status_that_is_retried(fake, tmp_path, trouble):
    path = shutil.copy(RELEASED[3] / "blackjack.db", tmp_path / "blackjack.db")
    if trouble != "full in an upgrade":
        open_writer(path).close()
    with closing(sqlite3.connect(path)) as db:
        if trouble == "locked":
            db.execute("BEGIN IMMEDIATE")
        async with started(fake, tmp_path) as bot:
            if trouble != "locked":
                room = 1 if trouble == "full" else path.stat().st_size // 2
                resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, room))
            await log_until(bot, f"Cannot write the database {path}: ")
            assert await bot.wait() == 75
    async with started(fake, tmp_path) as bot:
        await log_until(bot, "Add the bot to a server")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_while_reconnecting_is_not_swallowed(fake, tmp_path, number):
    reconnecting, stopped = asyncio.Event(), asyncio.Event()

    async def stall():
        reconnecting.set()
        await stopped.wait()

    async with started(fake, tmp_path) as bot:
        await asyncio.wait_for(fake.gateway.identified.wait(), 30)
        with before_hello(stall):
            await fake.gateway.drop(0, resumable=True)
            await reconnecting.wait()
            try:
                status, log = await stop(bot, number)
            finally:
                stopped.set()
    assert (status, log.endswith("Shutting down\n")) == (0, True)


@pytest.mark.parametrize(
    ("trial", "last_words"),
    [
        (f"data.run({ENDLESS_SQL!r})", "Shutting down"),
        ("import time; time.sleep(600)", "without waiting any longer"),
    ],
    ids=["in a long statement", "stuck"],
)
async def test_a_stop_in_an_upgrade_leaves_the_database_as_it_was(
    fake, tmp_path, trial, last_words
):
    path = shutil.copy(RELEASED[3] / "blackjack.db", tmp_path / "blackjack.db")
    migrations_with(
        tmp_path / "migrations", f"import sys; print('begun', file=sys.stderr)\n{trial}"
    )
    (tmp_path / "trial.py").write_text(WITH_TRIAL_MIGRATION)
    async with started(fake, tmp_path, "trial.py") as bot:
        await log_until(bot, "begun\n")
        status, log = await stop(bot)
    assert status == 0
    assert last_words in log
    assert path.read_bytes() == (RELEASED[3] / "blackjack.db").read_bytes()
