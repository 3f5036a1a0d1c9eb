"""Which servers have been welcomed, and how large a server's balances are."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips
from bot.store import meta, servers
from bot.store.scores import barred

_BALANCES = (
    "FROM accounts WHERE server_id = :server AND pool_id = 0 AND kind = 'wallet'"
    f" AND balance > 0 AND +owner > 0 AND +owner NOT IN ({barred()})"
)


class Balances(NamedTuple):
    """The middle and the highest of a server's balances."""

    typical: Chips
    highest: Chips


def is_due_a_welcome(db: Connection, server_id: int, joined_at: float) -> bool:
    if joined_at < int(meta.get(db, meta.WELCOME_SINCE) or 0):
        return False
    query = "SELECT 1 FROM servers WHERE id = ? AND welcomed"
    return db.execute(query, (server_id,)).fetchone() is None


def claim_welcome(db: Connection, server_id: int) -> bool:
    """Mark the server as welcomed, and return whether it was not already."""
    servers.add(db, server_id)
    query = "UPDATE servers SET welcomed = 1 WHERE id = ? AND NOT welcomed"
    return db.execute(query, (server_id,)).rowcount > 0


def balances(db: Connection, server_id: int) -> Balances | None:
    """Measure the balances of the members who have chips and are not kept off the leaderboards."""
    query = f"SELECT count(*), max(balance) {_BALANCES}"
    count, highest = db.execute(query, {"server": server_id}).fetchone()
    middle = db.execute(
        f"SELECT balance {_BALANCES} ORDER BY balance DESC LIMIT 1 OFFSET :half",
        {"server": server_id, "half": count // 2},
    ).fetchone()
    return Balances(middle[0], highest) if count and middle else None
