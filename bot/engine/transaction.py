"""What every engine job is handed."""

from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple


class Transaction(NamedTuple):
    db: Connection
    now: float
    entropy: Callable[[], bytes]  # 32 random bytes a call.
