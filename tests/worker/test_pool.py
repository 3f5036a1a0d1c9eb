import asyncio
import os
import signal
import subprocess
import sys

import pytest

from bot.client import EXTENSIONS
from bot.game.refusals import Refusal
from bot.worker.pool import LONGEST_QUEUE, Worker


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


async def test_a_dead_worker_is_replaced(worker):
    first = await worker.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await worker.run(os.getpid) not in (first, os.getpid())


async def test_a_job_that_kills_each_worker_is_given_up(worker):
    with pytest.raises(Refusal):
        await worker.run(os._exit, 1)
    assert await worker.run(abs, -2) == 2


async def test_the_queue_is_bounded(worker):
    jobs = (worker.run(abs, -1) for _ in range(LONGEST_QUEUE + 3))
    outcomes = await asyncio.gather(*jobs, return_exceptions=True)
    assert outcomes.count(1) == LONGEST_QUEUE
    assert all(isinstance(outcome, Refusal) for outcome in outcomes[LONGEST_QUEUE:])


def test_the_main_process_loads_neither_numpy_nor_matplotlib():
    code = f"import sys, bot.cli.run, {', '.join(EXTENSIONS)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "discord" in loaded
    assert not {"numpy", "matplotlib"} & set(loaded)


async def test_a_job_that_hangs_costs_only_its_process(worker, monkeypatch):
    monkeypatch.setattr("bot.worker.pool.LONGEST_JOB_SECONDS", 0.2)
    with pytest.raises(Refusal):
        await worker.run(signal.pause)


@pytest.mark.parametrize("ending", ["worker.close()", "os.kill(os.getpid(), 9)"])
def test_a_busy_worker_ends_with_the_bot(ending):
    code = f"""
import asyncio, os, signal
from bot.worker.pool import Worker
async def main():
    worker = Worker()
    await worker.run(print, "started", flush=True)
    asyncio.create_task(worker.run(signal.pause))
    await asyncio.sleep(0.1)
    {ending}
asyncio.run(main())
"""
    # The pipe stays open for as long as the worker lives.
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=30)
    assert done.stdout == b"started\n"
