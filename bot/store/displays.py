"""Where each public table is shown: its channel, and which messages there are its own."""

from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec
from msgspec import Struct

from bot.game.chips import TableId

_WITHIN = (
    "SELECT table_id FROM displays WHERE (server_id, channel_id) = (:server, :channel) UNION"
    " SELECT table_id FROM displays WHERE (server_id, parent_id) = (:server, :channel)"
)


class Place(NamedTuple):
    """A channel or thread in a server."""

    server_id: int
    channel_id: int
    parent_id: int | None = None  # A thread's channel.

    @property
    def rules_channel(self) -> int:
        """The channel whose settings apply here. A thread uses its parent channel's."""
        return self.parent_id or self.channel_id

    def __str__(self) -> str:
        return f"server={self.server_id} channel={self.channel_id}"


class Placement(Struct, frozen=True):
    """A table's current message, and its older messages that have yet to be deleted."""

    message_id: int | None = None
    posted_at: float = 0
    litter: tuple[int, ...] = ()  # Pings and old copies, kept here until they are deleted.


def add(db: Connection, table_id: TableId, place: Place, *, channel_table: bool) -> None:
    """Record where a table is shown, and whether it is the channel's own table."""
    db.execute(
        "INSERT INTO displays VALUES (?, ?, ?, ?, ?, NULL)", (table_id, *place, channel_table)
    )


def hand_over(db: Connection, old: TableId, new: TableId) -> None:
    """Give the old table's place and message to the new table."""
    db.execute("UPDATE displays SET table_id = ? WHERE table_id = ?", (new, old))


def channel_table_at(db: Connection, place: Place) -> TableId | None:
    """The id of the channel's own table, if it has one."""
    row = db.execute(
        "SELECT table_id FROM displays WHERE channel_id = ? AND resident", (place.channel_id,)
    ).fetchone()
    return row[0] if row else None


def channel_tables(
    db: Connection, server_id: int, within: int | None = None
) -> dict[TableId, Place]:
    """Each channel's own table, in the whole server or `within` one channel and its threads."""
    rows = db.execute(
        "SELECT table_id, channel_id, parent_id FROM displays WHERE resident AND "
        + (f"table_id IN ({_WITHIN})" if within else "server_id = :server"),
        {"server": server_id, "channel": within},
    )
    return {table_id: Place(server_id, channel, parent) for table_id, channel, parent in rows}


def shown_within(db: Connection, server_id: int, channel_id: int) -> list[TableId]:
    """Every table in a channel or its threads."""
    rows = db.execute(_WITHIN, {"server": server_id, "channel": channel_id})
    return [table_id for (table_id,) in rows]


def place_of(db: Connection, table_id: TableId) -> Place | None:
    row = db.execute(
        "SELECT server_id, channel_id, parent_id FROM displays WHERE table_id = ?", (table_id,)
    ).fetchone()
    return Place(*row) if row else None


def placement(db: Connection, table_id: TableId) -> Placement:
    row = db.execute("SELECT placement FROM displays WHERE table_id = ?", (table_id,)).fetchone()
    if row and row[0]:
        with suppress(msgspec.DecodeError):  # Losing it costs only a new message.
            return msgspec.msgpack.decode(row[0], type=Placement)
    return Placement()


def save_placement(db: Connection, table_id: TableId, placement: Placement) -> None:
    encoded = msgspec.msgpack.encode(placement)
    db.execute("UPDATE displays SET placement = ? WHERE table_id = ?", (encoded, table_id))
