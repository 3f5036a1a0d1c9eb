"""Players' statistics, and the queue of results that have yet to be graded."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.game.chips import PlayerId
from bot.game.stats import Stats


class Dequeued(NamedTuple):
    """One seat's result, taken off the grading queue."""

    round_id: int
    seat: int
    server_id: int
    player: PlayerId
    ended_at: int


def load(db: Connection, server_id: int, player: PlayerId) -> Stats:
    row = db.execute(
        "SELECT totals FROM stats WHERE (server_id, user_id) = (?, ?)", (server_id, player)
    ).fetchone()
    return msgspec.msgpack.decode(row[0], type=Stats) if row else Stats()


def save(db: Connection, server_id: int, player: PlayerId, stats: Stats) -> None:
    db.execute(
        "INSERT INTO stats VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET totals = excluded.totals",
        (server_id, player, msgspec.msgpack.encode(stats)),
    )


def clear(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute("DELETE FROM stats WHERE (server_id, user_id) = (?, ?)", (server_id, player))


def clear_ungraded(db: Connection, server_id: int, player: PlayerId | None) -> None:
    """Take one member's results off the grading queue, or with None the whole server's."""
    db.execute(
        "DELETE FROM ungraded AS u WHERE EXISTS (SELECT 1 FROM results r"
        " WHERE (r.round_id, r.seat) = (u.round_id, u.seat)"
        " AND server_id = ? AND user_id = coalesce(?, user_id))",
        (server_id, player),
    )


def enqueue(db: Connection, round_id: int) -> None:
    """Queue each result of a round for grading."""
    db.execute(
        "INSERT INTO ungraded SELECT round_id, seat FROM results WHERE round_id = ?", (round_id,)
    )


def oldest_ungraded(db: Connection, most: int, skipping: Collection[int]) -> dict[int, bytes]:
    """The archives of the oldest ungraded rounds, by id.

    They are left encoded, because only the worker needs to decode them.
    """
    queued = db.execute(
        "SELECT DISTINCT round_id FROM ungraded ORDER BY round_id LIMIT ?", (most + len(skipping),)
    )
    wanted = [round_id for (round_id,) in queued if round_id not in skipping][:most]
    rows = db.execute(f"SELECT id, archive FROM rounds WHERE id {_in(wanted)} ORDER BY id", wanted)
    return dict(rows)


def count_ungraded(db: Connection, server_id: int, player: PlayerId) -> int:
    waiting: int = db.execute(
        "SELECT count(*) FROM results JOIN ungraded USING (round_id, seat)"
        " WHERE server_id = ? AND user_id = ? AND round_id >= (SELECT min(round_id) FROM ungraded)",
        (server_id, player),
    ).fetchone()[0]
    return waiting


def dequeue(db: Connection, round_ids: Sequence[int]) -> list[Dequeued]:
    """Take these rounds' results off the queue, oldest first, so that each is counted once."""
    rows = db.execute(
        "SELECT round_id, seat, results.server_id, user_id, ended_at"
        " FROM ungraded CROSS JOIN results USING (round_id, seat)"
        " CROSS JOIN rounds ON id = round_id"
        f" WHERE ungraded.round_id {_in(round_ids)} ORDER BY ungraded.round_id",
        round_ids,
    ).fetchall()
    db.execute(f"DELETE FROM ungraded WHERE round_id {_in(round_ids)}", round_ids)
    return [Dequeued(*row) for row in rows]


def _in(values: Sequence[int]) -> str:
    return f"IN ({', '.join('?' for _ in values)})"
