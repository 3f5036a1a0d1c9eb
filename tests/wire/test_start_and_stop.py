"""What the real process says and does as it starts, and that it can always be stopped."""

import asyncio
import re
import resource
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from bot import __version__
from bot.store import copies
from bot.store.schema import open_writer
from tests.store.pins import RELEASED
from tests.store.upgrades import migrations_with
from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import open_table, reach_a_decision, tap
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


async def test_a_lost_database_is_refused_and_then_restored_by_name(fake, tmp_path):
    path, daily = tmp_path / "blackjack.db", tmp_path / "blackjack.db.daily-1.backup"
    with closing(open_writer(path)) as db:
        copies.write(db, daily)
    path.unlink()
    async with started(fake, tmp_path) as bot:
        await log_until(bot, f"is missing, but these show that there was one: {daily.name}")
        assert await bot.wait() == 2
    assert (path.exists(), list(fake.requests)) == (False, [])
    shutil.copy(daily, tmp_path / "blackjack.db.restore")
    for restores in (1, 0):
        async with started(fake, tmp_path) as bot:
            log = await log_until(bot, "Add the bot to a server")
        assert log.count("Restored ") == log.count("live rounds were refunded") == restores


async def test_old_copies_are_looked_after_with_daily_backups_off(fake, tmp_path):
    shutil.copy(RELEASED[3] / "blackjack.db", tmp_path)
    (tmp_path / ".env").write_text("BLACKJACK_BACKUPS=0")
    async with started(fake, tmp_path) as bot:
        await log_until(bot, "blackjack.db.format-3.backup will be deleted on")


async def test_a_bot_that_is_short_of_logins_waits_and_can_be_stopped(tmp_path):
    class ShortOfLogins(FakeDiscord):
        def _route(self, method, parts, body):
            answer = super()._route(method, parts, body)
            if parts == ["gateway", "bot"]:
                answer["session_start_limit"] |= {"remaining": 50, "reset_after": 600_000}
            return answer

    async with ShortOfLogins() as fake, started(fake, tmp_path) as bot:
        await log_until(bot, "Waiting 600 seconds before connecting. This token has used 950 of")
        status, log = await stop(bot)
    assert (status, log.endswith("Shutting down\n"), fake.gateway.identifies) == (0, True, 0)


async def test_the_quietest_log_still_has_what_a_host_needs_to_start(fake, tmp_path):
    (tmp_path / ".env").write_text("BLACKJACK_LOG_LEVEL=error")
    async with started(fake, tmp_path) as bot:
        log = await log_until(bot, "Connected as")
    assert f"Starting blackjack-bot {__version__} " in log
    assert "oauth2/authorize" in log
    assert "Registered the slash commands" not in log


async def test_the_debug_log_holds_no_token_card_or_secret(fake, tmp_path):
    (tmp_path / ".env").write_text("BLACKJACK_LOG_LEVEL=debug")
    async with started(fake, tmp_path) as bot:
        log = await log_until(bot, "Connected as")
        table = await open_table(fake)
        await reach_a_decision(fake, table)
        await tap(fake, table, "Stand")
        log += (await stop(bot))[1]
    assert "received application_command /blackjack play" in log
    assert "has connected to Gateway" in log
    # Only a library's debug lines would quote a request, an event or a job.
    assert {name.split(".")[0] for name in re.findall(r" DEBUG (\S+):", log)} == {"bot"}
    tokens = [r.path.split("/")[3] for r in fake.requests if r.path.startswith("/interactions/")]
    assert len(tokens) > 1
    assert [token for token in ("fake.loopback.token", *tokens) if token in log] == []
    assert not re.search(r"[0-9a-f]{64}|\\x[0-9a-f]{2}|[♠♥♦♣]|<:\w+:\d+>", log)
