"""Balances that are waiting to be set, packed in parts that each take one step of a chore."""

from collections.abc import Iterable, Iterator
from itertools import islice
from sqlite3 import Connection

import msgspec

from bot.features.imports.parsing.rows import Entry
from bot.store.chores import ROWS_A_STEP, Part

ENTRIES_A_PART = ROWS_A_STEP // 2  # Setting one changes several rows.


def pack(entries: Iterable[Entry]) -> list[bytes]:
    """Pack entries in the order of their ids, so that a step's rows lie together in the file."""
    return list(pack_sorted(sorted(entries)))


def pack_sorted(entries: Iterable[Entry]) -> Iterator[bytes]:
    """Pack entries that are already in order, a part at a time."""
    rest = iter(entries)
    while part := list(islice(rest, ENTRIES_A_PART)):
        yield msgspec.msgpack.encode(part)


def unpack(part: bytes) -> list[Entry]:
    return list(map(Entry._make, msgspec.msgpack.decode(part, type=Part)))


def add(db: Connection, server_id: int, act_id: int, parts: Iterable[bytes]) -> None:
    rows = ((server_id, number, act_id, part) for number, part in enumerate(parts))
    db.executemany("INSERT INTO import_parts VALUES (?, ?, ?, ?)", rows)


def take_next(db: Connection, server_id: int) -> tuple[int, list[Entry]] | None:
    """With the act that it belongs to."""
    taken = db.execute(
        "DELETE FROM import_parts WHERE server_id = :server"
        " AND number = (SELECT min(number) FROM import_parts WHERE server_id = :server)"
        " RETURNING act_id, entries",
        {"server": server_id},
    ).fetchall()
    return next(((act_id, unpack(part)) for act_id, part in taken), None)
