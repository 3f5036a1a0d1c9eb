"""Bans, breaks and cooldowns. They are filed by keyed hash, so erasure is no way out of them."""

import hmac
from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import Chips, PlayerId
from bot.store import meta


class Marks(NamedTuple):
    had_stack: bool = False
    banned: bool = False
    banned_user_id: PlayerId | None = None
    daily_at: int = 0
    rescue_at: int = 0


def tag_of(db: Connection, player: PlayerId) -> bytes:
    key = meta.get(db, "tag key")
    assert key
    return hmac.digest(key, str(player).encode(), "sha256")[:16]


class Restrictions(NamedTuple):
    banned: bool
    account_busy: bool
    break_until: int


def restrictions(db: Connection, server_id: int, player: PlayerId, tag: bytes) -> Restrictions:
    """All that can stop a player, in one query, because every bet asks."""
    row = db.execute(
        "SELECT (SELECT banned FROM marks WHERE server_id = :server AND tag = :tag),"
        " EXISTS (SELECT 1 FROM pending WHERE server_id = :server AND user_id = :player)"
        " OR EXISTS (SELECT 1 FROM purging WHERE server_id = :server),"
        " coalesce((SELECT until FROM breaks WHERE tag = :tag), 0)",
        {"server": server_id, "player": player, "tag": tag},
    ).fetchone()
    return Restrictions(*row)


def load(db: Connection, server_id: int, tag: bytes) -> Marks:
    row = db.execute(
        "SELECT had_stack, banned, banned_user_id, daily_at, rescue_at FROM marks"
        " WHERE (server_id, tag) = (?, ?)",
        (server_id, tag),
    ).fetchone()
    return Marks(*row or ())


def change(db: Connection, server_id: int, player: PlayerId, **changes: int | None) -> None:
    tag = tag_of(db, player)
    marks = load(db, server_id, tag)._asdict() | changes
    db.execute(
        "INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?)",
        (server_id, tag, *marks.values()),
    )


def banned(db: Connection, server_id: int) -> list[PlayerId | None]:
    """None stands for a player who has since been erased."""
    rows = db.execute(
        "SELECT banned_user_id FROM marks WHERE server_id = ? AND banned", (server_id,)
    )
    return [player for (player,) in rows]


def clear_id(db: Connection, server_id: int, player: PlayerId) -> None:
    db.execute(
        "UPDATE marks SET banned_user_id = NULL WHERE (server_id, tag) = (?, ?)",
        (server_id, tag_of(db, player)),
    )


def clear_stack(db: Connection, server_id: int, player: PlayerId) -> None:
    """Let an erased player have starting chips again."""
    db.execute(
        "UPDATE marks SET had_stack = 0 WHERE (server_id, tag) = (?, ?)",
        (server_id, tag_of(db, player)),
    )


def clear_stacks(db: Connection, server_id: int) -> None:
    db.execute("UPDATE marks SET had_stack = 0 WHERE server_id = ? AND had_stack = 1", (server_id,))


def extend_break(db: Connection, tag: bytes, until: int) -> int:
    """Returns when the break now ends."""
    ends: int = db.execute(
        "INSERT INTO breaks VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET until = max(until, excluded.until) RETURNING until",
        (tag, until),
    ).fetchall()[0][0]
    return ends


def copy_breaks(source: Connection, target: Connection) -> None:
    for tag, until in source.execute("SELECT tag, until FROM breaks"):
        extend_break(target, tag, until)


def add_gift(
    db: Connection, server_id: int, now: float, giver: bytes, taker: bytes, amount: Chips
) -> None:
    db.execute(
        "INSERT INTO recent_gifts VALUES (?, ?, ?, ?, ?)",
        (server_id, int(now), giver, taker, amount),
    )


def gifts_since(db: Connection, server_id: int, tag: bytes, since: float) -> tuple[Chips, Chips]:
    """Given, and received."""
    given, received = db.execute(
        "SELECT coalesce(sum(amount * (giver = :tag)), 0),"
        " coalesce(sum(amount * (taker = :tag)), 0)"
        " FROM recent_gifts WHERE server_id = :server AND at > :since",
        {"tag": tag, "server": server_id, "since": since},
    ).fetchone()
    return given, received
