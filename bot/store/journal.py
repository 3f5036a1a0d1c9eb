"""The records that admins read: their own acts, and the ledger's transfers with names."""

from collections.abc import Callable, Iterator
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person

NEWEST = 2**63 - 1
ROWS_A_READ = 1000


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


Row = TypeVar("Row", Act, Entry)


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


def acts(db: Connection, server_id: int, before: int, most: int) -> list[Act]:
    """Newest first."""
    rows = db.execute(
        "SELECT a.id, at, admin_id, admin_name, act, subject_id, m.name, detail, reason"
        " FROM admin_acts a"
        " LEFT JOIN members m ON (m.server_id, m.user_id) = (a.server_id, a.subject_id)"
        " WHERE a.server_id = ? AND a.id < ? ORDER BY a.id DESC LIMIT ?",
        (server_id, before, most),
    )
    return [Act(*row) for row in rows]


def all_acts(db: Connection, server_id: int, before: int) -> Iterator[Act]:
    """Newest first, in many short reads."""
    return _page_by_page(partial(acts, db, server_id), before)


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
    db: Connection, server_id: int, player: PlayerId, before: int, most: int
) -> list[Entry]:
    """What went into and out of one wallet. Newest first."""
    rows = db.execute(
        f"{_ENTRIES} AND t.source = {_WALLET} UNION ALL {_ENTRIES} AND t.target = {_WALLET}"
        " ORDER BY id DESC LIMIT :most",
        {"server": server_id, "player": player, "before": before, "most": most},
    )
    return [Entry(*row) for row in rows]


def all_entries(
    db: Connection, server_id: int, player: PlayerId | None, before: int
) -> Iterator[Entry]:
    """One wallet's, or with None the server's own ledger. Newest first, in many short reads."""
    if player is not None:
        yield from _page_by_page(partial(entries, db, server_id, player), before)
        return
    # No index finds a server's transfers, so a read is kept short by its span of ids.
    (newest,) = db.execute("SELECT coalesce(max(id), 0) FROM transfers").fetchone()
    for end in range(min(before, newest + 1), 1, -ROWS_A_READ):
        rows = db.execute(
            f"{_ENTRIES} AND t.id >= :start AND s.server_id = :server AND s.ledger = ''"
            " ORDER BY id DESC",
            {"server": server_id, "start": end - ROWS_A_READ, "before": end},
        )
        yield from [Entry(*row) for row in rows]


def _page_by_page(read: Callable[[int, int], list[Row]], before: int) -> Iterator[Row]:
    while page := read(before, ROWS_A_READ):
        yield from page
        before = page[-1].id
