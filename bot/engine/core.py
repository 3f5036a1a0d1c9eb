"""The async face of the engine."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar

from bot.engine import accounts
from bot.engine.transaction import Effects, Transaction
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
        self.listeners: list[Callable[[Effects], None]] = []

    def write(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> asyncio.Future[T]:
        """Queue `job` now. Its result arrives once all that it did is safely on disk."""
        now, effects = self.now(), Effects()

        def run(db: Connection) -> T:
            tx = Transaction(db, now, self._entropy, effects)
            result = job(tx, *args, **kwargs)
            while tx.freed_chips_in:
                accounts.finish_pending(tx, tx.freed_chips_in.pop())
            return result

        def tell_listeners() -> None:
            for listener in self.listeners:
                listener(effects)

        return self.database.write(run, tell_listeners)

    async def read(
        self, job: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        now = self.now()
        return await self.database.read(
            lambda db: job(Transaction(db, now, self._entropy, Effects()), *args, **kwargs)
        )
