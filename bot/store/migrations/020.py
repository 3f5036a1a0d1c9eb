"""From release 0.1.0 to 0.2.0: converts the values that 020.sql cannot reach."""

import hmac
import json
import re
from collections.abc import Iterator
from decimal import Decimal
from sqlite3 import Connection, Row
from typing import Any

from bot.store.upgrade.data import StoredData

_ACT_CODES = {"new season": "new_season", "manager role": "manager_role"}
_CHANNEL_ACTS = {"added": "channel_added", "removed": "channel_removed", "cleared": "any_channel"}

_MEMBER = "UPDATE marks SET user_id = ?, erased_week = had_stack WHERE (server_id, tag) = (?, ?)"
# Erasure would have taken their id off the action.
_UNBANNED = "SELECT server_id, subject_id FROM admin_acts WHERE act = 'unban' AND subject_id"
_STRANGER = """
    UPDATE marks SET erased_week = 0
    WHERE (server_id, tag) = (?, ?) AND NOT (had_stack OR daily_at OR rescue_at)
"""


def migrate(data: StoredData) -> None:
    _convert_acts(data.db)
    _note_who_was_never_erased(data.db)
    data.rewrite("tables", "snapshot", lambda table, row: _convert_table(data.db, table, row))
    data.rewrite("rule_settings", "options", _with_no_charlie)
    data.run("DROP TABLE old_ledgers")


def _convert_acts(db: Connection) -> None:
    """Convert admins' actions, which were stored in English, to codes with their facts as JSON."""
    db.create_function("act_code", 2, _act_code)
    db.create_function("act_details", 2, lambda *act: json.dumps(_details(*act)))
    db.execute(
        "UPDATE admin_acts SET act = act_code(act, details), details = act_details(act, details)"
    )


def _act_code(act: str, detail: str) -> str:
    return _CHANNEL_ACTS[detail.split()[0]] if act == "channels" else _ACT_CODES.get(act, act)


def _details(act: str, detail: str) -> dict[str, Any]:
    details: dict[str, Any] = {}
    if act in ("grant", "take"):
        details["chips"] = int(Decimal(detail.split()[0]) * 100)
    for name in ("channel", "role"):
        if found := re.search(rf"\b{name} (\d+)", detail):
            details[f"{name}_id"] = int(found[1])
    if changes := re.findall(r"(\w+) = ([^,]+)", detail):
        details["changes"] = {key: _value(written) for key, written in changes}
    return details


def _value(written: str) -> bool | int | str:
    if written in ("True", "False"):
        return written == "True"
    return int(written) if written.isdecimal() else written


def _note_who_was_never_erased(db: Connection) -> None:
    for (key,) in db.execute("SELECT value FROM meta WHERE key = 'tag key'").fetchall():
        for server_id, player in db.execute(_UNBANNED):
            db.execute(_STRANGER, (server_id, _tag(key, player)))
        for server_id, player in db.execute("SELECT server_id, user_id FROM members"):
            db.execute(_MEMBER, (player, server_id, _tag(key, player)))


def _tag(key: bytes, player: int) -> bytes:
    return hmac.digest(key, str(player).encode(), "sha256")[:16]


def _convert_table(db: Connection, table: dict[str, Any], row: Row) -> dict[str, Any]:
    _index_people(db, table, row)
    if dealt := table.get("dealt"):
        for seat in dealt["round"]["seats"]:  # Insurance becomes one of the seat's side wagers.
            if (stake := seat.pop("insurance", None)) is not None:
                seat["side_wagers"] = [["insurance", stake]]
    if "last_bets" in table:  # Each gains room for side bets.
        table["last_bets"] = {player: [bet] for player, bet in table["last_bets"].items()}
    for part, old_name in (("dealt", "game"), ("standings", "number")):
        if table.get(part):
            table[part]["series"] = table[part].pop(old_name)
    if series := table.get("bank", {}).pop("number", None):
        table["series"], table["pool"] = series, _open_pool(db, row, f"home {row['id']}-{series}")
    return table


def _open_pool(db: Connection, row: Row, ledger: str) -> int:
    """Open a home game's pool, and return its id.

    A game whose ledger is missing, as it can be after damage, gets an empty pool.
    """
    (pool,) = db.execute(
        "INSERT INTO pools VALUES (:server, coalesce("
        "  (SELECT pool_id FROM old_ledgers WHERE (server_id, ledger) = (:server, :ledger)),"
        "  (SELECT max(id) + 1 FROM pools WHERE server_id = :server)"
        " ), 'home_game', 1) ON CONFLICT DO UPDATE SET open = 1 RETURNING id",
        {"server": row["server_id"], "ledger": ledger},
    ).fetchall()[0]
    db.execute("UPDATE tables SET pool_id = ? WHERE id = ?", (pool, row["id"]))
    return int(pool)


def _index_people(db: Connection, table: dict[str, Any], row: Row) -> None:
    members = [m for m in table.get("bank", {}).get("members", ()) if not m.get("left")]
    seated = {each["person"][0] for each in (*table.get("players", ()), *members)}
    by_id = (each for key in ("last_bets", "seeds", "lapsed_seeds") for each in table.get(key, ()))
    db.executemany(
        "INSERT INTO table_people VALUES (?, ?, ?, ?)",
        [
            (player, row["server_id"], row["id"], player in seated)
            for player in {*_people_in(table), *by_id} - {0}  # 0 is someone who was erased.
        ],
    )


def _people_in(value: Any) -> Iterator[int]:
    """Yield the id of every person in a stored value.

    A person is stored as an id and a name. A move has the same shape, so the round, which names
    nobody, is skipped.
    """
    match value:
        case [int(player), str()]:
            yield player
        case list():
            for item in value:
                yield from _people_in(item)
        case dict():
            for key in value.keys() - {"round"}:
                yield from _people_in(value[key])


def _with_no_charlie(options: Any, row: Row) -> Any:
    """Turn Charlie off in a channel that was given a preset.

    Such a channel must not inherit this new rule from its server.
    """
    has_a_preset = row["channel_id"] and options.keys() >= {"variant", "peek", "penetration"}
    return options | {"charlie": 0} if has_a_preset else options
