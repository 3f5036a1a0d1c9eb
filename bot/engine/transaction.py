"""What every engine job is handed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.game.table.view import TableView
from bot.store.tables import Place


@dataclass
class Effects:
    """What the rest of the bot should hear of, once the job is committed."""

    # Tables changed from outside their sessions. None is a table that was deleted.
    tables: dict[Place, TableView | None] = field(default_factory=dict)
    rounds_to_grade: bool = False


@dataclass
class Transaction:
    db: Connection
    now: float
    entropy: Callable[[], bytes]  # 32 random bytes a call.
    effects: Effects
    # Servers in which a round or a home game has ended, so that a reset or erasure may be due.
    freed_chips_in: set[int] = field(default_factory=set)
