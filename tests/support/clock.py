"""A `time.monotonic` that can stand still, for the event loop, while a worker process is busy.

SimCord's limit for settling is in that time, so it waits for a solve however slow the machine is,
and none of the bot's timers comes due meanwhile. Other threads keep the real time, so that the
worker's own limit still ends a hang.
"""

import threading
import time

from simcord import _dpy_internals

from bot.store.database import Database
from bot.worker.process import WorkerProcess


class _Clock:
    def __init__(self):
        self._real = time.monotonic
        self._loop_thread, self._lock = threading.get_ident(), threading.RLock()
        self.left_out, self.stopped_at = 0.0, {}

    def now(self):
        return self._loop_time() if threading.get_ident() == self._loop_thread else self._real()

    def stop(self, process):
        with self._lock:
            self.stopped_at[process] = self._loop_time()

    def resume(self, process):
        with self._lock:
            if process in self.stopped_at:
                self.left_out = self._real() - self.stopped_at.pop(process)

    def _loop_time(self):
        with self._lock:
            if self.stopped_at:
                return min(self.stopped_at.values())
            return self._real() - self.left_out


_clock = _Clock()
# SimCord keeps its own reference to the clock, and a plugin may have imported it already.
assert _dpy_internals._REAL_MONOTONIC is time.monotonic
time.monotonic = _dpy_internals._REAL_MONOTONIC = _clock.now


def stop_the_clock_for_the_worker(patch):
    """Until the patch is undone, when the clock catches up with the real one."""
    real_call = WorkerProcess.call

    def call(process, *arguments):
        _clock.stop(process)
        try:
            return real_call(process, *arguments)
        finally:
            _clock.resume(process)

    patch.setattr(_clock, "left_out", 0.0)
    patch.setattr(_clock, "stopped_at", {})
    patch.setattr(WorkerProcess, "call", call)


def stop_the_clock_for_reports(patch):
    """Do the same for the database's long reads, which take seconds in a large server."""
    real_report = Database.report

    async def report(database, job):
        _clock.stop(job)
        try:
            return await real_report(database, job)
        finally:
            _clock.resume(job)

    patch.setattr(Database, "report", report)
