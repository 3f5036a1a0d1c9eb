"""A player's count of rounds becomes their sitting. The rules gain look and reveal."""

import sqlite3
from typing import Any

from bot.store.upgrade.data import StoredData


def migrate(data: StoredData) -> None:
    data.rewrite("tables", "snapshot", _with_sittings)


def _with_sittings(table: Any, row: sqlite3.Row) -> Any:
    for player in table.get("players", ()):
        if rounds := player.pop("rounds", 0):
            player["sitting"] = [rounds, 0, 0]
    return table
