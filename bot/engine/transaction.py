"""The `Transaction` that every engine job is given, and the `Effects` that it collects."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.engine.hooks import Hooks
from bot.game.chips import PlayerId, TableId
from bot.game.table.view import TableView
from bot.store import batch_jobs
from bot.store.batch_jobs import BatchJob


@dataclass
class Effects:
    """What the rest of the bot should hear of, once the job is committed."""

    # Tables changed from outside their sessions. None is a table that was deleted.
    tables: dict[TableId, TableView | None] = field(default_factory=dict)
    rounds_to_grade: bool = False
    # Servers that may have something to post, or a role to move.
    news_in: set[int] = field(default_factory=set)
    # A feature's own events, for its listener in `Engine.listeners`.
    events: set[Hashable] = field(default_factory=set)
    batch_jobs: list[BatchJob] = field(default_factory=list)


@dataclass
class Transaction:
    """A job's access to the database, the time, randomness and the features' hooks."""

    db: Connection
    now: float
    entropy: Callable[[], bytes]  # 32 random bytes a call.
    effects: Effects
    hooks: Hooks
    # Each server and player whose round or home game has ended: a reset or erasure may be due.
    freed_chips_of: set[tuple[int, PlayerId]] = field(default_factory=set)

    def leave(self, batch_job: BatchJob) -> None:
        """Have the rest of a long job done in small steps, once this transaction is committed."""
        batch_jobs.add(self.db, batch_job)
        self.effects.batch_jobs.append(batch_job)
