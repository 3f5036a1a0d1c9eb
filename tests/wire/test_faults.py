"""The real process, under a Discord and a disk that misbehave."""

import asyncio
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.wire.fake_discord import FakeDiscord
from tests.wire.kills import survive_kills
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    in_mid_hand,
    is_moved_notice,
    set_rule,
    stored_tables,
    table_in,
    tap,
    until,
    version_shown,
)
from tests.wire.servers import CHANNEL_ID


@pytest.fixture
async def fake(tmp_path):
    async with FakeDiscord(channels=3, limits=True) as fake:
        fake.threads[CHANNEL_ID + 2] = CHANNEL_ID
        # Its log goes to a pipe, which a limit on file sizes does not touch.
        fake.bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.PIPE)
        fake.stored = lambda channel=CHANNEL_ID: stored_tables(tmp_path)[channel]
        yield fake
        assert fake.bot.returncode is None
        assert not fake.unknown_routes
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as db:
        assert not db.execute("SELECT * FROM transfers WHERE reason = 'refund'").fetchall()
    assert b"voiding" not in await fake.bot.stderr.read()


async def shows_its_true_state(fake, channel=CHANNEL_ID):
    await until(lambda: version_shown(table_in(fake, channel)) == fake.stored(channel).version)


async def test_no_shown_move_is_lost_to_a_kill(tmp_path):
    states, results, rounds = await survive_kills(tmp_path, kills=5, players=6)
    assert states > 6
    assert results > 0
    assert rounds > 0


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_burst_of_errors(fake, status):
    table = await in_mid_hand(fake)
    for method, path in [("POST", "/interactions/*"), ("PATCH", "*")]:
        fake.fail(method, path, status, times=1 if status == 500 else 2)
    await fake.click(table, buttons_of(table)["Stand"], wait=False)
    await until(lambda: not fake.stored().live)
    await shows_its_true_state(fake)
    assert any(request.status == status for request in fake.requests)


async def test_lost_permissions_void_nothing_and_are_not_hammered(fake):
    await set_rule(fake, "turn_seconds", "5")
    table = await in_mid_hand(fake)
    fake.forbidden.add(CHANNEL_ID)
    await until(lambda: not fake.stored().live)
    assert "View Channel" in text_of((await fake.click(table, buttons_of(table)["Bet…"])).message)
    assert 0 < sum(request.status == 403 for request in fake.requests) <= 5
    fake.forbidden.clear()
    await fake.click(table, buttons_of(table)["Hit"])
    await shows_its_true_state(fake)


async def test_an_archived_thread_gets_a_new_message(fake):
    thread = CHANNEL_ID + 2
    old = await in_mid_hand(fake, channel=thread)
    fake.archived.add(thread)
    await fake.slash("blackjack stand", channel=thread)
    await shows_its_true_state(fake, thread)
    await until(lambda: is_moved_notice(old))


async def test_expired_tokens_give_way_to_the_channel_within_its_limit(fake):
    await in_mid_hand(fake)
    fake.token_lifetime = 0
    for bet in range(5, 25):
        await fake.slash("blackjack play", {"bet": str(bet)}, user=2)
    await shows_its_true_state(fake)
    assert sum(request.status == 401 for request in fake.requests) == 1
    assert sum(r.method == "PATCH" for r in fake.requests) < 12  # Those it must hold are merged.


@pytest.mark.parametrize("trouble", ["locked", "full"])
async def test_a_move_that_cannot_be_saved_is_refused_and_changes_nothing(fake, tmp_path, trouble):
    table = await in_mid_hand(fake)
    before, shown = fake.stored(), text_of(table)
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as db:
        if trouble == "locked":
            db.execute("BEGIN IMMEDIATE")
        else:
            resource.prlimit(fake.bot.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        click = await fake.click(table, buttons_of(table)["Hit"])
        await until(lambda: click.type == 4 or click.followups)
    assert "nothing changed" in text_of((click.followups or [click.message])[0])
    resource.prlimit(fake.bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (fake.stored(), text_of(table)) == (before, shown)
    await tap(fake, table, "Stand")


async def test_a_flooding_member_is_turned_away_while_another_plays(fake):
    table = await in_mid_hand(fake)
    options = {"user": 2, "channel": CHANNEL_ID + 1, "wait": False}
    flood = [await fake.slash("blackjack play", {"bet": "5"}, **options) for _ in range(300)]
    await tap(fake, table, "Stand")
    await until(lambda: all(each.type for each in flood))
    assert fake.stored(CHANNEL_ID + 1).version < 100
    assert any("a bit too fast" in text_of(each.message) for each in flood)


async def test_two_shards_and_a_dropped_gateway(tmp_path):
    async with FakeDiscord(channels=4, guilds=4, shards=2) as fake:
        await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)
        tables = await asyncio.gather(*(in_mid_hand(fake, channel=c) for c in fake.channels))
        await fake.gateway.drop(0, resumable=True)
        await fake.gateway.drop(1, resumable=False)
        await until(lambda: (fake.gateway.resumes, fake.gateway.identifies) == (1, 3), 60)
        for table in tables:
            await tap(fake, table, "Stand")
    assert not any(table.live for table in stored_tables(tmp_path).values())
