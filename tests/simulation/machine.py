"""A clock and a disk that follow a seed. The SQLite underneath is real."""

import asyncio
import selectors
import sqlite3

from bot.store.database import Database
from bot.store.schema import open_reader, open_writer

EPOCH = 1.8e9  # The time of day when the loop's own time is 0.


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to the next timer instead of waiting for it."""

    def __init__(self):
        self.elapsed = 0.0
        loop = self

        class Selector(selectors.SelectSelector):
            def select(self, timeout=None):
                assert timeout is not None, "everything is waiting, and no timer is set"
                loop.elapsed += timeout
                return []

        super().__init__(Selector())

    def time(self):
        return self.elapsed


class InlineWorker:
    """In place of aiosqlite's thread, whose timing no seed controls."""

    def __init__(self, db, chance):
        self.db, self._chance = db, chance
        self.failure_rate = 0.0

    async def run(self, job):
        await asyncio.sleep(self._chance.choice([0.001] * 20 + [0.05, 2]))
        if self._chance.random() >= self.failure_rate:
            result = job(self.db)
            await asyncio.sleep(0.002)  # A crash here comes after the commit, but before its news.
            return result
        self.db.set_authorizer(_deny_commit)
        try:
            return job(self.db)
        finally:
            self.db.set_authorizer(None)


def _deny_commit(action, what, *_):
    denied = (action, what) == (sqlite3.SQLITE_TRANSACTION, "COMMIT")
    return sqlite3.SQLITE_DENY if denied else sqlite3.SQLITE_OK


class SimulatedDatabase(Database):
    def __init__(self, path, chance):
        super().__init__(path)
        self._writer = self.disk = InlineWorker(open_writer(path), chance)
        self._reader = InlineWorker(open_reader(path), chance)
        self.disk.db.execute("PRAGMA synchronous = OFF")  # No power is cut here.

    def lose(self):
        self._writer.db.close()
        self._reader.db.close()
