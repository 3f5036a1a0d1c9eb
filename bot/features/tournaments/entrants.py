"""Who has entered a tournament, how they stand, and what its pot holds for them.

An entrant's `fee` stays in their row until it is refunded or becomes part of the prizes, and `owed`
is a prize that has yet to be paid. The pot holds exactly the sum of both.
"""

from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.game.people import Person
from bot.game.tournament import STACK, Status, TournamentId
from bot.store import restrictions
from bot.store.scores import FEE_IS_STAKED

# This matches the condition of the index `entrants_to_refund`.
_FEE_IS_DUE_BACK = "fee AND status IN ('withdrawn', 'refunded')"

_UNFINISHED = 2**62
_PLACED = "tournament_id = ? AND status = 'placed'"
_HAS_PLAYED = "tournament_id = ? AND status IN ('placed', 'struck_off')"
# Of equal stacks, the one that was finished first is ahead, and then the one that entered first.
_BEST_FIRST = "ORDER BY stack DESC, finished_at, e.id"


class Entrant(NamedTuple):
    """One member's entry in a tournament."""

    id: int
    tournament: TournamentId
    person: Person
    status: Status
    fee: Chips
    owed: Chips
    stack: Chips
    hands_left: int

    @property
    def is_erased(self) -> bool:
        return self.person.id < 0


def add(
    db: Connection,
    tournament: TournamentId,
    server_id: int,
    player: PlayerId,
    fee: Chips,
    hands: int,
) -> None:
    """Add an entry for the player, replacing any that they withdrew."""
    db.execute(
        "DELETE FROM entrants WHERE (tournament_id, user_id, status) = (?, ?, 'withdrawn')"
        " AND NOT fee",
        (tournament, player),
    )
    db.execute(
        "INSERT INTO entrants VALUES (NULL, ?, ?, ?, ?, 'entered', ?, 0, ?, ?, ?, 0)",
        (
            tournament,
            server_id,
            player,
            restrictions.hash_user(db, player),
            fee,
            STACK,
            hands,
            _UNFINISHED,
        ),
    )


def has_entered(db: Connection, tournament: TournamentId, player: PlayerId) -> bool:
    """Whether the player has an entry that is not withdrawn, even if they were erased since."""
    row = db.execute(
        "SELECT 1 FROM entrants WHERE (tournament_id, tag) = (?, ?) AND status <> 'withdrawn'",
        (tournament, restrictions.hash_user(db, player)),
    ).fetchone()
    return row is not None


def any_banned_by(db: Connection, tournament: TournamentId, moderator: PlayerId) -> bool:
    """Whether someone who played is out of the tournament because this moderator banned them."""
    row = db.execute(
        "SELECT 1 FROM entrants e WHERE tournament_id = ? AND status = 'struck_off' AND ? = ("
        " SELECT admin_id FROM admin_acts"
        " WHERE (subject_id, server_id, act) = (e.user_id, e.server_id, 'ban') ORDER BY id DESC)",
        (tournament, moderator),
    ).fetchone()
    return row is not None


def find(db: Connection, tournament: TournamentId, player: PlayerId) -> Entrant | None:
    return next(iter(_where(db, "(tournament_id, e.user_id) = (?, ?)", tournament, player)), None)


def leaders(db: Connection, tournament: TournamentId, most: int, skip: int = 0) -> list[Entrant]:
    """The placed entrants, best first: up to `most` of them, after the first `skip`."""
    return _where(db, f"{_PLACED} {_BEST_FIRST} LIMIT ? OFFSET ?", tournament, most, skip)


def yet_to_play(db: Connection, tournament: TournamentId, most: int) -> list[Entrant]:
    return _where(db, "tournament_id = ? AND status = 'entered' LIMIT ?", tournament, most)


def count_placed(db: Connection, tournament: TournamentId) -> int:
    query = f"SELECT count(*) FROM entrants WHERE {_PLACED}"
    return int(db.execute(query, (tournament,)).fetchone()[0])


def count_by_status(db: Connection, tournament: TournamentId) -> Counter[Status]:
    query = "SELECT status, count(*) FROM entrants WHERE tournament_id = ? GROUP BY status"
    return Counter({Status(status): count for status, count in db.execute(query, (tournament,))})


def any_has_hands_to_play(db: Connection, tournament: TournamentId) -> bool:
    row = db.execute(
        "SELECT 1 FROM entrants WHERE tournament_id = ? AND status IN ('entered', 'placed')"
        " AND finished_at = ?",
        (tournament, _UNFINISHED),
    ).fetchone()
    return row is not None


def place_of(db: Connection, entrant: Entrant) -> int:
    """The entrant's place in qualifying, counting from 1."""
    (ahead,) = db.execute(
        f"SELECT count(*) FROM entrants WHERE {_PLACED} AND stack >= ?"
        " AND (-stack, finished_at, id)"
        " < (SELECT -stack, finished_at, id FROM entrants WHERE id = ?)",
        (entrant.tournament, entrant.stack, entrant.id),
    ).fetchone()
    return 1 + int(ahead)


def fees(db: Connection, tournament: TournamentId) -> Chips:
    """The total of the entry fees that are not due to be refunded."""
    query = (
        "SELECT coalesce(sum(fee), 0) FROM entrants"
        " WHERE tournament_id = ? AND status NOT IN ('withdrawn', 'refunded')"
    )
    return int(db.execute(query, (tournament,)).fetchone()[0])


def with_a_fee_staked(db: Connection, server_id: int, player: PlayerId) -> list[Entrant]:
    """The member's entries whose fees still count as their chips."""
    return _where(db, f"(e.server_id, e.user_id) = (?, ?) AND {FEE_IS_STAKED}", server_id, player)


def note_hand(
    db: Connection,
    tournament: TournamentId,
    player: PlayerId,
    stack: Chips,
    left: int,
    finished_at: int | None,
) -> None:
    """Store an entrant's stack and hands left after a hand.

    `finished_at` is the history position of their last round, or None if they have more to play.
    """
    db.execute(
        "UPDATE entrants SET stack = ?, hands_left = ?, finished_at = ?"
        " WHERE (tournament_id, user_id) = (?, ?)",
        (stack, left, finished_at or _UNFINISHED, tournament, player),
    )


def save_status(db: Connection, entrant: Entrant, status: Status) -> None:
    db.execute("UPDATE entrants SET status = ? WHERE id = ?", (status, entrant.id))


def to_close(db: Connection, server_id: int, tournament: TournamentId, most: int) -> list[Entrant]:
    """Up to `most` entrants whose qualifying has not been closed yet."""
    condition = "(e.server_id, tournament_id) = (?, ?) AND NOT closed LIMIT ?"
    return _where(db, condition, server_id, tournament, most)


def with_any_to_close(db: Connection, server_id: int) -> list[TournamentId]:
    """The server's tournaments that have an entrant whose qualifying has not been closed yet."""
    query = "SELECT DISTINCT tournament_id FROM entrants WHERE server_id = ? AND NOT closed"
    return [tournament for (tournament,) in db.execute(query, (server_id,))]


def close(db: Connection, entrant: Entrant, stack: Chips) -> None:
    """Store an entrant's last qualifying stack, and drop their user hash."""
    db.execute(
        "UPDATE entrants SET stack = ?, hands_left = 0, closed = 1, tag = NULL WHERE id = ?",
        (stack, entrant.id),
    )


def refund_no_shows(db: Connection, tournament: TournamentId) -> None:
    """Mark the entrants who never played as due a refund. No chips move yet."""
    query = "UPDATE entrants SET status = 'refunded' WHERE tournament_id = ? AND status = 'entered'"
    db.execute(query, (tournament,))


def refund_everyone(db: Connection, tournament: TournamentId) -> None:
    """Mark every entrant who has not withdrawn as due a refund. No chips move yet."""
    db.execute(
        "UPDATE entrants SET status = 'refunded' WHERE tournament_id = ? AND status <> 'withdrawn'",
        (tournament,),
    )


def to_refund(db: Connection, server_id: int, player: PlayerId | None, most: int) -> list[Entrant]:
    """The entries whose fees are due back: one member's, or anyone's if `player` is None."""
    condition = (
        f"e.server_id = ? AND {_FEE_IS_DUE_BACK} AND e.user_id = coalesce(?, e.user_id) LIMIT ?"
    )
    return _where(db, condition, server_id, player, most)


def note_refunded(db: Connection, entrant: Entrant) -> None:
    db.execute("UPDATE entrants SET fee = 0 WHERE id = ?", (entrant.id,))


def award(db: Connection, tournament: TournamentId, prizes: dict[PlayerId, Chips]) -> None:
    """Note the prizes as owed. The fees of those who played become part of them."""
    db.execute(f"UPDATE entrants SET fee = 0 WHERE {_HAS_PLAYED} AND fee", (tournament,))
    db.executemany(
        "UPDATE entrants SET owed = ? WHERE (tournament_id, user_id) = (?, ?)",
        [(prize, tournament, player) for player, prize in prizes.items()],
    )


def to_pay(db: Connection, server_id: int, player: PlayerId | None, most: int) -> list[Entrant]:
    """The entries that are owed a prize: one member's, or anyone's if `player` is None.

    A member whose reset is waiting is left out, because the reset would wipe the prize.
    """
    condition = (
        "e.server_id = ? AND owed AND e.user_id = coalesce(?, e.user_id) AND e.user_id NOT IN"
        " (SELECT user_id FROM pending WHERE server_id = ? AND task = 'reset') LIMIT ?"
    )
    return _where(db, condition, server_id, player, server_id, most)


def note_paid(db: Connection, entrant: Entrant) -> None:
    db.execute("UPDATE entrants SET owed = 0 WHERE id = ?", (entrant.id,))


def erase(db: Connection, server_id: int, player: PlayerId) -> bool:
    """Remove the player's id from their entries, and return whether they had any."""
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
