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
