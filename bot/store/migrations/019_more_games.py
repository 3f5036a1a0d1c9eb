"""A remembered bet, and that of someone in line, gains room for side bets.

The rules gain side_bets and charlie, which a channel that was given a preset must not inherit. A
hand gains a free stake, and a round, a record and statistics their side bets.
"""

import sqlite3
from typing import Any

from bot.store.upgrade.data import StoredData


def migrate(data: StoredData) -> None:
    data.rewrite("tables", "snapshot", _with_side_bets)
    data.rewrite("rule_settings", "options", _with_no_charlie)


def _with_side_bets(table: Any, row: sqlite3.Row) -> Any:
    if "last_bets" in table:
        table["last_bets"] = {player: [bet] for player, bet in table["last_bets"].items()}
    if "line" in table:
        table["line"] = [[person, [bet]] for person, bet in table["line"]]
    return table


def _with_no_charlie(options: Any, row: sqlite3.Row) -> Any:
    has_a_preset = row["channel_id"] and options.keys() >= {"variant", "peek", "penetration"}
    return options | {"charlie": 0} if has_a_preset else options
