"""The main process's handle on the worker: a queue, and a thread that feeds the process from it."""

import asyncio
import itertools
import logging
import time
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext
from enum import Enum, IntEnum, auto
from functools import partial
from queue import PriorityQueue
from typing import Any, NamedTuple, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.game.refusals import Refusal
from bot.odds.steps import TURN_SECONDS, Paused, run_for
from bot.worker.process import ProcessLost, WorkerProcess

log = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

LONGEST_QUEUE = 32  # For each priority.
LONGEST_JOB_SECONDS = 60
ATTEMPTS = 2
PARTING_SECONDS = 1


class Priority(IntEnum):
    """How urgent a job is, as the seconds for which newer hints may go ahead of it.

    The head start is limited, so no job waits for ever.
    """

    HINT = 0  # The player's clock is running.
    DRILL = 2
    FIGURES = 3
    CHART = 4
    BACKGROUND = 30


class WorkerWhy(Enum):
    """Why the worker refused a job."""

    BUSY = auto()


class JobLost(Refusal):
    """The worker process was lost on every attempt at a job. The job may not be to blame."""

    def __init__(self) -> None:
        super().__init__(WorkerWhy.BUSY)


class _Request(NamedTuple):
    """One turn of a job, waiting in the queue."""

    due: float
    ticket: int  # Unique, so that requests are ordered by the first two fields alone.
    job: Callable[[], Any]
    answer: Future[Any]


class Worker:
    """Runs jobs in the worker process, the most urgent first.

    It starts the process at the first job, and starts another if that one dies or stops answering.
    """

    def __init__(self) -> None:
        self._requests: PriorityQueue[_Request] = PriorityQueue()
        self._callers: set[asyncio.Task[Any]] = set()
        self._queued: Counter[Priority] = Counter()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._tickets = itertools.count()
        self._feeder = ThreadPoolExecutor(1, "odds-worker")
        self._process: WorkerProcess | None = None  # Only the feeder sets it.
        self._closed = False

    async def run(
        self,
        job: Callable[[*Arguments], T],
        *args: *Arguments,
        priority: Priority = Priority.FIGURES,
        asker: Hashable = None,
    ) -> T:
        """Run a job for `asker`, who is a member's id, or None for the bot's own work.

        Members take turns, because each has only one job in the queue at a time. It refuses if too
        many jobs are waiting, if the job is lost, or after `close`.
        """
        caller = asyncio.current_task()
        assert caller
        self._callers.add(caller)
        try:
            async with self._turns.setdefault(asker, asyncio.Lock()) if asker else nullcontext():
                return await self._queue(partial(job, *args), priority)
        finally:
            self._callers.remove(caller)

    def close(self) -> None:
        """Kill the process, and so refuse every job that is running or waiting."""
        if self._closed:
            return
        self._closed = True
        if process := self._process:
            process.kill()
        self._feeder.submit(self._discard_process)
        self._feeder.shutdown(wait=False)

    async def close_and_let_callers_reply(self) -> None:
        """Close the worker, and give the refused callers a moment to tell their players."""
        self.close()
        if self._callers:
            await asyncio.wait(self._callers, timeout=PARTING_SECONDS)

    async def _queue(self, job: Callable[[], T], priority: Priority) -> T:
        if self._queued[priority] >= LONGEST_QUEUE:
            raise Refusal(WorkerWhy.BUSY)
        self._queued[priority] += 1
        try:
            for _ in range(ATTEMPTS):
                try:
                    return await self._in_turns(job, priority)
                except ProcessLost as loss:
                    self._refuse_if_closed()
                    log.warning("The odds worker %s; it will be replaced", loss)
            raise JobLost
        finally:
            self._queued[priority] -= 1

    async def _in_turns(self, job: Callable[[], T], priority: Priority) -> T:
        """Run a job in short turns, so that a long solve lets newer jobs go first."""
        turn = partial(run_for, TURN_SECONDS, job)
        while True:
            self._refuse_if_closed()
            answer: Future[T] = Future()
            due = time.monotonic() + priority
            self._requests.put(_Request(due, next(self._tickets), turn, answer))
            self._feeder.submit(self._serve_most_urgent)
            try:
                return await asyncio.wrap_future(answer)
            except Paused:
                priority = max(priority, Priority.CHART)

    def _serve_most_urgent(self) -> None:
        request = self._requests.get_nowait()
        if request.answer.set_running_or_notify_cancel():
            try:
                request.answer.set_result(
                    self._live_process().call(request.job, LONGEST_JOB_SECONDS)
                )
            except Exception as error:
                request.answer.set_exception(error)

    def _live_process(self) -> WorkerProcess:
        self._refuse_if_closed()
        if not (self._process and self._process.alive):
            self._discard_process()
            self._process = WorkerProcess()
            self._refuse_if_closed()  # `close` may have come too early to see this one.
        return self._process

    def _discard_process(self) -> None:
        if self._process:
            self._process.discard()

    def _refuse_if_closed(self) -> None:
        if self._closed:
            raise Refusal(WorkerWhy.BUSY)
