"""Says how far an upgrade has got, and breaks it off when the process is asked to stop."""

import logging
import sqlite3
import time
from threading import Event

log = logging.getLogger(__name__)

REPORT_SECONDS = 5
SQLITE_STEPS_A_TICK = 20_000


class UpgradeProgress:
    """Logs the progress of an upgrade or a backup, and interrupts it once `stopping` is set."""

    def __init__(self, stopping: Event, *, quiet: bool) -> None:
        self.stopping = stopping
        self._level = logging.DEBUG if quiet else logging.INFO
        self._stage = self._detail = ""
        self._began = self._reported = time.monotonic()

    def watch(self, db: sqlite3.Connection) -> None:
        """Keep reporting, and stay stoppable, in the middle of a long statement."""
        db.set_progress_handler(self._tick, SQLITE_STEPS_A_TICK)

    def start(self, stage: str) -> None:
        self._stage, self._detail = stage, ""
        self._report()

    def reach(self, what: str, done: int, total: int) -> None:
        """Record how far the current stage has got, and raise if the work should stop."""
        self._detail = f", {done:,} of {total:,} {what}" if done < total else ""
        if self._tick():
            raise sqlite3.OperationalError("interrupted")  # As SQLite says when `_tick` stops it.

    def _tick(self) -> bool:
        if time.monotonic() - self._reported >= REPORT_SECONDS:
            self._report()
        return self.stopping.is_set()

    def _report(self) -> None:
        self._reported = time.monotonic()
        seconds = self._reported - self._began
        log.log(self._level, "Upgrade at %d s: %s%s", seconds, self._stage, self._detail)
