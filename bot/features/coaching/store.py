"""Each player's mistakes, counted by habit. Training asks them again."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.training import Mistake

_THEIRS = "(server_id, user_id) = (?, ?)"


class Habit(NamedTuple):
    mistake: Mistake
    times: int
    cost: float


def add_mistake(
    db: Connection, server_id: int, player: PlayerId, mistake: Mistake, cost: float
) -> None:
    db.execute(
        "INSERT INTO slips VALUES (NULL, ?, ?, ?, 1, ?, 0, ?) ON CONFLICT DO UPDATE SET"
        " times = times + 1, cost = cost + excluded.cost, queued = 0, example = excluded.example",
        (server_id, player, mistake.key, cost, msgspec.msgpack.encode(mistake)),
    )


def mistakes_to_ask(
    db: Connection, server_id: int, player: PlayerId, most: int
) -> list[tuple[int, Mistake]]:
    """The costliest first, of those that have waited longest."""
    rows = db.execute(
        f"SELECT id, example FROM slips WHERE {_THEIRS} AND queued NOT NULL"
        " ORDER BY queued, cost DESC LIMIT ?",
        (server_id, player, most),
    )
    return [(mistake_id, _mistake(example)) for mistake_id, example in rows]


def count_mistakes_to_ask(db: Connection, server_id: int, player: PlayerId) -> int:
    query = f"SELECT count(queued) FROM slips WHERE {_THEIRS}"
    return int(db.execute(query, (server_id, player)).fetchone()[0])


def requeue_mistake(
    db: Connection, server_id: int, player: PlayerId, mistake_id: int, at: int | None
) -> None:
    db.execute(
        f"UPDATE slips SET queued = ? WHERE id = ? AND {_THEIRS}",
        (at, mistake_id, server_id, player),
    )


def habits(db: Connection, server_id: int, player: PlayerId, most: int) -> list[Habit]:
    """The costliest first."""
    rows = db.execute(
        f"SELECT example, times, cost FROM slips WHERE {_THEIRS} AND times"
        " ORDER BY cost DESC LIMIT ?",
        (server_id, player, most),
    )
    return [Habit(_mistake(example), times, cost) for example, times, cost in rows]


def queue_habits_first(db: Connection, server_id: int, player: PlayerId, most: int) -> None:
    db.execute(
        "UPDATE slips SET queued = -1 WHERE id IN"
        f" (SELECT id FROM slips WHERE {_THEIRS} AND times ORDER BY cost DESC LIMIT ?)",
        (server_id, player, most),
    )


def clear_habits(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """They leave the statistics, but stay in the drill."""
    tx.db.execute(f"UPDATE slips SET times = 0, cost = 0 WHERE {_THEIRS}", (server_id, player))


def _mistake(example: bytes) -> Mistake:
    return msgspec.msgpack.decode(example, type=Mistake)
