"""Players' progress in the drills, and their answers and scores in the daily puzzle."""

from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.training import Mistake, Progress
from bot.store import restrictions
from bot.store.scores import Ranked, barred

_THEIRS = "(server_id, user_id) = (?, ?)"


class Worksheet(NamedTuple):
    """The stored data that a turn of a drill needs."""

    progress: Progress
    mistakes: list[tuple[int, Mistake]]  # The next few to be asked, with their ids.
    daily: str  # Today's answers so far.


def load(db: Connection, server_id: int, player: PlayerId) -> Progress:
    row = db.execute(
        f"SELECT progress FROM learners WHERE {_THEIRS}", (server_id, player)
    ).fetchone()
    return msgspec.msgpack.decode(row[0], type=Progress) if row else Progress()


def save(db: Connection, server_id: int, player: PlayerId, progress: Progress) -> None:
    db.execute(
        "INSERT INTO learners VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET progress = excluded.progress",
        (player, server_id, msgspec.msgpack.encode(progress)),
    )


def erase(tx: Transaction, server_id: int, player: PlayerId) -> None:
    for table in ("learners", "dailies"):
        tx.db.execute(f"DELETE FROM {table} WHERE {_THEIRS}", (server_id, player))


def daily_answers(db: Connection, player: PlayerId, day: int) -> str:
    """The player's answers on a day, in any server, as "1" for right and "0" for wrong."""
    query = "SELECT answers FROM daily_tries WHERE (day, tag) = (?, ?)"
    row = db.execute(query, (day, restrictions.hash_user(db, player))).fetchone()
    return str(row[0]) if row else ""


def save_daily_answers(db: Connection, player: PlayerId, day: int, answers: str) -> None:
    db.execute(
        "INSERT INTO daily_tries VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET answers = excluded.answers",
        (day, restrictions.hash_user(db, player), answers),
    )


def add_to_board(db: Connection, server_id: int, person: Person, day: int, score: int) -> bool:
    """Add a score to the day's leaderboard, and return whether the player is new to it."""
    added = db.execute(
        "INSERT INTO dailies VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING",
        (day, server_id, person.id, person.name, score),
    )
    return bool(added.rowcount)


def note_shared(
    db: Connection, server_id: int, player: PlayerId, day: int, *, shared: bool
) -> bool:
    """Record whether the day's result has been shared, and return whether that is a change."""
    changed = db.execute(
        f"UPDATE dailies SET shared = ? WHERE shared <> ? AND day = ? AND {_THEIRS}",
        (shared, shared, day, server_id, player),
    )
    return bool(changed.rowcount)


def daily_board(db: Connection, server_id: int, day: int, most: int) -> tuple[list[Ranked], int]:
    """The day's best scores, and how many players have a place. Equal scores share a rank."""
    todays = "FROM dailies WHERE (server_id, day) = (:server, :day)"
    values = {"server": server_id, "day": day, "most": most}
    rows = db.execute(
        "SELECT rank() OVER (ORDER BY score DESC), user_id, name, score FROM ("
        f" SELECT rowid AS arrival, * {todays} AND +user_id NOT IN ({barred()})"
        " ORDER BY score DESC, rowid LIMIT :most"
        ") ORDER BY score DESC, arrival",
        values,
    )
    best = [Ranked(rank, Person(player, name), score) for rank, player, name, score in rows]
    # Subtracting the few who are barred is much faster than testing everyone.
    count = f"SELECT count(*) {todays}"
    query = f"SELECT ({count}) - ({count} AND user_id IN ({barred()}))"
    return best, db.execute(query, values).fetchone()[0]
