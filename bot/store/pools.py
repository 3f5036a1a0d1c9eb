"""Pools of chips. Each has a ledger of its own, and its members are those with a wallet in it."""

from enum import StrEnum, auto
from sqlite3 import Connection

from bot.game.chips import PRACTICE_POOL, PlayerId, PoolId


class PoolKind(StrEnum):
    """What a pool's chips are used for."""

    SERVER = auto()
    HOME_GAME = auto()
    QUALIFYING = auto()
    FINAL = auto()
    PRACTICE = auto()


def create(db: Connection, server_id: int, kind: PoolKind) -> PoolId:
    pool: PoolId = db.execute(
        "INSERT INTO pools SELECT :server, max(id) + 1, :kind, 1 FROM pools"
        " WHERE server_id = :server RETURNING id",
        {"server": server_id, "kind": kind.value},
    ).fetchall()[0][0]
    return pool


def open_for_practice(db: Connection, server_id: int) -> None:
    """Give the server the one pool that all its practice tables belong to, unless it has it."""
    query = "INSERT INTO pools VALUES (?, ?, ?, 1) ON CONFLICT DO NOTHING"
    db.execute(query, (server_id, PRACTICE_POOL, PoolKind.PRACTICE.value))


def kind_of(db: Connection, server_id: int, pool: PoolId) -> PoolKind:
    query = "SELECT kind FROM pools WHERE (server_id, id) = (?, ?)"
    return PoolKind(db.execute(query, (server_id, pool)).fetchone()[0])


def close(db: Connection, server_id: int, pool: PoolId) -> list[PlayerId]:
    """Close a pool, so that its chips are never played again, and return its members."""
    db.execute("UPDATE pools SET open = 0 WHERE (server_id, id) = (?, ?)", (server_id, pool))
    rows = db.execute(
        "SELECT owner FROM accounts WHERE (server_id, pool_id, kind) = (?, ?, 'wallet')",
        (server_id, pool),
    )
    return [owner for (owner,) in rows]


def is_in_a_game(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Whether they are a member of an open pool whose game depends on them."""
    row = db.execute(
        "SELECT 1 FROM accounts a INDEXED BY accounts_by_owner CROSS JOIN pools p"
        " ON (p.server_id, p.id) = (a.server_id, a.pool_id)"
        " WHERE (a.owner, a.server_id) = (?, ?) AND p.kind IN (?, ?) AND p.open",
        (player, server_id, PoolKind.HOME_GAME, PoolKind.FINAL),
    ).fetchone()
    return row is not None
