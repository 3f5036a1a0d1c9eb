"""Who has entered a tournament, how they stand, and what its pot holds for them."""

from enum import StrEnum, auto
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId, TournamentId
from bot.game.people import Person
from bot.game.tournament import STACK
from bot.store import marks

_UNFINISHED = 2**62
_PLACED = "tournament_id = ? AND status = 'placed'"
# Of equal stacks, the one that was finished first is ahead, and then the one that entered first.
_BEST_FIRST = "ORDER BY stack DESC, finished_at, e.id"


class Status(StrEnum):
    PLACED = auto()
    WITHDRAWN = auto()  # Before their first hand, so they had their fee back.
    STRUCK_OFF = auto()  # After it.


class Entrant(NamedTuple):
    id: int
    tournament: TournamentId
    person: Person
    status: Status
    fee: Chips
    owed: Chips
    stack: Chips
    hands_left: int


def add(
    db: Connection,
    tournament: TournamentId,
    server_id: int,
    player: PlayerId,
    fee: Chips,
    hands: int,
) -> None:
    """In the place of any entry of theirs that was withdrawn."""
    db.execute(
        "DELETE FROM entrants WHERE (tournament_id, user_id, status) = (?, ?, 'withdrawn')"
        " AND NOT owed",
        (tournament, player),
    )
    db.execute(
        "INSERT INTO entrants VALUES (NULL, ?, ?, ?, ?, 'placed', ?, 0, ?, ?, ?, 0)",
        (tournament, server_id, player, marks.tag_of(db, player), fee, STACK, hands, _UNFINISHED),
    )


def has_entered(db: Connection, tournament: TournamentId, player: PlayerId) -> bool:
    """Even if they have been erased since."""
    row = db.execute(
        "SELECT 1 FROM entrants WHERE (tournament_id, tag) = (?, ?) AND status <> 'withdrawn'",
        (tournament, marks.tag_of(db, player)),
    ).fetchone()
    return row is not None


def find(db: Connection, tournament: TournamentId, player: PlayerId) -> Entrant | None:
    return next(iter(_where(db, "(tournament_id, e.user_id) = (?, ?)", tournament, player)), None)


def leaders(db: Connection, tournament: TournamentId, most: int, skip: int = 0) -> list[Entrant]:
    return _where(db, f"{_PLACED} {_BEST_FIRST} LIMIT ? OFFSET ?", tournament, most, skip)


def count(db: Connection, tournament: TournamentId) -> int:
    return int(
        db.execute(f"SELECT count(*) FROM entrants WHERE {_PLACED}", (tournament,)).fetchone()[0]
    )


def count_with_struck_off(db: Connection, tournament: TournamentId) -> int:
    query = "SELECT count(*) FROM entrants WHERE tournament_id = ? AND status <> 'withdrawn'"
    return int(db.execute(query, (tournament,)).fetchone()[0])


def place_of(db: Connection, entrant: Entrant) -> int:
    (ahead,) = db.execute(
        f"SELECT count(*) FROM entrants WHERE {_PLACED} AND stack >= ?"
        " AND (-stack, finished_at, id)"
        " < (SELECT -stack, finished_at, id FROM entrants WHERE id = ?)",
        (entrant.tournament, entrant.stack, entrant.id),
    ).fetchone()
    return 1 + int(ahead)


def fees(db: Connection, tournament: TournamentId) -> Chips:
    query = "SELECT coalesce(sum(fee), 0) FROM entrants WHERE tournament_id = ?"
    return int(db.execute(query, (tournament,)).fetchone()[0])


def note_hand(
    db: Connection,
    tournament: TournamentId,
    player: PlayerId,
    stack: Chips,
    left: int,
    finished_at: int | None,
) -> None:
    db.execute(
        "UPDATE entrants SET stack = ?, hands_left = ?, finished_at = ?"
        " WHERE (tournament_id, user_id) = (?, ?)",
        (stack, left, finished_at or _UNFINISHED, tournament, player),
    )


def save_status(db: Connection, entrant: Entrant, status: Status) -> None:
    db.execute("UPDATE entrants SET status = ? WHERE id = ?", (status, entrant.id))
    if status is Status.WITHDRAWN:
        db.execute("UPDATE entrants SET owed = owed + fee, fee = 0 WHERE id = ?", (entrant.id,))


def to_close(db: Connection, server_id: int, tournament: TournamentId, most: int) -> list[Entrant]:
    condition = "(e.server_id, tournament_id) = (?, ?) AND NOT closed LIMIT ?"
    return _where(db, condition, server_id, tournament, most)


def with_any_to_close(db: Connection, server_id: int) -> list[TournamentId]:
    query = "SELECT DISTINCT tournament_id FROM entrants WHERE server_id = ? AND NOT closed"
    return [tournament for (tournament,) in db.execute(query, (server_id,))]


def close(db: Connection, entrant: Entrant, stack: Chips) -> None:
    db.execute(
        "UPDATE entrants SET stack = ?, hands_left = 0, closed = 1, tag = NULL WHERE id = ?",
        (stack, entrant.id),
    )


def return_fees(db: Connection, tournament: TournamentId) -> None:
    query = "UPDATE entrants SET owed = owed + fee, fee = 0 WHERE tournament_id = ? AND fee"
    db.execute(query, (tournament,))


def award(db: Connection, tournament: TournamentId, prizes: dict[PlayerId, Chips]) -> None:
    """The fees become part of these."""
    db.execute("UPDATE entrants SET fee = 0 WHERE tournament_id = ? AND fee", (tournament,))
    db.executemany(
        "UPDATE entrants SET owed = owed + ? WHERE (tournament_id, user_id) = (?, ?)",
        [(prize, tournament, player) for player, prize in prizes.items()],
    )


def to_pay(db: Connection, server_id: int, player: PlayerId | None, most: int) -> list[Entrant]:
    """One member's dues, or anyone's. Not those that a waiting reset would wipe."""
    condition = (
        "e.server_id = ? AND owed AND e.user_id = coalesce(?, e.user_id) AND e.user_id NOT IN"
        " (SELECT user_id FROM pending WHERE server_id = ? AND task = 'reset') LIMIT ?"
    )
    return _where(db, condition, server_id, player, server_id, most)


def note_paid(db: Connection, entrant: Entrant) -> None:
    db.execute("UPDATE entrants SET owed = 0 WHERE id = ?", (entrant.id,))


def erase(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Returns whether they had entered any tournament."""
    query = "UPDATE entrants SET user_id = -id WHERE (user_id, server_id) = (?, ?)"
    return db.execute(query, (player, server_id)).rowcount > 0


def _where(db: Connection, condition: str, *values: int | None) -> list[Entrant]:
    rows = db.execute(
        "SELECT e.id, tournament_id, e.user_id, coalesce(name, ''), status, fee, owed, stack,"
        " hands_left FROM entrants e LEFT JOIN members m"
        f" ON (m.server_id, m.user_id) = (e.server_id, e.user_id) WHERE {condition}",
        values,
    )
    return [
        Entrant(key, tournament, Person(player, name), Status(status), *figures)
        for key, tournament, player, name, status, *figures in rows
    ]
