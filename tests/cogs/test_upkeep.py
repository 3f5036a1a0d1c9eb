"""The purge of a server, and long jobs in the running bot."""

import pytest

from bot.engine import batch_jobs, resets, upkeep
from bot.store import batch_jobs as stored_batch_jobs
from bot.store.batch_jobs import BatchJob, BatchJobKind
from tests.support.admins import reset
from tests.support.casino import said
from tests.support.members import forget, traces

HOUR, DAY, YEAR = 3600, 86_400, 365 * 86_400


async def lose_a_server(casino):
    """Returns the id of one that has chips and a practice table, and has just removed the bot."""
    guild = casino.env.create_guild()
    channel = guild.create_text_channel("table")
    bob = guild.add_member(casino.bob.user)
    await casino.slash(bob, "daily", channel)
    await casino.slash(bob, "train", channel, drill="table")
    casino.env.backend.remove_guild(guild.id)
    await casino.env.settle()
    return guild.id


def is_stored(casino, server_id):
    return server_id in [row[0] for row in casino.dump()["servers"]]


async def is_paid(casino, who):
    before = await casino.chips(who)
    await casino.slash(who, "daily")
    return await casino.chips(who) != before


async def test_a_server_is_purged_thirty_days_after_it_removed_the_bot(casino):
    gone = await lose_a_server(casino)
    await casino.restart()
    await casino.wait_days(29)
    assert is_stored(casino, gone)
    await casino.wait_days(2)
    assert not is_stored(casino, gone)


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(stored_batch_jobs, "ROWS_A_STEP", 1)
    monkeypatch.setattr(resets, "MEMBERS_A_STEP", 1)


async def test_the_answer_to_a_reset_or_an_erasure_waits_for_its_last_step(
    casino, stack, small_steps
):
    stack("AS AH 9H KD KC 7C")
    await casino.deal(casino.alice, casino.bob)
    await casino.slash(casino.carol, "daily")
    with casino.patience():
        assert "has started" in await reset(casino, "season")
        for who in (casino.alice, casino.bob, casino.carol):
            assert await casino.chips(who) == (1000, 0)
        assert "is erased" in await forget(casino, casino.alice)
    assert traces(casino, casino.alice) == set()


@pytest.mark.parametrize("restarted", [True, False], ids=["after a restart", "after a minute"])
async def test_a_purge_that_was_cut_short_carries_on(
    casino, small_steps, monkeypatch, errors, restarted
):
    purge_some, taken = batch_jobs.STEPS[BatchJobKind.PURGE], []

    def fail_once(tx, batch_job):
        taken.append(batch_job)
        if len(taken) == 3:
            raise MemoryError
        return purge_some(tx, batch_job)

    monkeypatch.setitem(batch_jobs.STEPS, BatchJobKind.PURGE, fail_once)
    monkeypatch.setattr(upkeep, "PURGE_SECONDS", 0)
    gone = await lose_a_server(casino)
    await casino.restart()
    assert "purge failed" in errors.pop().getMessage()
    assert is_stored(casino, gone)
    assert casino.bot.engine.batch_jobs.is_purging(gone)
    assert casino.audit() == []
    monkeypatch.setattr(upkeep, "PURGE_SECONDS", YEAR)
    await (casino.restart() if restarted else casino.wait(61))
    assert not is_stored(casino, gone)
    assert not casino.bot.engine.batch_jobs.is_purging(gone)


async def test_a_server_that_returns_in_mid_purge_sees_none_of_its_old_data(casino, monkeypatch):
    assert await is_paid(casino, casino.alice)
    monkeypatch.setattr(batch_jobs, "PAUSE_SECONDS", HOUR)
    purge = BatchJob(BatchJobKind.PURGE, casino.guild.id)
    await casino.bot.database.write(lambda db: stored_batch_jobs.add(db, purge))
    await casino.restart()
    for command in ("balance", "leaderboard", "history", "play"):
        assert "deleting this server's old data" in said(await casino.slash(casino.alice, command))
    await casino.wait(5 * HOUR)
    assert await casino.chips(casino.alice) == (1000, 0)
    assert await is_paid(casino, casino.alice)
