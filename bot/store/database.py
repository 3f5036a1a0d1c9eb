"""The running bot's database: one writer that commits in groups, and one reader for reports."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Self, TypeVar, cast

import aiosqlite

from bot.store.integrity import savepoint
from bot.store.locking import exclusive_use
from bot.store.schema import UnusableDatabase, open_reader, open_writer

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

LARGEST_GROUP = 200
# Under load, a pause too short to see makes for fewer and larger commits, and a fifth less CPU.
BUSY_GROUP, GATHER_SECONDS = 3, 0.025
FLUSH_TRIES, FLUSH_PAUSE_SECONDS = 10, 0.1


class _Worker(aiosqlite.Connection):
    """A connection that runs a whole function on aiosqlite's thread.

    That takes one switch of threads for a group of jobs, instead of one for each statement.
    """

    def __init__(
        self, connect: Callable[[], sqlite3.Connection], break_off: Callable[[], None] | None = None
    ) -> None:
        """Prepare the connection. Calling `break_off` makes a slow `connect` give up."""
        super().__init__(connect, iter_chunk_size=64)
        self._break_off = break_off

    async def __aenter__(self) -> Self:
        try:
            await super().__aenter__()
        except BaseException:
            if self._break_off:
                self._break_off()
            self._thread.join()  # Otherwise it would report its end to a closed loop.
            raise
        return self

    async def run(self, job: Job[T]) -> T:
        return cast(T, await self._execute(job, self._conn))  # type: ignore[no-untyped-call]


class _Waiting(NamedTuple):
    """A write job that is waiting to be committed."""

    job: Job[Any]
    on_commit: Callable[[], None] | None  # Called even if the caller has stopped waiting.
    result: asyncio.Future[Any]

    def finish(self, outcome: object) -> None:
        if self.on_commit and not isinstance(outcome, Exception):
            self.result.get_loop().call_soon(self.on_commit)
        if self.result.cancelled():
            return
        if isinstance(outcome, Exception):
            self.result.set_exception(outcome)
        else:
            self.result.set_result(outcome)


class Database:
    """The open database, which runs jobs (functions of a connection) off the event loop."""

    def __init__(self, path: Path) -> None:
        self.path = path
        stopping = Event()
        self._writer = _Worker(partial(open_writer, path, stopping), break_off=stopping.set)
        self._reader = _Worker(partial(open_reader, path))
        self._resources = AsyncExitStack()
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Lock the file, upgrade it if necessary, and open the writer and the reader."""
        try:
            async with AsyncExitStack() as resources:
                resources.enter_context(exclusive_use(self.path))
                await resources.enter_async_context(self._writer)
                await self._writer.run(_prove_writable)
                await resources.enter_async_context(self._reader)
                self._resources = resources.pop_all()
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise UnusableDatabase(f"Cannot write the database {self.path}: {cause}.") from error

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])  # However it ends, the lock must go.
        await self._resources.aclose()

    def write(self, job: Job[T], on_commit: Callable[[], None] | None = None) -> asyncio.Future[T]:
        """Run `job` all or nothing, after every job before it. Its result waits for the commit."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(job, on_commit, result))
        if not self._committing:
            self._committing = asyncio.create_task(self._commit_waiting())
        return result

    async def read(self, job: Job[T]) -> T:
        """Run `job` on one committed state, without holding up the writer."""
        return await self._reader.run(partial(_read_consistently, job))

    async def report(self, job: Job[T]) -> T:
        """Run a job that may take seconds, on a connection of its own.

        Each query sees the latest state. One long read would make the write-ahead log grow.
        """
        async with _Worker(partial(open_reader, self.path)) as worker:
            return await worker.run(job)

    async def checkpoint(self) -> None:
        """Copy what the write-ahead log holds into the file, without waiting for any reader."""
        await self._writer.run(lambda db: db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone())

    async def flush_log(self) -> None:
        """Empty the write-ahead log, which may still hold pages from before an erasure."""
        for _ in range(FLUSH_TRIES):
            if await self._writer.run(_empty_log):
                return
            await asyncio.sleep(FLUSH_PAUSE_SECONDS)

    async def _commit_waiting(self) -> None:
        while group := self._waiting[:LARGEST_GROUP]:
            del self._waiting[:LARGEST_GROUP]
            try:
                outcomes = await self._writer.run(partial(_commit, [each.job for each in group]))
            except Exception as error:
                outcomes = [error] * len(group)
            for waiting, outcome in zip(group, outcomes, strict=True):
                waiting.finish(outcome)
            if len(group) >= BUSY_GROUP:
                await asyncio.sleep(GATHER_SECONDS)
        self._committing = None


def _prove_writable(db: sqlite3.Connection) -> None:
    # SQLite opens a read-only file without complaint, and fails only at the first write.
    db.execute(f"PRAGMA user_version = {db.execute('PRAGMA user_version').fetchone()[0]}")


def _empty_log(db: sqlite3.Connection) -> bool:
    """Try to empty the write-ahead log, and return whether that worked.

    It gives up at once if a reader is in the way, because every table waits meanwhile.
    """
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        blocked, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")
    return not blocked


def _read_consistently(job: Job[T], db: sqlite3.Connection) -> T:
    db.execute("BEGIN")
    try:
        return job(db)
    finally:
        db.rollback()


def _commit(jobs: list[Job[Any]], db: sqlite3.Connection) -> list[Any]:
    """Run the jobs in one transaction and one disk sync, and return each result or exception."""
    db.execute("BEGIN IMMEDIATE")
    try:
        outcomes = [_attempt(job, db) for job in jobs]
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise
    return outcomes


def _attempt(job: Job[Any], db: sqlite3.Connection) -> Any:
    try:
        with savepoint(db):
            return job(db)
    except Exception as error:
        if not db.in_transaction:
            raise
        return error
