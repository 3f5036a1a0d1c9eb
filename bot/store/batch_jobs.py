"""Long jobs that are under way, and the means to change only a few rows in each of their steps."""

from collections.abc import Iterable
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId

# Every table waits while a step runs, so one takes only milliseconds.
ROWS_A_STEP = 100

# Balances that an import has yet to set, with each member's id and name.
Part = list[tuple[PlayerId, str, Chips]]


class BatchJobKind(StrEnum):
    """The kinds of work that are done in many small steps."""

    PURGE = "purge"
    SEASON = "season"
    IMPORT = "import"
    TOURNAMENTS = "tournaments"
    ERASURE = "erasure"
    EXPIRY = "expiry"


class BatchJob(NamedTuple):
    """A long job, identified by its kind and by the server and player that it is for, if any."""

    kind: BatchJobKind
    server_id: int = 0
    player: PlayerId = 0

    def __str__(self) -> str:
        """Describe the job for the log, without naming a member."""
        return f"server={self.server_id}: a step of the {self.kind}"


_THIS_ONE = "(kind, server_id, user_id) = (?, ?, ?)"


def add(db: Connection, batch_job: BatchJob) -> None:
    db.execute("INSERT OR IGNORE INTO chores VALUES (?, ?, ?)", batch_job)


def remove(db: Connection, batch_job: BatchJob) -> None:
    db.execute(f"DELETE FROM chores WHERE {_THIS_ONE}", batch_job)


def remove_all_of(db: Connection, server_id: int) -> None:
    db.execute("DELETE FROM chores WHERE server_id = ?", (server_id,))


def is_unfinished(db: Connection, batch_job: BatchJob) -> bool:
    return db.execute(f"SELECT 1 FROM chores WHERE {_THIS_ONE}", batch_job).fetchone() is not None


def unfinished(db: Connection) -> list[BatchJob]:
    rows = db.execute("SELECT kind, server_id, user_id FROM chores")
    return [BatchJob(BatchJobKind(kind), server_id, player) for kind, server_id, player in rows]


def change_some(db: Connection, statements: Iterable[str], **values: float) -> bool:
    """Run one step of statements that end in `LIMIT :most`, and return whether rows may be left.

    A statement runs only when those before it have run out of rows.
    """
    most = ROWS_A_STEP
    for statement in statements:
        most -= db.execute(statement, {**values, "most": most}).rowcount
        if not most:
            return True
    return False


def deletion(table: str, key: str, condition: str) -> str:
    """A DELETE statement for `change_some`. Not every build of SQLite has DELETE with LIMIT."""
    return f"DELETE FROM {table} WHERE {some_rows(table, key, condition)}"


def some_rows(table: str, key: str, condition: str) -> str:
    """An SQL condition that picks at most `:most` of the rows that meet `condition`."""
    return f"({key}) IN (SELECT {key} FROM {table} WHERE {condition} LIMIT :most)"
