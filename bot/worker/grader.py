"""Grades finished rounds in the background, in batches small enough to let a hint in between."""

import asyncio
import logging
from contextlib import suppress

from bot.engine import coaching
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.refusals import Refusal
from bot.store import stats
from bot.worker import jobs
from bot.worker.pool import Worker

log = logging.getLogger(__name__)

BATCH = 100
GATHER_SECONDS = 20


class Grader:
    def __init__(self, engine: Engine, worker: Worker) -> None:
        self._engine = engine
        self._worker = worker
        self._grading = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._wanted = False
        engine.listeners.append(self._committed)

    def start_soon(self) -> None:
        self._wanted = True
        self._task = self._task or asyncio.create_task(self._catch_up())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def freshen(self) -> None:
        """Before showing statistics, add the latest rounds, unless there is a backlog."""
        if not self._grading.locked():
            with suppress(Refusal):  # The worker is busy; what is graded so far will do.
                await self._grade_batch()

    def _committed(self, effects: Effects) -> None:
        if effects.rounds_to_grade:
            self.start_soon()

    async def _catch_up(self) -> None:
        while self._wanted:
            await asyncio.sleep(GATHER_SECONDS)
            self._wanted = False
            try:
                while await self._grade_batch():
                    pass
            except Refusal:  # The worker is busy with players who are waiting.
                self._wanted = True
            except Exception:
                log.exception("Could not grade the latest rounds; they stay in the queue")
        self._task = None

    async def _grade_batch(self) -> bool:
        """Returns whether there may be more."""
        async with self._grading:
            rounds = await self._engine.read(lambda tx: stats.oldest_ungraded(tx.db, BATCH))
            if not rounds:
                return False
            outcomes = await self._worker.run(jobs.outcomes, rounds)
            await self._engine.write(coaching.add_outcomes, outcomes)
            return len(rounds) == BATCH
