"""Runs long jobs in small steps, each in a transaction of its own, so that play goes on between.

A job calls `Transaction.leave` for work that would hold up the writer. The chore is stored with
what that job did, and its step is then repeated, across restarts, until it reports nothing left.
A step keeps no state but what is in the database, and leaves that fit to be played on.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial

from bot.engine import membership, resets, upkeep
from bot.engine.transaction import Transaction
from bot.scheduler import Scheduler
from bot.store import chores
from bot.store.chores import Chore, ChoreKind

# The core's own steps. Each returns whether there may be more to do. Features' are in `Hooks`.
STEPS: Mapping[ChoreKind, Callable[[Transaction, Chore], bool]] = {
    ChoreKind.PURGE: lambda tx, chore: upkeep.purge_some(tx, chore.server_id),
    ChoreKind.SEASON: lambda tx, chore: resets.reset_some(tx, chore.server_id),
    ChoreKind.ERASURE: lambda tx, chore: membership.erase_some(tx, chore.server_id, chore.player),
    ChoreKind.EXPIRY: lambda tx, chore: upkeep.expire_some(tx),
}
# Commands that arrived during one step commit in this pause, rather than with the next step.
PAUSE_SECONDS = 0.005
# A step rewrites pages all over the file. Without a rest, a disk falls behind and stalls a commit.
REST_TO_WORK = 3


def take_step(tx: Transaction, chore: Chore) -> bool:
    """Returns whether the chore needs another."""
    if chores.is_unfinished(tx.db, chore) and _step(tx, chore):
        return True
    chores.remove(tx.db, chore)
    return False


def _step(tx: Transaction, chore: Chore) -> bool:
    if chore.kind in STEPS:
        return STEPS[chore.kind](tx, chore)
    return tx.hooks.job_steps[chore.kind](tx, chore.server_id)


class Chores:
    """The chores that are under way. They take turns, so only one step is ever ahead of a click."""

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

    def start(self, stored: Iterable[Chore]) -> None:
        for chore in stored:
            self._scheduler.schedule(chore, partial(self._take_turn, chore))

    def is_purging(self, server_id: int) -> bool:
        return self._scheduler.is_scheduled(Chore(ChoreKind.PURGE, server_id))

    async def finished(self, awaited: Iterable[Chore]) -> None:
        for chore in awaited:
            await self._scheduler.wait_until_done(chore)

    async def _take_turn(self, chore: Chore) -> float | None:
        loop = asyncio.get_running_loop()
        async with self._turn:
            await asyncio.sleep(PAUSE_SECONDS)
            began = loop.time()
            if not await self._write(partial(take_step, chore=chore)):
                return None
            # Left to SQLite, a thousand pages would pile up and be synced in one go.
            await self._checkpoint()
            await asyncio.sleep(REST_TO_WORK * (loop.time() - began))
        return 0
