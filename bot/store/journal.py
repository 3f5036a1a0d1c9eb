"""The records that admins read: their own acts, and the ledger's transfers with names."""

from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person

NEWEST = 2**63 - 1


class Act(NamedTuple):
    id: int
    at: int
    admin_id: PlayerId
    admin_name: str
    act: str
    subject_id: PlayerId | None  # 0 once they have been erased.
    subject_name: str | None
    detail: str
    reason: str


class Entry(NamedTuple):
    id: int
    at: int
    amount: Chips
    reason: str
    round: str | None
    source_kind: str
    source_owner: PlayerId  # Below 0 once they have been erased.
    source_name: str | None
    target_kind: str
    target_owner: PlayerId
    target_name: str | None
    admin_name: str | None
    admin_reason: str | None


def add_act(
    db: Connection,
    server_id: int,
    now: float,
    admin: Person,
    act: str,
    subject: PlayerId | None,
    detail: str,
    reason: str,
) -> int:
    act_id = db.execute(
        "INSERT INTO admin_acts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, int(now), admin.id, admin.name, act, subject, detail, reason),
    ).lastrowid
    assert act_id
    return act_id


def acts(db: Connection, server_id: int, before: int = NEWEST) -> Iterator[Act]:
    """Newest first."""
    rows = db.execute(
        "SELECT a.id, at, admin_id, admin_name, act, subject_id, m.name, detail, reason"
        " FROM admin_acts a"
        " LEFT JOIN members m ON (m.server_id, m.user_id) = (a.server_id, a.subject_id)"
        " WHERE a.server_id = ? AND a.id < ? ORDER BY a.id DESC",
        (server_id, before),
    )
    return (Act(*row) for row in rows)


_ENTRIES = """
    SELECT t.id AS id, t.at, t.amount, t.reason, t.round,
           s.kind, s.owner, sm.name, d.kind, d.owner, dm.name, a.admin_name, a.reason
    FROM transfers t
    CROSS JOIN accounts s ON s.id = t.source
    CROSS JOIN accounts d ON d.id = t.target
    LEFT JOIN members sm ON (sm.server_id, sm.user_id) = (s.server_id, s.owner)
    LEFT JOIN members dm ON (dm.server_id, dm.user_id) = (d.server_id, d.owner)
    LEFT JOIN admin_acts a ON a.id = t.act_id
    WHERE t.id < :before
"""
_WALLET = """(
    SELECT id FROM accounts
    WHERE (server_id, ledger, kind, owner) = (:server, '', 'wallet', :player)
)"""


def entries(
    db: Connection, server_id: int, player: PlayerId | None, before: int = NEWEST
) -> Iterator[Entry]:
    """The server's own ledger, or what went into and out of one wallet. Newest first."""
    if player is None:
        query = f"{_ENTRIES} AND s.server_id = :server AND s.ledger = ''"
    else:
        query = f"{_ENTRIES} AND t.source = {_WALLET} UNION ALL {_ENTRIES} AND t.target = {_WALLET}"
    rows = db.execute(
        f"{query} ORDER BY id DESC", {"server": server_id, "player": player, "before": before}
    )
    return (Entry(*row) for row in rows)
