"""Runs long jobs in small steps, each in its own transaction, so that play goes on between them.

A job calls `Transaction.leave` for work that would hold up the writer. The batch job is stored in
the same commit, and its step is then repeated, across restarts, until it reports nothing left. A
step keeps all its state in the database, and must leave the database fit to play on.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

from bot.engine import membership, resets, upkeep
from bot.engine.transaction import Transaction
from bot.scheduler import Scheduler
from bot.store import batch_jobs
from bot.store.batch_jobs import BatchJob, BatchJobKind

# The core's own steps. Each returns whether there may be more to do.
# The features' steps are in `Hooks.job_steps`.
STEPS: Mapping[BatchJobKind, Callable[[Transaction, BatchJob], bool]] = {
    BatchJobKind.PURGE: lambda tx, batch_job: upkeep.purge_some(tx, batch_job.server_id),
    BatchJobKind.SEASON: lambda tx, batch_job: resets.reset_some(tx, batch_job.server_id),
    BatchJobKind.ERASURE: lambda tx, batch_job: membership.erase_some(
        tx, batch_job.server_id, batch_job.player
    ),
    BatchJobKind.EXPIRY: lambda tx, batch_job: upkeep.expire_some(tx),
}
# Commands that arrived during one step commit in this pause, rather than with the next step.
PAUSE_SECONDS = 0.005
# A step rewrites pages all over the file. Without a rest, a disk falls behind and stalls a commit.
REST_TO_WORK = 3


def take_step(tx: Transaction, batch_job: BatchJob) -> bool:
    """Run one step of a batch job, and return whether it needs another. If not, remove the job."""
    if batch_jobs.is_unfinished(tx.db, batch_job) and _step(tx, batch_job):
        return True
    batch_jobs.remove(tx.db, batch_job)
    return False


def _step(tx: Transaction, batch_job: BatchJob) -> bool:
    if batch_job.kind in STEPS:
        return STEPS[batch_job.kind](tx, batch_job)
    return tx.hooks.job_steps[batch_job.kind](tx, batch_job.server_id)


class BatchJobRunner:
    """Runs the batch jobs that are under way.

    They take turns, so a click never waits behind more than one step.
    """

    def __init__(
        self,
        scheduler: Scheduler,
        write: Callable[[Callable[[Transaction], bool]], Awaitable[bool]],
        checkpoint: Callable[[], Awaitable[None]],
    ) -> None:
        self._scheduler = scheduler
        self._write = write
        self._checkpoint = checkpoint
        self._turn = asyncio.Lock()

    def start(self, stored: Iterable[BatchJob]) -> None:
        for batch_job in stored:
            self._scheduler.schedule(batch_job, partial(self._take_turn, batch_job))

    def is_purging(self, server_id: int) -> bool:
        return self._scheduler.is_scheduled(BatchJob(BatchJobKind.PURGE, server_id))

    async def finished(self, awaited: Iterable[BatchJob]) -> None:
        """Wait until all of these batch jobs are done."""
        for batch_job in awaited:
            await self._scheduler.wait_until_done(batch_job)

    async def _take_turn(self, batch_job: BatchJob) -> float | None:
        loop = asyncio.get_running_loop()
        async with self._turn:
            await asyncio.sleep(PAUSE_SECONDS)
            began = loop.time()
            if not await self._write(partial(take_step, batch_job=batch_job)):
                return None
            # Left to SQLite, a thousand pages would pile up and be synced in one go.
            await self._checkpoint()
            await asyncio.sleep(REST_TO_WORK * (loop.time() - began))
        return 0
