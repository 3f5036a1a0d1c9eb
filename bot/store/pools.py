"""Pools of chips. Each has a ledger of its own, and its members are those with a wallet in it."""

from enum import StrEnum, auto
from sqlite3 import Connection

from bot.game.chips import SERVER_POOL, PlayerId, PoolId


class PoolKind(StrEnum):
    SERVER = auto()
    HOME_GAME = auto()


def create(db: Connection, server_id: int, kind: PoolKind) -> PoolId:
    pool: PoolId = db.execute(
        "INSERT INTO pools SELECT :server, max(id) + 1, :kind, 1 FROM pools"
        " WHERE server_id = :server RETURNING id",
        {"server": server_id, "kind": kind.value},
    ).fetchall()[0][0]
    return pool


def close(db: Connection, server_id: int, pool: PoolId) -> list[PlayerId]:
    """Its chips are never played again. Returns its members."""
    db.execute("UPDATE pools SET open = 0 WHERE (server_id, id) = (?, ?)", (server_id, pool))
    rows = db.execute(
        "SELECT owner FROM accounts WHERE (server_id, pool_id, kind) = (?, ?, 'wallet')",
        (server_id, pool),
    )
    return [owner for (owner,) in rows]


def is_in_a_game(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Whether they are a member of an open pool other than the server's."""
    row = db.execute(
        "SELECT 1 FROM accounts a INDEXED BY accounts_by_owner CROSS JOIN pools p"
        " ON (p.server_id, p.id) = (a.server_id, a.pool_id)"
        " WHERE (a.owner, a.server_id) = (?, ?) AND p.id <> ? AND p.open",
        (player, server_id, SERVER_POOL),
    ).fetchone()
    return row is not None
