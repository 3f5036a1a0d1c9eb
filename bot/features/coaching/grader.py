"""Grades finished rounds in the background, in batches short enough to let a hint in between.

When a batch fails, its rounds are tried one at a time. One that fails alone is set aside, for
longer each time, while the rest go on. It stays in the stored queue, as the fault may be passing.
"""

import asyncio
import logging
from collections import Counter
from functools import partial

from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.features.coaching import service
from bot.game.refusals import Refusal
from bot.scheduler import backoff
from bot.store import stats
from bot.worker import jobs
from bot.worker.pool import JobLost, Priority, Worker

log = logging.getLogger(__name__)

BATCH = 100
BATCH_CPU_SECONDS = 0.25
GATHER_SECONDS = 20


class Grader:
    """Has the worker grade the queued rounds, and adds the results to players' statistics."""

    def __init__(self, engine: Engine, worker: Worker) -> None:
        self._engine = engine
        self._worker = worker
        self._grading = asyncio.Lock()
        self._last_suspect = 0  # Rounds up to this id are graded one at a time.
        self._failures: Counter[int] = Counter()
        self._set_aside: set[int] = set()
        engine.listeners.append(self._committed)

    def start_soon(self) -> None:
        self._engine.scheduler.schedule("grading rounds", self._catch_up, GATHER_SECONDS)

    async def freshen(self) -> None:
        """Grade one batch now, so that statistics are up to date, unless one is being graded."""
        if not self._grading.locked():
            await self._grade_batch(Priority.FIGURES)

    def _committed(self, effects: Effects) -> None:
        if effects.rounds_to_grade:
            self.start_soon()

    async def _catch_up(self) -> None:
        while await self._grade_batch(Priority.BACKGROUND):
            pass

    async def _grade_batch(self, priority: Priority) -> bool:
        """Grade the oldest rounds, and return whether to go straight on to another batch."""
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
            await self._engine.write(service.add_outcomes, outcomes)
            return len(outcomes) < len(waiting) or len(waiting) == BATCH

    def _suspect(self, round_ids: list[int], fault: Exception) -> None:
        self._last_suspect = max(self._last_suspect, *round_ids)
        if len(round_ids) > 1:
            log.warning("Could not grade %d rounds (%r); trying them singly", len(round_ids), fault)
            return
        (round_id,) = round_ids
        self._failures[round_id] += 1
        seconds = backoff(self._failures[round_id], is_passing=False)
        self._set_aside.add(round_id)
        bring_back = partial(self._bring_back, round_id)
        self._engine.scheduler.schedule(f"grading stored round {round_id}", bring_back, seconds)
        log.warning(
            "Could not grade stored round %d (%r); next try in %d s", round_id, fault, seconds
        )

    async def _bring_back(self, round_id: int) -> None:
        self._set_aside.remove(round_id)
        self.start_soon()
