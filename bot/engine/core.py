"""The async face of the engine."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine.transaction import Transaction
from bot.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")


class Engine:
    def __init__(
        self, database: Database, now: Callable[[], float], entropy: Callable[[], bytes]
    ) -> None:
        self.database = database
        self.now = now
        self._entropy = entropy

    def write(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Queue `job` now. Its result arrives once all that it did is safely on disk."""
        return self.database.write(self._bind(job, *args, **kwargs))

    async def read(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.database.read(self._bind(job, *args, **kwargs))

    def _bind(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[Connection], T]:
        now = self.now()
        return lambda db: job(Transaction(db, now, self._entropy), *args, **kwargs)
