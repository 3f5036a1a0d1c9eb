"""Balances that are waiting to be set, packed in parts that each take one step of a batch job."""

from collections.abc import Iterable, Iterator
from itertools import islice
from sqlite3 import Connection

import msgspec

from bot.features.imports.parsing.rows import ImportedBalance
from bot.store.batch_jobs import ROWS_A_STEP, Part

ENTRIES_A_PART = ROWS_A_STEP // 2  # Setting one changes several rows.


def pack(entries: Iterable[ImportedBalance]) -> list[bytes]:
    """Pack entries in the order of their ids, so that a step's rows lie together in the file."""
    return list(pack_sorted(sorted(entries)))


def pack_sorted(entries: Iterable[ImportedBalance]) -> Iterator[bytes]:
    """Pack entries that are already in order, a part at a time."""
    rest = iter(entries)
    while part := list(islice(rest, ENTRIES_A_PART)):
        yield msgspec.msgpack.encode(part)


def unpack(part: bytes) -> list[ImportedBalance]:
    return list(map(ImportedBalance._make, msgspec.msgpack.decode(part, type=Part)))


def add(db: Connection, server_id: int, action_id: int, parts: Iterable[bytes]) -> None:
    rows = ((server_id, number, action_id, part) for number, part in enumerate(parts))
    db.executemany("INSERT INTO import_parts VALUES (?, ?, ?, ?)", rows)


def take_next(db: Connection, server_id: int) -> tuple[int, list[ImportedBalance]] | None:
    """Remove the next part, and return the id of its admin action and its balances."""
    taken = db.execute(
        "DELETE FROM import_parts WHERE server_id = :server"
        " AND number = (SELECT min(number) FROM import_parts WHERE server_id = :server)"
        " RETURNING act_id, entries",
        {"server": server_id},
    ).fetchall()
    return next(((action_id, unpack(part)) for action_id, part in taken), None)
