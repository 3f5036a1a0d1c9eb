"""`Engine`, through which async code runs jobs on the database."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.engine import membership
from bot.engine.batch_jobs import BatchJobRunner
from bot.engine.hooks import Hooks
from bot.engine.transaction import Effects, Transaction
from bot.scheduler import Scheduler
from bot.store import batch_jobs
from bot.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_unawaited_write: ContextVar[asyncio.Future[Any] | None] = ContextVar("write", default=None)


class Engine:
    """Runs jobs on the database, and tells its listeners what they changed."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        entropy: Callable[[], bytes],
        hooks: Hooks,
    ) -> None:
        self.database = database
        self.now = now
        self._entropy = entropy
        self.hooks = hooks
        self.listeners: list[Callable[[Effects], None]] = []
        self.scheduler = Scheduler()
        self.batch_jobs = BatchJobRunner(self.scheduler, self.write, database.checkpoint)

    def write(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Queue `job` now. Its result arrives once all that it did is safely on disk."""
        return self._queue(lambda tx: job(tx, *args, **kwargs), Effects())

    def write_in_background(self, job: Callable[[Transaction], T]) -> asyncio.Future[T]:
        """Queue a job without waiting for it. The calling task's later reads still see it."""
        result = self.write(job)
        _unawaited_write.set(result)
        return result

    async def complete(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job that writes, and also wait for any batch jobs that it leaves."""
        effects = Effects()
        result = await self._queue(lambda tx: job(tx, *args, **kwargs), effects)
        await self.batch_jobs.finished(effects.batch_jobs)
        return result

    async def resume_batch_jobs(self) -> None:
        """Start the batch jobs that were unfinished when the bot last stopped."""
        self.batch_jobs.start(await self.database.read(batch_jobs.unfinished))

    async def read(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a quick job that only reads, after the calling task's latest background write."""
        if (write := _unawaited_write.get()) and not write.done():
            await asyncio.wait([write])  # If it fails, the read can still go ahead.
        now = self.now()
        return await self.database.read(
            lambda db: job(
                Transaction(db, now, self._entropy, Effects(), self.hooks), *args, **kwargs
            )
        )

    async def report(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a job that only reads but may take seconds, without holding up other reads."""
        now = self.now()
        return await self.database.report(
            lambda db: job(
                Transaction(db, now, self._entropy, Effects(), self.hooks), *args, **kwargs
            )
        )

    def _queue(self, job: Callable[[Transaction], T], effects: Effects) -> asyncio.Future[T]:
        now = self.now()

        def run(db: Connection) -> T:
            tx = Transaction(db, now, self._entropy, effects, self.hooks)
            result = job(tx)
            while tx.freed_chips_of:
                membership.finish_pending(tx, *tx.freed_chips_of.pop())
            return result

        def tell_listeners() -> None:
            self.batch_jobs.start(effects.batch_jobs)
            for listener in self.listeners:
                listener(effects)

        return self.database.write(run, tell_listeners)
