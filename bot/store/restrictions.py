"""Bans, breaks and cooldowns. They are stored by keyed hash, so erasure does not end them."""

import hmac
from collections.abc import Callable
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.store import meta


class MemberFlags(NamedTuple):
    """A player's restrictions and cooldowns in one server, which outlast an erasure."""

    had_stack: bool = False  # They were erased this season, with chips.
    banned: bool = False
    banned_until: int = 0  # When the ban ends by itself, or 0 if it does not.
    hidden: bool = False  # From the leaderboards.
    erased_week: int = 0  # Of their last erasure, if there was one.
    daily_at: int = 0  # The wait for the next daily counts from this.
    rescue_at: int = 0


class Ban(NamedTuple):
    """A ban that is in force, with its time and reason if the audit log has them."""

    player: PlayerId | None  # None once they have been erased.
    at: int | None
    reason: str | None
    until: int  # 0 if it does not end by itself.


_COLUMNS = ", ".join(MemberFlags._fields)
_RESET = "had_stack = 0, daily_at = 0, rescue_at = 0"


def hash_user(db: Connection, player: PlayerId) -> bytes:
    """The keyed hash of a player's id, under which their restrictions are stored."""
    return user_hasher(db)(player)


def user_hasher(db: Connection) -> Callable[[PlayerId], bytes]:
    """A function like `hash_user` that reads the key only once, for hashing many players."""
    key = meta.get(db, "tag key")
    assert key
    return lambda player: hmac.digest(key, str(player).encode(), "sha256")[:16]


class Restrictions(NamedTuple):
    """What can stop a player from betting."""

    banned_until: int | None  # None if they are not banned, and 0 if the ban has no end.
    account_busy: bool
    break_until: int

    @property
    def banned(self) -> bool:
        return self.banned_until is not None


def in_force(db: Connection, server_id: int, player: PlayerId, user_hash: bytes) -> Restrictions:
    """The player's restrictions, fetched in one query because every bet checks them."""
    row = db.execute(
        "SELECT (SELECT banned_until FROM marks"
        " WHERE server_id = :server AND tag = :tag AND banned),"
        " EXISTS (SELECT 1 FROM pending WHERE server_id = :server AND user_id = :player)"
        " OR EXISTS (SELECT 1 FROM purging WHERE server_id = :server),"
        " coalesce((SELECT until FROM breaks WHERE tag = :tag), 0)",
        {"server": server_id, "player": player, "tag": user_hash},
    ).fetchone()
    return Restrictions(*row)


def load(db: Connection, server_id: int, user_hash: bytes) -> MemberFlags:
    """The flags that are stored under a user hash."""
    row = db.execute(
        f"SELECT {_COLUMNS} FROM marks WHERE (server_id, tag) = (?, ?)", (server_id, user_hash)
    ).fetchone()
    return MemberFlags(*row or ())


def of(db: Connection, server_id: int, player: PlayerId) -> MemberFlags:
    """The player's flags in this server."""
    return load(db, server_id, hash_user(db, player))


def change(db: Connection, server_id: int, player: PlayerId, **changes: int) -> None:
    """Set some of the player's flags.

    Their id is kept beside the user hash while the leaderboards or the list of bans may need it.
    """
    user_hash = hash_user(db, player)
    flags = MemberFlags._make((load(db, server_id, user_hash)._asdict() | changes).values())
    is_member = db.execute(
        "SELECT 1 FROM members WHERE (server_id, user_id) = (?, ?)", (server_id, player)
    ).fetchone()
    db.execute(
        f"INSERT OR REPLACE INTO marks (server_id, tag, user_id, {_COLUMNS})"
        f" VALUES (?, ?, ?{', ?' * len(flags)})",
        (
            server_id,
            user_hash,
            player if is_member or flags.banned or flags.hidden else None,
            *flags,
        ),
    )


def ever_erased(db: Connection, server_id: int) -> set[bytes]:
    """The user hashes of everyone who has ever erased their data in this server."""
    rows = db.execute("SELECT tag FROM marks WHERE server_id = ? AND erased_week", (server_id,))
    return {user_hash for (user_hash,) in rows}


def bans(db: Connection, server_id: int) -> list[Ban]:
    """The server's bans, newest first."""
    rows = db.execute(
        "SELECT user_id, at, reason, banned_until FROM marks INDEXED BY marks_off_the_boards"
        " LEFT JOIN admin_acts a ON a.id = ("
        " SELECT max(id) FROM admin_acts"
        " WHERE (subject_id, server_id, act) = (user_id, :server, 'ban')"
        ") WHERE marks.server_id = :server AND banned AND (banned OR hidden OR had_stack)"
        " ORDER BY a.id DESC",
        {"server": server_id},
    )
    return [Ban(*row) for row in rows]


def next_ban_end(db: Connection) -> int | None:
    """When the first timed ban in any server is due to end, or None if there is none."""
    query = "SELECT min(banned_until) FROM marks WHERE banned_until > 0"
    ends: int | None = db.execute(query).fetchone()[0]
    return ends


def end_due_bans(db: Connection, now: float, most: int) -> list[tuple[int, PlayerId | None]]:
    """End up to `most` bans whose time is up.

    Returns the server and the player of each. The player is None if they have been erased.
    """
    return db.execute(
        "UPDATE marks SET banned = 0, banned_until = 0 WHERE (server_id, tag) IN ("
        " SELECT server_id, tag FROM marks WHERE banned_until > 0 AND banned_until <= ? LIMIT ?"
        ") RETURNING server_id, user_id",
        (now, most),
    ).fetchall()


def clear_id(db: Connection, server_id: int, player: PlayerId) -> None:
    """Remove the player's id from their flags, which leaves only the hash."""
    db.execute(
        "UPDATE marks SET user_id = NULL WHERE (server_id, tag) = (?, ?)",
        (server_id, hash_user(db, player)),
    )


def reset_member(db: Connection, server_id: int, player: PlayerId) -> None:
    """End the player's cooldowns, and let them have starting chips again if they were erased."""
    db.execute(
        f"UPDATE marks SET {_RESET} WHERE (server_id, tag) = (?, ?)",
        (server_id, hash_user(db, player)),
    )


def reset_erased_members(db: Connection, server_id: int) -> None:
    """Do `reset_member` for everyone who was erased this season with chips."""
    db.execute(f"UPDATE marks SET {_RESET} WHERE server_id = ? AND had_stack = 1", (server_id,))


def extend_break(db: Connection, user_hash: bytes, until: int) -> int:
    """Make a break last at least until `until`, and return when it now ends."""
    ends: int = db.execute(
        "INSERT INTO breaks VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET until = max(until, excluded.until) RETURNING until",
        (user_hash, until),
    ).fetchall()[0][0]
    return ends


def copy_breaks(source: Connection, target: Connection) -> None:
    for user_hash, until in source.execute("SELECT tag, until FROM breaks"):
        extend_break(target, user_hash, until)


def add_gift(
    db: Connection, server_id: int, now: float, giver: bytes, taker: bytes, amount: Chips
) -> None:
    db.execute(
        "INSERT INTO recent_gifts VALUES (?, ?, ?, ?, ?)",
        (server_id, int(now), giver, taker, amount),
    )


def clear_gifts(db: Connection, server_id: int, player: PlayerId | None) -> None:
    """Stop recent gifts from counting against one member, or with None against anyone."""
    if player is None:
        db.execute("DELETE FROM recent_gifts WHERE server_id = ?", (server_id,))
        return
    for party in ("giver", "taker"):
        db.execute(
            f"UPDATE recent_gifts SET {party} = x'' WHERE (server_id, {party}) = (?, ?)",
            (server_id, hash_user(db, player)),
        )


def has_given(db: Connection, server_id: int, giver: bytes, taker: bytes, since: float) -> bool:
    row = db.execute(
        "SELECT 1 FROM recent_gifts WHERE (server_id, giver, taker) = (?, ?, ?) AND at > ?",
        (server_id, giver, taker, since),
    ).fetchone()
    return row is not None


def gifts_since(
    db: Connection, server_id: int, user_hash: bytes, since: float
) -> tuple[Chips, Chips]:
    """The chips that a member has given, and those they have received, since a moment."""
    given, received = db.execute(
        "SELECT coalesce(sum(amount * (giver = :tag)), 0),"
        " coalesce(sum(amount * (taker = :tag)), 0)"
        " FROM recent_gifts WHERE server_id = :server AND at > :since",
        {"tag": user_hash, "server": server_id, "since": since},
    ).fetchone()
    return given, received
