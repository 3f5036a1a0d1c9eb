"""The scheduler, on a clock that jumps to each timer."""

import asyncio
import sqlite3

import pytest

from bot.scheduler import OutsideFailure, Scheduler
from tests.simulation.machine import VirtualLoop


def times_of_runs(outcomes, script=(), takes=0):
    """When a job runs that returns or raises each outcome, and is asked for as `script` says."""
    outcomes, times = iter(outcomes), []

    async def job():
        times.append(round(asyncio.get_running_loop().time() - began))
        await asyncio.sleep(takes)
        if isinstance(outcome := next(outcomes, None), Exception):
            raise outcome
        return outcome

    async def run():
        nonlocal began
        scheduler, began = Scheduler(), asyncio.get_running_loop().time()
        for pause, delay in script or [(0, 0)]:
            await asyncio.sleep(pause)
            scheduler.stop() if delay is None else scheduler.schedule("job", job, delay)
        await asyncio.sleep(10**6)
        assert not scheduler.is_scheduled("job")

    began = 0
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(run())
    return times


def test_a_job_runs_again_when_it_says():
    assert times_of_runs([10, 0, 5]) == [0, 10, 10, 15]


def test_the_earliest_request_wins_and_later_ones_join_it():
    assert times_of_runs([], [(0, 20), (5, 20), (1, 4)]) == [10]


def test_requests_during_a_run_bring_one_more_run_after_it():
    assert times_of_runs([], [(0, 0), (1, 0), (1, 0)], takes=10) == [0, 10]
    assert times_of_runs([], [(0, 0), (1, 20)], takes=10) == [0, 21]


@pytest.mark.parametrize(
    ("error", "times", "has_traceback"),
    [
        (sqlite3.OperationalError(), [0, 2, 6, 14, 16], True),
        (OutsideFailure(), [0, 60, 660, 668, 728], False),
        (ZeroDivisionError(), [0, 60, 660, 668, 728], True),
    ],
)
def test_failures_back_off_until_a_run_works(caplog, error, times, has_traceback):
    assert times_of_runs([error, error, 8, error]) == times
    assert [bool(each.exc_info) for each in caplog.records] == [has_traceback] * 3


def test_a_request_during_a_run_that_fails_does_not_hurry_the_retry():
    assert times_of_runs([OutsideFailure()], [(0, 0), (1, 0)], takes=10) == [0, 70]


def test_nothing_runs_once_it_has_stopped():
    assert times_of_runs([10, 10], [(0, 0), (15, None), (1, 0)]) == [0, 10]
