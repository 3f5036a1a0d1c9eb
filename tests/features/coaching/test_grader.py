"""Grading in the real bot, with a worker of its own that may be killed."""

from functools import partial

import pytest

from bot.features.coaching import service
from bot.features.coaching.grader import GATHER_SECONDS
from bot.game.refusals import Refusal
from bot.scheduler import LASTING_WAITS
from bot.store import stats
from bot.worker import jobs
from bot.worker.pool import Worker, WorkerWhy
from bot.worker.process import WorkerProcess
from tests.worker import mishaps

ROUNDS = 4


@pytest.fixture
def warm_worker():
    worker = Worker()
    yield worker
    worker.close()


async def play_rounds(casino, stack):
    """Returns their stored archives."""
    stack(*["10S 9H 10D 8C"] * ROUNDS)
    await casino.deal(casino.alice)
    for label in ["Stand", "Bet again"] * (ROUNDS - 1) + ["Stand"]:
        await casino.click(casino.alice, label)
    return await casino.bot.engine.read(lambda tx: stats.oldest_ungraded(tx.db, ROUNDS, ()))


async def counted_and_waiting(casino):
    totals, waiting = await casino.bot.engine.read(
        service.stats_of, casino.guild.id, casino.alice.id
    )
    return totals.rounds, waiting


async def test_a_slow_batch_is_graded_in_parts(casino, stack, monkeypatch):
    rounds = await play_rounds(casino, stack)
    assert list(jobs.outcomes(rounds, 0)) == [min(rounds)]
    monkeypatch.setattr("bot.features.coaching.grader.BATCH_CPU_SECONDS", 0)
    await casino.wait(GATHER_SECONDS)
    assert await counted_and_waiting(casino) == (ROUNDS, 0)


@pytest.mark.parametrize("mishap", [mishaps.die, mishaps.hang, mishaps.run_out_of_memory])
async def test_a_bad_round_is_passed_over_and_kept(casino, stack, monkeypatch, caplog, mishap):
    bad = min(await play_rounds(casino, stack)) + 1
    call = WorkerProcess.call

    def hurried(process, job, seconds):
        hangs = mishap is mishaps.hang and bad in job.args[-1].args[-2]
        return call(process, job, 0.1 if hangs else seconds)

    with monkeypatch.context() as patch:
        patch.setattr(WorkerProcess, "call", hurried)
        patch.setattr(jobs, "outcomes", partial(mishaps.trip_over, {bad}, mishap))
        await casino.wait(3 * GATHER_SECONDS)
        assert await counted_and_waiting(casino) == (ROUNDS - 1, 1)
        await casino.wait(9 * LASTING_WAITS[0])
        assert caplog.text.count(f"Could not grade stored round {bad} ") == 2
    await casino.wait(3 * LASTING_WAITS[0])
    assert await counted_and_waiting(casino) == (ROUNDS, 0)


async def test_no_round_is_lost_while_every_worker_dies(casino, stack, monkeypatch):
    every = set(await play_rounds(casino, stack))
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "outcomes", partial(mishaps.trip_over, every, mishaps.die))
        await casino.wait(5 * LASTING_WAITS[0])
        assert await counted_and_waiting(casino) == (0, ROUNDS)
    await casino.wait(15 * LASTING_WAITS[0])
    assert await counted_and_waiting(casino) == (ROUNDS, 0)


async def test_a_full_queue_is_no_fault_of_the_rounds(casino, stack, monkeypatch, caplog):
    async def refuse(*_, **__):
        raise Refusal(WorkerWhy.BUSY)

    await play_rounds(casino, stack)
    with monkeypatch.context() as patch:
        patch.setattr(casino.bot.worker, "run", refuse)
        await casino.bot.grader.freshen()
    await casino.wait(GATHER_SECONDS)
    assert await counted_and_waiting(casino) == (ROUNDS, 0)
    assert "Could not grade" not in caplog.text


def test_only_a_fault_of_the_round_itself_drops_it(monkeypatch):
    assert jobs.outcomes({1: b"not an archive"}, 1) == {1: []}
    monkeypatch.setattr(jobs, "decode_archive", lambda _: mishaps.run_out_of_memory())
    with pytest.raises(MemoryError):
        jobs.outcomes({1: b""}, 1)
