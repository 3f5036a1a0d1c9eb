"""The people who have chips in a server, and what is waiting to be done to their accounts."""

from enum import StrEnum
from sqlite3 import Connection

from bot.game.chips import PlayerId
from bot.game.people import Person


class Task(StrEnum):
    RESET = "reset"
    FORGET = "forget"


def name(db: Connection, server_id: int, player: PlayerId) -> str | None:
    row = db.execute(
        "SELECT name FROM members WHERE (server_id, user_id) = (?, ?)", (server_id, player)
    ).fetchone()
    return row[0] if row else None


def save(db: Connection, server_id: int, person: Person) -> None:
    db.execute(
        "INSERT INTO members (server_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET name = excluded.name",
        (server_id, person.id, person.name),
    )


def servers_of(db: Connection, player: PlayerId) -> list[int]:
    rows = db.execute(
        "SELECT server_id FROM members WHERE user_id = :player"
        " UNION SELECT server_id FROM admin_acts WHERE subject_id = :player",
        {"player": player},
    )
    return [server_id for (server_id,) in rows]


def erase(db: Connection, server_id: int, player: PlayerId) -> None:
    """Remove the player's id and name. Their accounts stay, unowned, so the ledger balances."""
    for statement in (
        "DELETE FROM members WHERE (server_id, user_id) = (?, ?)",
        "DELETE FROM results WHERE (server_id, user_id) = (?, ?)",
        "DELETE FROM pending WHERE (server_id, user_id) = (?, ?)",
        "UPDATE accounts SET owner = -id WHERE (server_id, owner) = (?, ?)",
        "UPDATE marks SET banned_user_id = NULL WHERE (server_id, banned_user_id) = (?, ?)",
        # A reason may name them. A ban's stays, or they could wipe the grounds for it.
        "UPDATE admin_acts SET subject_id = 0, reason = iif(act = 'ban', reason, '')"
        " WHERE (server_id, subject_id) = (?, ?)",
    ):
        db.execute(statement, (server_id, player))


def postpone(
    db: Connection, server_id: int, player: PlayerId, task: Task, act_id: int | None = None
) -> None:
    db.execute(
        "INSERT OR REPLACE INTO pending VALUES (?, ?, ?, ?)", (server_id, player, task, act_id)
    )


def pending(db: Connection, server_id: int) -> list[tuple[PlayerId, Task, int | None]]:
    rows = db.execute("SELECT user_id, task, act_id FROM pending WHERE server_id = ?", (server_id,))
    return [(player, Task(task), act_id) for player, task, act_id in rows]


def finish(db: Connection, server_id: int, player: PlayerId, task: Task) -> None:
    db.execute(
        "DELETE FROM pending WHERE (server_id, user_id, task) = (?, ?, ?)",
        (server_id, player, task),
    )
