"""Each table's snapshot, and where its message is."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.game.table.state import Table

_decoder = msgspec.msgpack.Decoder(Table)


class Place(NamedTuple):
    server_id: int
    channel_id: int
    parent_id: int | None = None  # A thread's channel.

    @property
    def rules_channel(self) -> int:
        """A thread goes by its channel's settings."""
        return self.parent_id or self.channel_id

    def __str__(self) -> str:
        return f"server={self.server_id} channel={self.channel_id}"


class Placement(Struct, frozen=True):
    message_id: int | None = None
    posted_at: float = 0
    litter: tuple[int, ...] = ()  # Pings and old copies, kept here until they are deleted.


class StoredTable(NamedTuple):
    id: int
    place: Place
    table: Table


class UnreadableSnapshot(Exception):
    def __init__(self, table_id: int) -> None:
        super().__init__(f"the saved state of table {table_id} cannot be read")


def decode(table_id: int, snapshot: bytes) -> Table:
    try:
        return _decoder.decode(snapshot)
    except (msgspec.DecodeError, UnicodeDecodeError):
        # The decoder's own message may quote a hidden card.
        raise UnreadableSnapshot(table_id) from None


def load(db: Connection, place: Place) -> StoredTable | None:
    row = db.execute(
        "SELECT id, snapshot FROM tables WHERE channel_id = ?", (place.channel_id,)
    ).fetchone()
    return StoredTable(row[0], place, decode(*row)) if row else None


def tables_of(db: Connection, server_id: int) -> list[StoredTable]:
    """An unreadable table is left out, so that it cannot hold up the rest of its server."""
    rows = db.execute(
        "SELECT channel_id, parent_id, id, snapshot FROM tables WHERE server_id = ?",
        (server_id,),
    )
    readable = []
    for row in rows:
        with suppress(UnreadableSnapshot):
            readable.append(StoredTable(row[2], Place(server_id, *row[:2]), decode(*row[2:])))
    return readable


def id_and_version(db: Connection, place: Place) -> tuple[int, int]:
    table_id, version = db.execute(
        "SELECT id, version FROM tables WHERE channel_id = ?", (place.channel_id,)
    ).fetchone()
    return table_id, version


def create(db: Connection, place: Place, table: Table, *, awake: bool = False) -> StoredTable:
    row = db.execute(
        "INSERT INTO tables (server_id, channel_id, parent_id, version, awake, snapshot)"
        " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (*place, table.version, awake, msgspec.msgpack.encode(table)),
    ).fetchone()
    return StoredTable(row[0], place, table)


def save(db: Connection, table_id: int, table: Table, *, wake: bool) -> None:
    db.execute(
        "UPDATE tables SET version = ?, awake = awake OR ?, snapshot = ? WHERE id = ?",
        (table.version, wake, msgspec.msgpack.encode(table), table_id),
    )


def delete(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def placement(db: Connection, channel_id: int) -> Placement:
    row = db.execute("SELECT placement FROM tables WHERE channel_id = ?", (channel_id,)).fetchone()
    if row and row[0]:
        with suppress(msgspec.DecodeError):  # Losing it costs only a new message.
            return msgspec.msgpack.decode(row[0], type=Placement)
    return Placement()


def save_placement(db: Connection, channel_id: int, placement: Placement) -> None:
    db.execute(
        "UPDATE tables SET placement = ?, awake = 1 WHERE channel_id = ?",
        (msgspec.msgpack.encode(placement), channel_id),
    )


def put_to_sleep(db: Connection, channel_id: int, version: int) -> None:
    """Note that a restart has nothing to do for this table, unless it has changed again."""
    db.execute(
        "UPDATE tables SET awake = 0 WHERE channel_id = ? AND version = ? AND awake",
        (channel_id, version),
    )


def places(db: Connection, *, awake_only: bool = False) -> list[Place]:
    rows = db.execute(
        "SELECT server_id, channel_id, parent_id FROM tables WHERE awake >= ?", (awake_only,)
    )
    return [Place(*row) for row in rows]
