"""Which servers have been welcomed, and how large a server's balances are."""

from sqlite3 import Connection
from statistics import median_low
from typing import NamedTuple

from bot.game.chips import Chips
from bot.store import meta, servers
from bot.store.scores import barred

# In a server with more members than this, the typical balance is the middle one of a sample.
SAMPLE_SIZE = 500
_BALANCES = (
    "SELECT balance FROM accounts WHERE server_id = :server AND pool_id = 0 AND kind = 'wallet'"
    f" AND +balance > 0 AND +owner NOT IN ({barred()})"
)
# Both leave out erased players. The plus sign makes SQLite take the index of balances instead.
_SAMPLE = f"{_BALANCES} AND owner > 0 ORDER BY owner LIMIT :size"
_HIGHEST = f"{_BALANCES} AND +owner > 0 ORDER BY balance DESC LIMIT 1"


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
    values = {"server": server_id, "size": SAMPLE_SIZE}
    sample = db.execute(_SAMPLE, values).fetchall()
    highest = db.execute(_HIGHEST, values).fetchone()
    return Balances(median_low(sample)[0], highest[0]) if sample and highest else None
