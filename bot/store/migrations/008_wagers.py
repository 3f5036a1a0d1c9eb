"""A seat's insurance becomes one of its side wagers, and a variant's name may be any text."""

import sqlite3
from typing import Any

from bot.store.upgrade.data import StoredData


def migrate(data: StoredData) -> None:
    data.rewrite("tables", "snapshot", _with_side_wagers)


def _with_side_wagers(table: Any, row: sqlite3.Row) -> Any:
    if dealt := table.get("dealt"):
        for seat in dealt["round"]["seats"]:
            if (stake := seat.pop("insurance", None)) is not None:
                seat["side_wagers"] = [["insurance", stake]]
    return table
