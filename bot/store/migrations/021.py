"""From release 0.2.0 to 0.3.0: keeps admins' choice of game, and converts running tournaments."""

from sqlite3 import Connection, Row
from typing import Any

from bot.store.upgrade.data import StoredData

MINIMUM_BET, TIMEOUTS_TO_BE_AWAY = 10_00, 2

# A first bet opens an escrow account in the qualifying pool. Erasure breaks that link, but someone
# who was erased before playing has been withdrawn already.
_MARK_THE_UNPLAYED = """
    UPDATE entrants SET status = 'entered'
    WHERE tournament_id = :tournament AND status <> 'withdrawn' AND user_id > 0 AND NOT EXISTS (
        SELECT 1 FROM accounts WHERE (server_id, pool_id, kind, owner)
        = (entrants.server_id, :pool, 'escrow', entrants.user_id)
    )
"""
_MARK_ALL_REFUNDED = """
    UPDATE entrants SET status = 'refunded', fee = fee + owed, owed = 0
    WHERE tournament_id = ? AND status <> 'withdrawn'
"""
_MARK_NO_SHOWS_REFUNDED = """
    UPDATE entrants SET status = 'refunded' WHERE tournament_id = ? AND status = 'entered'
"""
_PAY_AT_THE_NEXT_START = "INSERT OR IGNORE INTO chores VALUES ('tournaments', ?, 0)"
# Those who were kicked or banned since the finalists were handed their stacks.
_KICKED_OR_BANNED = """
    SELECT subject_id FROM admin_acts
    WHERE server_id = :server AND act IN ('kick', 'ban') AND at >= (
        SELECT min(at) FROM accounts JOIN transfers ON target = accounts.id
        WHERE (server_id, pool_id, kind) = (:server, :pool, 'wallet')
    )
"""


# The game's rules as `classic` has them. Side bets are left out: that option holds in every game.
_CLASSIC_GAME = {
    "variant": "blackjack",
    "decks": 6,
    "hit_soft_17": False,
    "blackjack_pays": "3:2",
    "peek": True,
    "double_on": "any",
    "double_after_split": True,
    "split_on": "value",
    "max_hands": 4,
    "resplit_aces": False,
    "hit_split_aces": False,
    "surrender": True,
    "insurance": True,
    "charlie": 0,
    "penetration": 75,
}
# The channels' own tables that are now without a choice of game, by their setting or the server's.
_TABLES_WITH_ONE_GAME = """
    SELECT table_id FROM displays WHERE resident AND EXISTS (
        SELECT 1 FROM rule_settings AS own
        WHERE own.server_id = displays.server_id
        AND own.channel_id IN (0, coalesce(displays.parent_id, displays.channel_id))
        AND instr(options, '"solo_games"')
    )
"""


def migrate(data: StoredData) -> None:
    _keep_the_admins_games(data)
    _convert_tournaments(data)


def _keep_the_admins_games(data: StoredData) -> None:
    """Switch `solo_games` off wherever an admin has changed the game's rules.

    Otherwise members could get round those rules by picking another game at their own table.
    """

    def convert_settings(options: Any, row: Row) -> Any:
        changed = any(options.get(key, usual) != usual for key, usual in _CLASSIC_GAME.items())
        return options | {"solo_games": False} if changed else options

    def convert_table(table: Any, row: Row) -> Any:
        # A table has a copy of its channel's rules, and would announce the difference later.
        if row["id"] in affected:
            table["configured"]["solo_games"] = False
        return table

    data.rewrite("rule_settings", "options", convert_settings)
    if affected := {table_id for (table_id,) in data.db.execute(_TABLES_WITH_ONE_GAME)}:
        data.rewrite("tables", "snapshot", convert_table)


def _convert_tournaments(data: StoredData) -> None:
    """Put tournaments that are under way under the new rules.

    Release 0.2.0 gave a place to every entrant, played or not. It kept no note of who had arrived
    at a final, and let a finalist who was kicked, or banned and then unbanned, win.
    """
    db = data.db
    states = [(row, state) for state, row in data.read("tournaments", "state")]
    for row, state in states:
        if row["open"]:
            db.execute(_MARK_THE_UNPLAYED, {"tournament": row["id"], "pool": state.get("pool")})
        elif state.get("outcome") != "played":
            db.execute(_MARK_ALL_REFUNDED, (row["id"],))
    finals = {state["final_table"] for _, state in states if state.get("stage") == "final"}
    if finals:
        data.rewrite(
            "tables",
            "snapshot",
            lambda table, row: _convert_final(db, table, row) if row["id"] in finals else table,
        )
    for row, state in states:
        if state.get("stage") in ("counting", "final"):
            db.execute(_MARK_NO_SHOWS_REFUNDED, (row["id"],))
            db.execute(_PAY_AT_THE_NEXT_START, (row["server_id"],))


def _convert_final(db: Connection, table: Any, row: Row) -> Any:
    tournament, server_id, table_id = table["bank"]["tournament"], row["server_id"], row["id"]
    acts = db.execute(_KICKED_OR_BANNED, {"server": server_id, "pool": table["pool"]})
    kicked_or_banned = {player for (player,) in acts}
    for finalist in table["bank"]["finalists"]:
        entry = tournament, finalist["person"][0]
        whose = "WHERE (tournament_id, user_id) = (?, ?)"
        has_played = not db.execute(
            f"SELECT 1 FROM entrants {whose} AND status = 'entered'", entry
        ).fetchone()
        finalist["arrived"] = _has_arrived(table, finalist, has_played)
        if not (has_played or finalist["arrived"]):
            _drop(db, table_id, table, finalist)
        elif finalist.get("dropped") and finalist["person"][0] in kicked_or_banned:
            db.execute(f"UPDATE entrants SET status = 'struck_off' {whose}", entry)
        elif not has_played:  # They are playing their first hands in the final.
            db.execute(f"UPDATE entrants SET status = 'placed' {whose}", entry)
    return table


def _seat_of(table: Any, finalist: Any) -> Any:
    seats = table.get("players", [])
    return next((seat for seat in seats if seat["person"][0] == finalist["person"][0]), None)


def _has_arrived(table: Any, finalist: Any, has_played: bool) -> bool:
    """Whether a finalist should count as having arrived at the final.

    A finalist is away until they arrive, and after that only by running out of time. That evidence
    is lost with their seat. Then someone who qualified by playing keeps the place that 0.2.0 would
    have given, and so does someone who lost a whole stack, which minimum bets cannot do.
    """
    if seat := _seat_of(table, finalist):
        return not seat.get("away") or finalist.get("timeouts", 0) >= TIMEOUTS_TO_BE_AWAY
    return has_played or finalist["stacks"][-1] < MINIMUM_BET


def _drop(db: Connection, table_id: int, table: Any, finalist: Any) -> None:
    """Take a finalist off the table. One who has chips on it leaves after the hand."""
    finalist["dropped"] = True
    seat, player = _seat_of(table, finalist), finalist["person"][0]
    query = "SELECT 1 FROM accounts WHERE (owner, kind, table_id) = (?, 'escrow', ?) AND balance"
    if seat and db.execute(query, (player, table_id)).fetchone():
        seat["leaving"] = True
        return
    if seat:
        table["players"].remove(seat)
    query = "UPDATE table_people SET seated = 0 WHERE (table_id, user_id) = (?, ?)"
    db.execute(query, (table_id, player))
