"""Each player's mistakes, counted by habit. The mistakes drill asks about them again."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.training import Mistake

_THEIRS = "(server_id, user_id) = (?, ?)"


class Habit(NamedTuple):
    """A kind of mistake, with how often the player made it and what it has cost in all."""

    mistake: Mistake
    times: int
    cost: float


def add_mistake(
    db: Connection, server_id: int, player: PlayerId, mistake: Mistake, cost: float
) -> None:
    """Count a mistake toward its habit, and queue it for the drill."""
    db.execute(
        "INSERT INTO slips VALUES (NULL, ?, ?, ?, 1, ?, 0, ?) ON CONFLICT DO UPDATE SET"
        " times = times + 1, cost = cost + excluded.cost, queued = 0, example = excluded.example",
        (server_id, player, mistake.key, cost, msgspec.msgpack.encode(mistake)),
    )


def mistakes_to_ask(
    db: Connection, server_id: int, player: PlayerId, most: int
) -> list[tuple[int, Mistake]]:
    """The next mistakes to drill, with their ids: longest waiting first, then costliest."""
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
    """Move a mistake to position `at` in the drill's queue, or with None take it off."""
    db.execute(
        f"UPDATE slips SET queued = ? WHERE id = ? AND {_THEIRS}",
        (at, mistake_id, server_id, player),
    )


def habits(db: Connection, server_id: int, player: PlayerId, most: int) -> list[Habit]:
    """The player's habits, costliest first."""
    rows = db.execute(
        f"SELECT example, times, cost FROM slips WHERE {_THEIRS} AND times"
        " ORDER BY cost DESC LIMIT ?",
        (server_id, player, most),
    )
    return [Habit(_mistake(example), times, cost) for example, times, cost in rows]


def queue_habits_first(db: Connection, server_id: int, player: PlayerId, most: int) -> None:
    """Move the player's costliest habits to the front of the drill's queue."""
    db.execute(
        "UPDATE slips SET queued = -1 WHERE id IN"
        f" (SELECT id FROM slips WHERE {_THEIRS} AND times ORDER BY cost DESC LIMIT ?)",
        (server_id, player, most),
    )


def clear_habits(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Clear the player's habits from their statistics, but keep them in the drill."""
    tx.db.execute(f"UPDATE slips SET times = 0, cost = 0 WHERE {_THEIRS}", (server_id, player))


def _mistake(example: bytes) -> Mistake:
    return msgspec.msgpack.decode(example, type=Mistake)
