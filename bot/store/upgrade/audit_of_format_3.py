"""What the audit finds in a database of format 3, as the keys of today's findings.

It reads that format's columns and plain data, so it changes only if those keys do. In a later
format that was never released, it finds what it can still read.
"""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection, OperationalError
from typing import Any

import msgspec

from bot.store.audit import Key
from bot.store.upgrade.data import UNREADABLE

_LEDGER_CHECKS = (
    "SELECT 'ledger', server_id, sum(balance) AS total FROM accounts"
    " GROUP BY server_id, ledger HAVING total",
    "SELECT 'transfer', id FROM transfers t WHERE NOT EXISTS (SELECT 1 FROM accounts s, accounts d"
    " WHERE (s.id, d.id, s.server_id, s.ledger) = (t.source, t.target, d.server_id, d.ledger))",
    "SELECT 'account', id, balance - (SELECT ifnull(sum(amount), 0) FROM transfers"
    " WHERE target = a.id) + (SELECT ifnull(sum(amount), 0) FROM transfers WHERE source = a.id)"
    " AS excess FROM accounts a WHERE excess",
)


def findings(db: Connection) -> Iterator[Key]:
    for query in _LEDGER_CHECKS:
        yield from _rows(db, query)
    excess: Counter[tuple[int, str, int]] = Counter()
    escrow = "SELECT table_id, ledger, owner, balance FROM accounts WHERE kind = 'escrow'"
    for table_id, ledger, owner, balance in _rows(db, f"{escrow} AND balance"):
        excess[table_id, ledger, owner] += balance
    snapshots = f"SELECT id, iif(snapshot IN {UNREADABLE}, x'', snapshot) FROM tables"
    for table_id, snapshot in _rows(db, snapshots):
        try:
            table = msgspec.msgpack.decode(snapshot)
            game, stakes = table.get("bank", {}).get("number"), list(_stakes(table))
        except (msgspec.DecodeError, ValueError, LookupError, TypeError):
            yield "table", table_id
            continue
        for owner, chips in stakes:
            excess[table_id, f"home {table_id}-{game}" if game else "", owner] -= chips
    for (table_id, _, owner), chips in excess.items():
        if chips:
            yield "escrow", table_id, owner, chips


def _stakes(table: Any) -> Iterator[tuple[int, int]]:
    """Each stake's owner and size. A person is stored as an id and a name."""
    if dealer := table.get("bank", {}).get("dealing"):
        yield dealer[0], table["bank"]["reserved"]
    for player in table.get("players", ()):
        yield player["person"][0], player.get("bet", 0)
    dealt = table.get("dealt")
    if dealt and dealt["round"]["phase"] in ("insurance", "turns"):
        for person, seat in zip(dealt["people"], dealt["round"]["seats"], strict=True):
            yield person[0], seat["insurance"] or 0
            yield from ((person[0], hand.get("stake", 0)) for hand in seat["hands"])


def _rows(db: Connection, query: str) -> Iterator[Any]:
    try:
        yield from db.execute(query)
    except OperationalError as error:
        if error.sqlite_errorname != "SQLITE_ERROR":  # Which is a column that has since gone.
            raise
