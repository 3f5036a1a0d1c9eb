"""What every engine job is handed."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.table.view import TableView
from bot.store.tables import Place


class Transaction(NamedTuple):
    db: Connection
    now: float
    entropy: Callable[[], bytes]  # 32 random bytes a call.
    # Tables that the job changed from outside, or deleted, for their sessions to hear of.
    changed: dict[Place, TableView | None]
