"""Runs all background work: at once, later or regularly, and again after a failure.

It stores nothing. Work that must outlast a restart is in the database, and its owner schedules it
again at the start.
"""

import asyncio
import logging
import math
import sqlite3
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

# Seconds to wait after each failure in a row. The last wait repeats.
PASSING_WAITS = (2, 4, 8, 15, 30, 60, 120, 300)
# These are long because 10,000 refused requests in ten minutes get the host's address banned.
LASTING_WAITS = (60, 600, 3600, 6 * 3600)

# A job returns how many seconds later it should run again, or None if it is done.
Job = Callable[[], Awaitable[float | None]]


def backoff(failures: int, *, is_passing: bool) -> int:
    """Seconds to wait after this many failures in a row, by whether their cause may soon pass."""
    waits = PASSING_WAITS if is_passing else LASTING_WAITS
    return waits[min(failures, len(waits)) - 1]


class OutsideFailure(Exception):
    """A failure that is not the bot's fault, and so is logged in one line with no traceback."""

    is_passing = False


@dataclass
class _Entry:
    """A scheduled job and its state."""

    job: Job
    task: asyncio.Task[None] | None = None  # While it is running.
    timer: asyncio.TimerHandle | None = None  # While it is waiting.
    due: float = math.inf  # The loop's time of its next run.
    failures: int = 0
    done: asyncio.Future[None] = field(default_factory=asyncio.Future)


class Scheduler:
    """Runs jobs by name, and never runs one name twice at once.

    A name is logged when its job fails, so it should say where the job is, but not for whom.
    """

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._stopped = False

    def schedule(self, name: Hashable, job: Job, delay: float = 0) -> None:
        """Run a job within `delay` seconds. If it is running now, it will run again afterwards."""
        if not self._stopped:
            self._plan(name, self._entries.setdefault(name, _Entry(job)), delay)

    def is_scheduled(self, name: Hashable) -> bool:
        """Whether the job is running or waiting to run."""
        return name in self._entries

    def is_backing_off(self, name: Hashable) -> bool:
        """Whether the job is waiting to be tried again after a failure."""
        entry = self._entries.get(name)
        return bool(entry and entry.failures and entry.timer)

    async def wait_for_run(self, name: Hashable, seconds: float) -> None:
        """Wait, but no longer than `seconds`, until the job is not running."""
        if (entry := self._entries.get(name)) and entry.task:
            await asyncio.wait([entry.task], timeout=seconds)

    async def wait_until_done(self, name: Hashable) -> None:
        """Wait until the job has no further run to make, however often it fails first."""
        while entry := self._entries.get(name):
            await asyncio.shield(entry.task or entry.done)

    def cancel(self, name: Hashable) -> None:
        if entry := self._entries.pop(name, None):
            for waiting in (entry.task, entry.timer, entry.done):
                if waiting:
                    waiting.cancel()

    def stop(self) -> None:
        """Cancel every job, and take no more."""
        self._stopped = True
        for name in list(self._entries):
            self.cancel(name)

    def _plan(self, name: Hashable, entry: _Entry, delay: float) -> None:
        loop = asyncio.get_running_loop()
        entry.due = min(entry.due, loop.time() + delay)
        if entry.task:
            return  # It looks at `due` when its run ends.
        if entry.timer:
            entry.timer.cancel()
        if delay > 0:
            entry.timer = loop.call_at(entry.due, self._start, name, entry)
        else:
            self._start(name, entry)

    def _start(self, name: Hashable, entry: _Entry) -> None:
        entry.timer, entry.task = None, asyncio.create_task(self._run(name, entry))

    async def _run(self, name: Hashable, entry: _Entry) -> None:
        loop, wait = asyncio.get_running_loop(), 0.0
        while wait <= 0:
            entry.due = math.inf
            wait = min(await self._attempt(name, entry), entry.due - loop.time())
        entry.task, entry.due = None, math.inf
        if wait < math.inf:
            self._plan(name, entry, wait)
        else:
            del self._entries[name]
            entry.done.set_result(None)

    async def _attempt(self, name: Hashable, entry: _Entry) -> float:
        """Run the job once. Returns the seconds until its next run, which may be infinite."""
        try:
            wait = await entry.job()
        except Exception as error:
            entry.failures += 1
            entry.due = math.inf  # Otherwise new requests would retry it with no pause.
            if isinstance(error, OutsideFailure):
                wait = backoff(entry.failures, is_passing=error.is_passing)
                log.warning("%s failed; next try in %d s: %s", name, wait, error)
            else:
                wait = backoff(entry.failures, is_passing=isinstance(error, sqlite3.Error))
                log.exception("%s failed; next try in %d s", name, wait)
            return wait
        entry.failures = 0
        return math.inf if wait is None else wait
