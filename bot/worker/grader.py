"""Grades finished rounds in the background, in batches short enough to let a hint in between.

When a batch fails, its rounds are tried one at a time. One that fails alone is set aside, for
longer each time, while the rest go on. It stays in the stored queue, as the fault may be passing.
"""

import asyncio
import logging
from collections import Counter

from bot.engine import coaching
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.refusals import Refusal
from bot.store import stats
from bot.worker import jobs
from bot.worker.pool import JobLost, Priority, Worker

log = logging.getLogger(__name__)

BATCH = 100
BATCH_CPU_SECONDS = 0.25
GATHER_SECONDS = 20
FIRST_RETRY_SECONDS = 60
RETRY_GROWTH = 10


class Grader:
    def __init__(self, engine: Engine, worker: Worker) -> None:
        self._engine = engine
        self._worker = worker
        self._grading = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._wanted = False
        self._last_suspect = 0  # Rounds up to this id are graded one at a time.
        self._failures: Counter[int] = Counter()
        self._set_aside: dict[int, asyncio.TimerHandle] = {}
        engine.listeners.append(self._committed)

    def start_soon(self) -> None:
        self._wanted = True
        self._task = self._task or asyncio.create_task(self._catch_up())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        for retry in self._set_aside.values():
            retry.cancel()

    async def freshen(self) -> None:
        """Before showing statistics, add the latest rounds, unless there is a backlog."""
        if not self._grading.locked():
            await self._grade_batch(Priority.FIGURES)

    def _committed(self, effects: Effects) -> None:
        if effects.rounds_to_grade:
            self.start_soon()

    async def _catch_up(self) -> None:
        while self._wanted:
            await asyncio.sleep(GATHER_SECONDS)
            self._wanted = False
            try:
                while await self._grade_batch(Priority.BACKGROUND):
                    pass
            except Exception:
                log.exception("Could not grade the latest rounds; they stay in the queue")
        self._task = None

    async def _grade_batch(self, priority: Priority) -> bool:
        """Returns whether to go straight on to another."""
        async with self._grading:
            aside = set(self._set_aside)
            waiting = await self._engine.read(lambda tx: stats.oldest_ungraded(tx.db, BATCH, aside))
            if not waiting:
                return False
            oldest = min(waiting)
            rounds = {oldest: waiting[oldest]} if oldest <= self._last_suspect else waiting
            try:
                outcomes = await self._worker.run(
                    jobs.outcomes, rounds, BATCH_CPU_SECONDS, priority=priority
                )
            except (JobLost, *jobs.PASSING_FAULTS) as fault:
                self._suspect(list(rounds), fault)
                self.start_soon()
                return False
            except Refusal:  # The queue is full or the bot is stopping; no round is to blame.
                return False
            await self._engine.write(coaching.add_outcomes, outcomes)
            return len(outcomes) < len(waiting) or len(waiting) == BATCH

    def _suspect(self, round_ids: list[int], fault: Exception) -> None:
        self._last_suspect = max(self._last_suspect, *round_ids)
        if len(round_ids) > 1:
            log.warning("Could not grade %d rounds (%r); trying them singly", len(round_ids), fault)
            return
        (round_id,) = round_ids
        seconds = FIRST_RETRY_SECONDS * RETRY_GROWTH ** self._failures[round_id]
        self._failures[round_id] += 1
        loop = asyncio.get_running_loop()
        self._set_aside[round_id] = loop.call_later(seconds, self._bring_back, round_id)
        log.warning(
            "Could not grade stored round %d (%r); next try in %d s", round_id, fault, seconds
        )

    def _bring_back(self, round_id: int) -> None:
        del self._set_aside[round_id]
        self.start_soon()
