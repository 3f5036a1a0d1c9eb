"""Each table's snapshot, and the indexes that find the few tables that something concerns."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.game.chips import PlayerId, PoolId, TableId
from bot.game.table.state import Table

_decoder = msgspec.msgpack.Decoder(Table)
_NAMING = "SELECT table_id FROM table_people WHERE (user_id, server_id) = (?, ?)"


class StoredTable(NamedTuple):
    """A table's state, with what the database stores beside it."""

    id: TableId
    server_id: int
    table: Table
    awake: bool  # A clock is running, or the message may be behind, so a restart must resume it.
    owner: PlayerId | None  # Of a private table.


class Label(NamedTuple):
    """What is known of a table without its snapshot."""

    server_id: int
    pool: PoolId
    version: int
    owner: PlayerId | None


class UnreadableSnapshot(Exception):
    """A table's saved state cannot be decoded."""

    def __init__(self, table_id: TableId) -> None:
        super().__init__(f"the saved state of table {table_id} cannot be read")


def decode(table_id: TableId, snapshot: bytes) -> Table:
    try:
        return _decoder.decode(snapshot)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # The decoder's own message may quote a hidden card.
        raise UnreadableSnapshot(table_id) from None


def load(db: Connection, table_id: TableId) -> StoredTable | None:
    row = db.execute(
        "SELECT server_id, snapshot, awake, owner FROM tables WHERE id = ?", (table_id,)
    ).fetchone()
    return StoredTable(table_id, row[0], decode(table_id, row[1]), *row[2:]) if row else None


def load_if_readable(db: Connection, table_id: TableId | None) -> StoredTable | None:
    with suppress(UnreadableSnapshot):
        return load(db, table_id) if table_id else None
    return None


def load_readable(db: Connection, table_ids: Iterable[TableId]) -> list[StoredTable]:
    """Load these tables. An unreadable table is left out, so that it cannot hold up the rest."""
    return [stored for table_id in table_ids if (stored := load_if_readable(db, table_id))]


def load_seating(db: Connection, server_id: int, player: PlayerId) -> list[StoredTable]:
    """Load the readable tables at which the player is seated."""
    return load_readable(db, seating(db, server_id, player))


def label(db: Connection, table_id: TableId) -> Label | None:
    row = db.execute(
        "SELECT server_id, pool_id, version, owner FROM tables WHERE id = ?", (table_id,)
    ).fetchone()
    return Label(*row) if row else None


def create(
    db: Connection, server_id: int, table: Table, owner: PlayerId | None = None
) -> StoredTable:
    """Store a new table, which must not name anybody yet."""
    table_id = db.execute(
        "INSERT INTO tables VALUES (NULL, ?, ?, ?, 0, ?, ?, 0)",
        (server_id, table.pool, table.version, msgspec.msgpack.encode(table), owner),
    ).lastrowid
    assert table_id
    return StoredTable(table_id, server_id, table, awake=False, owner=owner)


def save(db: Connection, stored: StoredTable, table: Table) -> None:
    """Put `table` in the place of `stored`. An index is touched only if it changes."""
    db.execute(
        "UPDATE tables SET version = ?, snapshot = ? WHERE id = ?",
        (table.version, msgspec.msgpack.encode(table), stored.id),
    )
    if table.pool != stored.table.pool:
        db.execute("UPDATE tables SET pool_id = ? WHERE id = ?", (table.pool, stored.id))
    if (people := table.people()) != stored.table.people():
        _index_people(db, stored, people)


def delete(db: Connection, table_id: TableId) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def wake(db: Connection, table_id: TableId) -> None:
    """Mark a table as one that a restart must resume."""
    db.execute("UPDATE tables SET awake = 1 WHERE id = ? AND NOT awake", (table_id,))


def put_to_sleep(db: Connection, table_id: TableId, version: int) -> None:
    """Note that a restart has nothing to do for this table, unless it has changed again."""
    db.execute(
        "UPDATE tables SET awake = 0 WHERE id = ? AND version = ? AND awake", (table_id, version)
    )


def is_unshown(db: Connection, table_id: TableId) -> bool:
    """Whether Discord failed to show a private table's hand, and has not shown it since."""
    return bool(_ids(db, "SELECT id FROM tables WHERE id = ? AND unshown", table_id))


def set_unshown(db: Connection, table_id: TableId, unshown: bool) -> None:
    db.execute("UPDATE tables SET unshown = ? WHERE id = ?", (unshown, table_id))


def every_id(db: Connection) -> list[TableId]:
    return _ids(db, "SELECT id FROM tables")


def owned_by(db: Connection, server_id: int, player: PlayerId, pool: PoolId) -> TableId | None:
    """The player's private table in a pool, if they have one."""
    query = "SELECT id FROM tables WHERE (owner, server_id, pool_id) = (?, ?, ?)"
    return next(iter(_ids(db, query, player, server_id, pool)), None)


def shown_for(db: Connection, server_id: int, pool: PoolId) -> TableId | None:
    """The public table of a pool that has only one."""
    query = "SELECT id FROM tables WHERE (server_id, pool_id) = (?, ?) AND owner IS NULL"
    return next(iter(_ids(db, query, server_id, pool)), None)


def shown_or_awake(db: Connection, server_id: int) -> list[TableId]:
    """All of a server's tables but its idle private ones, of which it may have very many."""
    query = (
        "SELECT table_id FROM displays WHERE server_id = ?"
        " UNION SELECT id FROM tables INDEXED BY tables_awake WHERE awake AND server_id = ?"
    )
    return _ids(db, query, server_id, server_id)


def awake(db: Connection) -> list[TableId]:
    """The tables that a start resumes. Public ones come first, as people are waiting at them."""
    query = "SELECT id FROM tables INDEXED BY tables_awake WHERE awake AND owner IS"
    return _ids(db, f"{query} NULL") + _ids(db, f"{query} NOT NULL")


def awake_in(db: Connection, server_id: int, pool: PoolId) -> list[TableId]:
    """The pool's awake tables, which include every table where its chips are at stake."""
    query = "SELECT id FROM tables INDEXED BY tables_awake WHERE awake"
    return _ids(db, f"{query} AND (server_id, pool_id) = (?, ?)", server_id, pool)


def seating(db: Connection, server_id: int, player: PlayerId) -> list[TableId]:
    """The tables at which the player is seated."""
    return _ids(db, f"{_NAMING} AND seated", player, server_id)


def seating_in_public(db: Connection, server_id: int, player: PlayerId) -> list[TableId]:
    """The public tables at which the player is seated."""
    is_shown = "EXISTS (SELECT 1 FROM displays WHERE table_id = table_people.table_id)"
    return _ids(db, f"{_NAMING} AND seated AND {is_shown}", player, server_id)


def naming(db: Connection, server_id: int, player: PlayerId) -> list[TableId]:
    """The tables whose state mentions the player, seated or not."""
    return _ids(db, _NAMING, player, server_id)


def named_at(db: Connection, table_id: TableId) -> list[PlayerId]:
    """The players whom a table's state mentions, seated or not."""
    return _ids(db, "SELECT user_id FROM table_people WHERE table_id = ?", table_id)


def _index_people(db: Connection, stored: StoredTable, people: Mapping[PlayerId, bool]) -> None:
    db.execute("DELETE FROM table_people WHERE table_id = ?", (stored.id,))
    db.executemany(
        "INSERT INTO table_people VALUES (?, ?, ?, ?)",
        [(player, stored.server_id, stored.id, seated) for player, seated in people.items()],
    )


def _ids(db: Connection, query: str, *values: int) -> list[int]:
    return sorted(found for (found,) in db.execute(query, values))
