"""A remembered bet, and that of someone in line, gains room for side bets.

The rules gain charlie and side_bets, a hand a free stake, and a round, a record and statistics
their side bets. Those need no change to what is stored.
"""

import sqlite3
from typing import Any

from bot.store.upgrade.data import StoredData


def migrate(data: StoredData) -> None:
    data.rewrite("tables", "snapshot", _with_side_bets)


def _with_side_bets(table: Any, row: sqlite3.Row) -> Any:
    if "last_bets" in table:
        table["last_bets"] = {player: [bet] for player, bet in table["last_bets"].items()}
    if "line" in table:
        table["line"] = [[person, [bet]] for person, bet in table["line"]]
    return table
