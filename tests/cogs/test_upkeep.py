"""Upkeep under a wrong clock, and long jobs in the running bot."""

import sqlite3

import pytest

from bot.client import BlackjackBot
from bot.engine import chores, resets, upkeep
from bot.store import chores as stored_chores
from bot.store.chores import Chore, ChoreKind
from tests.cogs.admin.test_chips import reset
from tests.cogs.test_account import forget, take_break, traces
from tests.support.casino import said, text_of

HOUR, DAY, YEAR = 3600, 86_400, 365 * 86_400


def set_clock(bot, error):
    right = vars(bot).setdefault("right_time", bot.engine.now)
    bot.engine.now = lambda: right() + error


async def restart_with_clock(casino, error):
    await casino.stop()
    bot = BlackjackBot(casino.path, casino.bot.worker)
    set_clock(bot, error)
    await casino.env.restart_bot(bot)


async def lose_a_server(casino):
    """Returns the id of one that has chips, and has just removed the bot."""
    guild = casino.env.create_guild()
    channel = guild.create_text_channel("table")
    await casino.slash(guild.add_member(casino.bob.user), "daily", channel)
    casino.env.backend.remove_guild(guild.id)
    await casino.env.settle()
    return guild.id


def is_stored(casino, server_id):
    return server_id in [row[0] for row in casino.dump()["servers"]]


async def is_paid(casino, who):
    before = await casino.chips(who)
    await casino.slash(who, "daily")
    return await casino.chips(who) != before


async def test_a_clock_that_is_a_year_ahead_expires_nothing(casino, stack):
    stack("AS 9H KD 7C")
    await casino.economy(gift_account_days=0)
    await casino.deal(casino.bob)
    await casino.slash(casino.bob, "give", member=casino.carol, amount="250")
    await take_break(casino, "1 week")
    gone = await lose_a_server(casino)
    for _ in range(2):
        await restart_with_clock(casino, YEAR)
        await casino.slash(casino.bob, "balance")
        await casino.wait(7 * HOUR)
    await casino.restart()
    assert "on a break" in said(await casino.play(casino.alice, 5))
    assert "get 0 more" in said(
        await casino.slash(casino.bob, "give", member=casino.carol, amount="1")
    )
    board = await casino.slash(casino.bob, "leaderboard", period="this week")
    assert "+150" in text_of(board.response)
    assert is_stored(casino, gone)


@pytest.mark.parametrize("error", [2 * DAY, YEAR])
@pytest.mark.parametrize("restarted", [True, False], ids=["by a restart", "while running"])
async def test_no_wait_is_longer_than_its_setting_once_the_clock_is_put_right(
    casino, error, restarted
):
    def give():
        return casino.slash(casino.bob, "give", member=casino.carol, amount="250")

    async def take_rescue():
        offer = await casino.play(casino.alice, 5)
        await casino.alice.click(offer.response, label="Take the rescue")
        assert await casino.chips(casino.alice) == (50, 0)
        await casino.admin("take", member=casino.alice, amount="all", reason="test")

    await casino.economy(gift_account_days=0)
    await casino.make_broke(casino.alice)
    await restart_with_clock(casino, error)
    await take_rescue()
    await give()
    assert await is_paid(casino, casino.bob)
    if restarted:
        await casino.restart()
    else:
        set_clock(casino.bot, 0)
        assert not await is_paid(casino, casino.bob)
    await casino.wait(30 * 60 + 1)
    await take_rescue()
    await casino.wait(DAY - 30 * 60)
    assert await is_paid(casino, casino.bob)
    await give()
    assert await casino.chips(casino.carol) == (1500, 0)


@pytest.mark.parametrize("error", [-30, -HOUR, -YEAR])
async def test_a_clock_that_steps_back_pays_no_daily_twice(casino, error):
    assert await is_paid(casino, casino.alice)
    await restart_with_clock(casino, error)
    assert not await is_paid(casino, casino.alice)
    await casino.restart()
    await casino.wait(22 * 3600 - 120)
    assert not await is_paid(casino, casino.alice)


async def test_a_clock_that_is_far_behind_brings_no_purge_forward(casino):
    await restart_with_clock(casino, -YEAR)
    gone = await lose_a_server(casino)
    await casino.restart()
    await casino.slash(casino.bob, "balance")
    await casino.wait_days(29)
    assert is_stored(casino, gone)
    await casino.wait_days(2)
    assert not is_stored(casino, gone)


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(stored_chores, "ROWS_A_STEP", 1)
    monkeypatch.setattr(resets, "MEMBERS_A_STEP", 1)


async def test_the_answer_to_a_reset_or_an_erasure_waits_for_its_last_step(
    casino, stack, small_steps
):
    stack("AS AH 9H KD KC 7C")
    await casino.deal(casino.alice, casino.bob)
    await casino.slash(casino.carol, "daily")
    with casino.patience():
        assert "has begun" in await reset(casino, "season")
        for who in (casino.alice, casino.bob, casino.carol):
            assert await casino.chips(who) == (1000, 0)
        assert "is erased" in await forget(casino, casino.alice)
    assert traces(casino, casino.alice) == set()


@pytest.mark.parametrize("restarted", [True, False], ids=["after a restart", "after a minute"])
async def test_a_purge_that_was_cut_short_carries_on(
    casino, small_steps, monkeypatch, errors, restarted
):
    purge_some, taken = chores.STEPS[ChoreKind.PURGE], []

    def fail_once(tx, chore):
        taken.append(chore)
        if len(taken) == 3:
            raise sqlite3.OperationalError("database or disk is full")
        return purge_some(tx, chore)

    monkeypatch.setitem(chores.STEPS, ChoreKind.PURGE, fail_once)
    monkeypatch.setattr(upkeep, "PURGE_SECONDS", 0)
    gone = await lose_a_server(casino)
    await casino.restart()
    assert "purge failed" in errors.pop().getMessage()
    assert is_stored(casino, gone)
    assert casino.bot.engine.chores.is_purging(gone)
    assert casino.audit() == []
    monkeypatch.setattr(upkeep, "PURGE_SECONDS", YEAR)
    await (casino.restart() if restarted else casino.wait(61))
    assert not is_stored(casino, gone)
    assert not casino.bot.engine.chores.is_purging(gone)


async def test_a_server_that_returns_in_mid_purge_sees_none_of_its_old_data(casino, monkeypatch):
    assert await is_paid(casino, casino.alice)
    monkeypatch.setattr(chores, "PAUSE_SECONDS", HOUR)
    purge = Chore(ChoreKind.PURGE, casino.guild.id)
    await casino.bot.database.write(lambda db: stored_chores.add(db, purge))
    await casino.restart()
    for command in ("balance", "leaderboard", "history", "play"):
        assert "deleting this server's old data" in said(await casino.slash(casino.alice, command))
    await casino.wait(5 * HOUR)
    assert await casino.chips(casino.alice) == (1000, 0)
    assert await is_paid(casino, casino.alice)
