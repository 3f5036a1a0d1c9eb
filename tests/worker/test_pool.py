import asyncio
import errno
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from bot.client import EXTENSIONS
from bot.game.refusals import Refusal
from bot.game.variants import PRESETS
from bot.worker import jobs, pool
from bot.worker.pool import LONGEST_QUEUE, JobLost, Priority, Worker
from bot.worker.process import WorkerProcess
from tests.worker import mishaps
from tests.worker.kills import survive_faults

LARGE = bytes(range(256)) * 4096  # Many times what a pipe holds.
FAULTS = pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=lambda s: s.name)


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
def hurry(monkeypatch):
    """Shortens the deadline of the next attempt only, so that a slow machine can still recover."""
    call, limits = WorkerProcess.call, []

    def hurried(process, job, seconds):
        return call(process, job, limits.pop() if limits else seconds)

    monkeypatch.setattr(WorkerProcess, "call", hurried)
    return lambda: limits.append(0.5)


async def test_a_dead_worker_is_replaced(worker):
    first = await worker.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await worker.run(os.getpid) not in (first, os.getpid())
    assert not psutil.pid_exists(first)


@FAULTS
async def test_half_an_answer_costs_only_the_process(worker, hurry, fault, capfd):
    first = await worker.run(os.getpid)
    await worker.run(mishaps.fail_in_next_answer, fault)
    hurry()
    assert await worker.run(bytes, LARGE) == LARGE
    assert not psutil.pid_exists(first)
    assert capfd.readouterr().err == ""


async def test_half_a_request_costs_only_the_process(worker, hurry, caplog):
    os.kill(await worker.run(os.getpid), signal.SIGSTOP)
    hurry()
    assert await worker.run(len, LARGE) == len(LARGE)
    assert "no answer in 0.5 seconds" in caplog.text


async def test_a_job_that_kills_each_worker_is_given_up(worker):
    with pytest.raises(JobLost):
        await worker.run(os._exit, 1)
    assert await worker.run(abs, -2) == 2


async def test_a_job_that_hangs_each_worker_is_given_up(worker, monkeypatch):
    monkeypatch.setattr("bot.worker.pool.LONGEST_JOB_SECONDS", 0.2)
    with pytest.raises(JobLost):
        await worker.run(signal.pause)


async def test_a_worker_that_cannot_start_is_tried_again_later(worker, monkeypatch, caplog):
    def no_room(*_, **__):
        raise OSError(errno.ENOMEM, "No room")

    with monkeypatch.context() as patch, pytest.raises(JobLost):
        patch.setattr(subprocess, "Popen", no_room)
        await worker.run(abs, -2)
    assert "No room" in caplog.text
    assert await worker.run(abs, -2) == 2


async def test_errors_and_prints_leave_the_process_in_step(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(ZeroDivisionError, match="In the worker:\nTraceback"):
        await worker.run(divmod, 1, 0)
    with pytest.raises(TypeError, match="pickle"):
        await worker.run(memoryview, b"")
    await worker.run(os.write, 1, b"noise")
    assert await worker.run(os.getpid) == first


async def test_the_most_urgent_go_first_and_each_priority_has_its_own_room(worker):
    os.kill(pid := await worker.run(os.getpid), signal.SIGSTOP)
    asked = [priority for priority in reversed(Priority) for _ in range(LONGEST_QUEUE)]
    tasks = [asyncio.create_task(worker.run(time.monotonic_ns, priority=each)) for each in asked]
    await asyncio.sleep(0)
    for priority in Priority:
        with pytest.raises(Refusal):
            await worker.run(abs, -1, priority=priority)
    os.kill(pid, signal.SIGCONT)
    times = await asyncio.gather(*tasks)
    # Whichever ran first may have been taken before the rest were queued.
    _, *ran = [(asked[n], n) for n in sorted(range(len(asked)), key=times.__getitem__)]
    assert ran == sorted(ran)


async def order_of(worker, requests, between=lambda: None):
    """The order in which jobs run, by their places in `requests`, if all wait for a first one."""
    os.kill(pid := await worker.run(os.getpid), signal.SIGSTOP)
    ahead = asyncio.create_task(worker.run(abs, -1))
    await asyncio.sleep(0.05)
    tasks = []
    for options in requests:
        tasks.append(asyncio.create_task(worker.run(time.monotonic_ns, **options)))
        await asyncio.sleep(0)
        between()
    os.kill(pid, signal.SIGCONT)
    _, *times = await asyncio.gather(ahead, *tasks)
    return sorted(range(len(times)), key=times.__getitem__)


async def test_members_take_turns_however_many_jobs_one_of_them_asks_for(worker):
    flood = [{"priority": Priority.DRILL, "asker": 1}] * (LONGEST_QUEUE + 1)
    order = await order_of(worker, [*flood, {"priority": Priority.DRILL, "asker": 2}])
    assert order.index(len(flood)) == 1


async def test_a_job_that_has_waited_long_goes_ahead_of_newer_hints(worker, monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(pool, "time", clock)
    requests = [{"priority": Priority.BACKGROUND}, {"priority": Priority.HINT}]
    assert await order_of(worker, requests) == [1, 0]
    assert await order_of(worker, requests, lambda: setattr(clock, "monotonic", lambda: 31)) == [
        0,
        1,
    ]


async def test_an_abandoned_job_is_not_run(worker, tmp_path):
    os.kill(pid := await worker.run(os.getpid), signal.SIGSTOP)
    ahead = asyncio.create_task(worker.run(abs, -1))
    await asyncio.sleep(0)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(worker.run(os.mkdir, tmp_path / "ran"), 0.01)
    os.kill(pid, signal.SIGCONT)
    assert [await ahead, await worker.run(abs, -2)] == [1, 2]
    assert not (tmp_path / "ran").exists()


async def test_closing_refuses_all_that_waits_on_a_frozen_worker(worker, caplog):
    os.kill(await worker.run(os.getpid), signal.SIGSTOP)
    waiting = asyncio.gather(*(worker.run(len, LARGE) for _ in range(3)), return_exceptions=True)
    await asyncio.sleep(0.05)
    worker.close()
    assert [type(outcome) for outcome in await waiting] == [Refusal] * 3
    with pytest.raises(Refusal):
        await worker.run(abs, -1)
    assert caplog.text == ""


async def test_the_worker_is_niced_and_holds_none_of_our_files(worker, tmp_path):
    with (tmp_path / "lock").open("w") as lock:
        os.set_inheritable(lock.fileno(), True)
        process = psutil.Process(await worker.run(os.getpid))
    assert lock.name not in [file.path for file in process.open_files()]
    assert process.nice() == min(psutil.Process().nice() + 10, 19)


def test_the_main_process_loads_neither_numpy_nor_pillow():
    code = f"import sys, bot.cli.run, {', '.join(EXTENSIONS)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "discord" in loaded
    assert not {"numpy", "PIL"} & set(loaded)


@pytest.mark.parametrize(
    "ending",
    [
        "worker.close()",
        "os.kill(os.getpid(), signal.SIGKILL)",
        "os.killpg(0, signal.SIGINT); await asyncio.sleep(0.2); worker.close()",
    ],
    ids=["closed", "killed", "Ctrl-C"],
)
def test_a_busy_worker_ends_quietly_with_the_bot(ending):
    code = f"""
import asyncio, os, signal
from bot.worker.pool import Worker
async def main():
    signal.signal(signal.SIGINT, lambda *_: None)
    worker = Worker()
    await worker.run(os.write, 2, b"started")
    asyncio.create_task(worker.run(signal.pause))
    await asyncio.sleep(0.1)
    {ending}
asyncio.run(main())
"""
    # The pipe stays open for as long as the worker lives.
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, timeout=30, start_new_session=True
    )
    assert done.stderr == b"started"


def test_kills_and_freezes_at_random_moments_leave_no_request_unanswered():
    total, _ = survive_faults(8)
    assert total["recoveries before the stop"]
    assert total["SIGKILL in traffic"] + total["SIGKILL while starting"]
    assert total["SIGSTOP in traffic"] + total["SIGSTOP while starting"]


async def test_a_hint_overtakes_a_long_solve_that_has_begun(worker):
    await worker.run(os.getpid)
    solving = asyncio.create_task(worker.run(jobs.chart, PRESETS["spanish"]))
    await asyncio.sleep(0.05)
    await worker.run(abs, -1, priority=Priority.HINT)
    assert not solving.done()
    assert (await solving).grids
