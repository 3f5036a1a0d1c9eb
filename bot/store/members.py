"""The people who have chips in a server, and what is waiting to be done to their accounts."""

from enum import StrEnum
from sqlite3 import Connection

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.store import batch_jobs, restrictions

_RESULTS = batch_jobs.deletion(
    "results", "round_id, seat", "(server_id, user_id) = (:server, :player)"
)


class Task(StrEnum):
    """A change to a member's account that waits until their game is over."""

    RESET = "reset"
    FORGET = "forget"


def name(db: Connection, server_id: int, player: PlayerId) -> str | None:
    """The member's stored name, or None if they are not a member."""
    row = db.execute(
        "SELECT name FROM members WHERE (server_id, user_id) = (?, ?)", (server_id, player)
    ).fetchone()
    return row[0] if row else None


def add(db: Connection, server_id: int, person: Person) -> None:
    db.execute(
        "INSERT INTO members (server_id, user_id, name, season)"
        " VALUES (:server, :player, :name, (SELECT season FROM servers WHERE id = :server))",
        {"server": server_id, "player": person.id, "name": person.name},
    )


def rename(db: Connection, server_id: int, person: Person) -> bool:
    """Update a member's name, and return whether they are a member.

    Nothing is stored about someone who is not.
    """
    known_as = name(db, server_id, person.id)
    if known_as not in (None, person.name):
        db.execute(
            "UPDATE members SET name = ? WHERE (server_id, user_id) = (?, ?)",
            (person.name, server_id, person.id),
        )
    return known_as is not None


def is_erased(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Whether they erased their data, and have not come back by themselves."""
    is_member = name(db, server_id, player) is not None
    return not is_member and bool(restrictions.of(db, server_id, player).erased_week)


def servers_of(db: Connection, player: PlayerId) -> list[int]:
    """The servers that store something about the player, except any that is being purged."""
    rows = db.execute(
        "SELECT server_id FROM members WHERE user_id = :player"
        " UNION SELECT server_id FROM admin_acts WHERE subject_id = :player"
        " UNION SELECT server_id FROM tables WHERE owner = :player"
        " UNION SELECT server_id FROM learners WHERE user_id = :player"
        " EXCEPT SELECT server_id FROM purging",
        {"player": player},
    )
    return [server_id for (server_id,) in rows]


def missed_season(db: Connection, server_id: int, player: PlayerId) -> int | None:
    """The action that began the server's season, if the member has yet to be reset for it."""
    row = db.execute(
        "SELECT s.season FROM members m JOIN servers s ON s.id = m.server_id"
        " WHERE (m.server_id, m.user_id) = (?, ?) AND m.season < s.season",
        (server_id, player),
    ).fetchone()
    return row[0] if row else None


def behind_the_season(db: Connection, server_id: int, most: int) -> list[PlayerId]:
    """Up to `most` members who have yet to be reset for the current season."""
    rows = db.execute(
        "SELECT user_id FROM members WHERE server_id = :server"
        " AND season < (SELECT season FROM servers WHERE id = :server) LIMIT :most",
        {"server": server_id, "most": most},
    )
    return [player for (player,) in rows]


def save_season(db: Connection, server_id: int, player: PlayerId, action_id: int) -> None:
    """Record that the member has been reset for the season that this action started."""
    db.execute(
        "UPDATE members SET season = ? WHERE (server_id, user_id) = (?, ?)",
        (action_id, server_id, player),
    )


def erase_some_results(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Delete some of the player's results, and return whether more may be left.

    They must all be deleted before `erase` is called.
    """
    return batch_jobs.change_some(db, [_RESULTS], server=server_id, player=player)


def erase(db: Connection, server_id: int, player: PlayerId) -> None:
    """Remove the player's id and name. Their accounts stay, unowned, so the ledger balances."""
    for statement in (
        "DELETE FROM members WHERE (server_id, user_id) = (?, ?)",
        "DELETE FROM pending WHERE (server_id, user_id) = (?, ?)",
        "DELETE FROM table_people WHERE (server_id, user_id) = (?, ?)",  # Of unreadable tables.
        "UPDATE accounts SET owner = -id WHERE (server_id, owner) = (?, ?)",
        # A reason may name them. A ban's stays, or they could wipe the grounds for it.
        "UPDATE admin_acts SET subject_id = 0, reason = iif(act = 'ban', reason, '')"
        " WHERE (server_id, subject_id) = (?, ?)",
    ):
        db.execute(statement, (server_id, player))
    restrictions.clear_id(db, server_id, player)


def postpone(
    db: Connection, server_id: int, player: PlayerId, task: Task, action_id: int | None = None
) -> None:
    """Record a task to carry out on the member's account later."""
    db.execute(
        "INSERT OR REPLACE INTO pending VALUES (?, ?, ?, ?)", (server_id, player, task, action_id)
    )


def pending(db: Connection, server_id: int, player: PlayerId) -> dict[Task, int | None]:
    """The member's waiting tasks, each with the admin action that asked for it, if one did."""
    rows = db.execute(
        "SELECT task, act_id FROM pending WHERE (server_id, user_id) = (?, ?)", (server_id, player)
    )
    return {Task(task): action_id for task, action_id in rows}


def waiting(db: Connection) -> set[tuple[int, PlayerId]]:
    """Each server and player with something pending."""
    return set(db.execute("SELECT server_id, user_id FROM pending"))


def finish(db: Connection, server_id: int, player: PlayerId, task: Task) -> None:
    """Remove a task from those that are waiting."""
    db.execute(
        "DELETE FROM pending WHERE (server_id, user_id, task) = (?, ?, ?)",
        (server_id, player, task),
    )
