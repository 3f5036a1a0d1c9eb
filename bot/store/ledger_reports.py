"""The ledger's transfers as admins read them, with names."""

from collections.abc import Callable, Iterator
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple, Protocol, TypeVar

from bot.game.chips import Chips, PlayerId, Reason

NEWEST = 2**63 - 1
ROWS_A_READ = 1000


class LedgerEntry(NamedTuple):
    """A transfer, with the names of the members and the admin involved."""

    id: int
    at: int
    amount: Chips
    reason: Reason
    round: str | None
    source_kind: str
    source_owner: PlayerId  # Below 0 once they have been erased.
    source_name: str | None
    target_kind: str
    target_owner: PlayerId
    target_name: str | None
    admin_name: str | None
    admin_reason: str | None

    def change_for(self, player: PlayerId) -> Chips:
        """The amount, positive if it went into the player's wallet and otherwise negative."""
        gained = (self.target_kind, self.target_owner) == ("wallet", player)
        return self.amount if gained else -self.amount


class Holding(NamedTuple):
    """All of one member's chips."""

    id: int  # Of the wallet.
    player: PlayerId
    name: str
    chips: Chips  # Including those in play.


class _Numbered(Protocol):
    """A row that has an id to page by."""

    @property
    def id(self) -> int: ...


Row = TypeVar("Row", bound=_Numbered)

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
    WHERE (server_id, pool_id, kind, owner) = (:server, 0, 'wallet', :player)
)"""


def entries(
    db: Connection, server_id: int, player: PlayerId, before: int, most: int
) -> list[LedgerEntry]:
    """The transfers into and out of one wallet, newest first."""
    rows = db.execute(
        f"{_ENTRIES} AND t.source = {_WALLET} UNION ALL {_ENTRIES} AND t.target = {_WALLET}"
        " ORDER BY id DESC LIMIT :most",
        {"server": server_id, "player": player, "before": before, "most": most},
    )
    return [_entry(*row) for row in rows]


def balance_before(db: Connection, server_id: int, player: PlayerId, before: int) -> Chips:
    """What one wallet held just before an entry."""
    since = "SELECT coalesce(sum(amount), 0) FROM transfers WHERE id >= :before AND"
    row = db.execute(
        f"SELECT balance + ({since} source = a.id) - ({since} target = a.id)"
        f" FROM accounts a WHERE id = {_WALLET}",
        {"server": server_id, "player": player, "before": before},
    ).fetchone()
    return row[0] if row else 0


def gifts_to(db: Connection, server_id: int, player: PlayerId, most: int) -> list[LedgerEntry]:
    """The latest gifts that the player received, newest first."""
    rows = db.execute(
        f"{_ENTRIES} AND t.target = {_WALLET} AND t.reason = 'gift' ORDER BY id DESC LIMIT :most",
        {"server": server_id, "player": player, "before": NEWEST, "most": most},
    )
    return [_entry(*row) for row in rows]


def all_entries(
    db: Connection, server_id: int, player: PlayerId | None, before: int
) -> Iterator[LedgerEntry]:
    """The transfers of one wallet, or with None of the server's main ledger.

    They come newest first, in many short reads.
    """
    if player is not None:
        yield from page_by_page(partial(entries, db, server_id, player), before)
        return
    # No index finds a server's transfers, so a read is kept short by its span of ids.
    (newest,) = db.execute("SELECT coalesce(max(id), 0) FROM transfers").fetchone()
    for end in range(min(before, newest + 1), 1, -ROWS_A_READ):
        rows = db.execute(
            f"{_ENTRIES} AND t.id >= :start AND s.server_id = :server AND s.pool_id = 0"
            " ORDER BY id DESC",
            {"server": server_id, "start": end - ROWS_A_READ, "before": end},
        )
        yield from [_entry(*row) for row in rows]


def holdings(db: Connection, server_id: int, before: int) -> Iterator[Holding]:
    """Every member's chips, the newest member first, in many short reads."""
    (newest,) = db.execute("SELECT coalesce(max(id), 0) FROM accounts").fetchone()
    for end in range(min(before, newest + 1), 1, -ROWS_A_READ):
        rows = db.execute(
            "SELECT id, owner, name,"
            " (SELECT sum(balance) FROM accounts INDEXED BY accounts_by_owner"
            "  WHERE (owner, server_id, pool_id) = (w.owner, w.server_id, 0))"
            " FROM accounts w NOT INDEXED CROSS JOIN members m"
            " ON (m.server_id, m.user_id) = (w.server_id, w.owner) WHERE id >= ? AND id < ?"
            " AND (w.server_id, pool_id, kind) = (?, 0, 'wallet') ORDER BY id DESC",
            (end - ROWS_A_READ, end, server_id),
        )
        yield from map(Holding._make, rows.fetchall())


def page_by_page(read: Callable[[int, int], list[Row]], before: int) -> Iterator[Row]:
    """Yield every row below the id `before`, by calling `read(before, most)` for each page."""
    while page := read(before, ROWS_A_READ):
        yield from page
        before = page[-1].id


def _entry(entry_id: int, at: int, amount: Chips, reason: str, *rest: object) -> LedgerEntry:
    return LedgerEntry._make((entry_id, at, amount, Reason(reason), *rest))
