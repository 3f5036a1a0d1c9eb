"""The roles and channels of a server that the bot has been given a use for."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.game.chips import PlayerId


class Community(NamedTuple):
    """A server's chosen roles and channels. Fields are named after columns, and 0 means none."""

    manager_role_id: int = 0
    moderator_role_id: int = 0
    champion_role_id: int = 0
    log_channel_id: int = 0
    logged_to: int = 0  # The last admin action that was posted there.
    winners_channel_id: int = 0


class Holder(NamedTuple):
    """A member and the champion's role that they have, or should have."""

    player: PlayerId
    role_id: int


def load(db: Connection, server_id: int) -> Community:
    columns = ", ".join(Community._fields)
    row = db.execute(f"SELECT {columns} FROM servers WHERE id = ?", (server_id,)).fetchone()
    return Community(*(each or 0 for each in row or ()))


def change(db: Connection, server_id: int, **changes: int) -> None:
    """Set the named fields of the server's `Community`."""
    settings = ", ".join(f"{column} = ?" for column in Community._fields)
    changed = load(db, server_id)._replace(**changes)
    db.execute(f"UPDATE servers SET {settings} WHERE id = ?", (*changed, server_id))


def with_anything_to_post(db: Connection) -> list[int]:
    """The servers that may have something to post, or a champion's role to move."""
    rows = db.execute(
        "SELECT id FROM servers WHERE removed_at IS NULL AND ("
        " log_channel_id OR winners_channel_id OR champion_role_id"
        " OR id IN (SELECT server_id FROM role_holders)"
        " OR id IN (SELECT server_id FROM podiums WHERE unposted))"
    )
    return [server_id for (server_id,) in rows]


def required_role(db: Connection, server_id: int, channel_id: int) -> int:
    """The role that a member needs to play in the channel, or 0 for none."""
    row = db.execute(
        "SELECT role_id FROM required_roles WHERE (server_id, channel_id) = (?, ?)",
        (server_id, channel_id),
    ).fetchone()
    return row[0] if row else 0


def channels_that_require_a_role(db: Connection, server_id: int) -> list[int]:
    rows = db.execute("SELECT channel_id FROM required_roles WHERE server_id = ?", (server_id,))
    return [channel_id for (channel_id,) in rows]


def save_required_role(db: Connection, server_id: int, channel_id: int, role_id: int) -> None:
    key = (server_id, channel_id)
    db.execute("DELETE FROM required_roles WHERE (server_id, channel_id) = (?, ?)", key)
    if role_id:
        db.execute("INSERT INTO required_roles VALUES (?, ?, ?)", (*key, role_id))


def holders(db: Connection, server_id: int) -> dict[Holder, bool]:
    """The holders of a champion's role, each with whether Discord confirmed giving it."""
    rows = db.execute(
        "SELECT user_id, role_id, confirmed FROM role_holders WHERE server_id = ?", (server_id,)
    )
    return {Holder(player, role_id): bool(confirmed) for player, role_id, confirmed in rows}


def save_holder(db: Connection, server_id: int, holder: Holder, *, confirmed: bool) -> None:
    db.execute(
        "INSERT OR REPLACE INTO role_holders VALUES (?, ?, ?, ?)", (server_id, *holder, confirmed)
    )


def remove_holder(db: Connection, server_id: int, holder: Holder) -> None:
    db.execute(
        "DELETE FROM role_holders WHERE (server_id, user_id, role_id) = (?, ?, ?)",
        (server_id, *holder),
    )
