"""Servers and their settings."""

from collections.abc import Collection, Mapping
from sqlite3 import Connection

import msgspec

from bot.game.economy import Currency, Economy
from bot.game.parsing.options import Value

WHOLE_SERVER = 0
NO_CHANNEL = 0  # Replaces the last allowed channel if it is deleted, as an empty list allows all.

OwnRules = dict[str, Value]


def add(db: Connection, server_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


def economy(db: Connection, server_id: int) -> Economy:
    row = db.execute("SELECT economy FROM servers WHERE id = ?", (server_id,)).fetchone()
    return msgspec.json.decode(row[0], type=Economy) if row else Economy()


def save_economy(db: Connection, server_id: int, economy: Economy) -> None:
    db.execute("UPDATE servers SET economy = ? WHERE id = ?", (_json(economy), server_id))


def currencies(db: Connection) -> dict[int, Currency]:
    """The currency of each server that has named one or given it an emoji."""
    rows = db.execute("SELECT id, economy FROM servers WHERE economy LIKE '%currency%'")
    return {id_: msgspec.json.decode(stored, type=Economy).currency for id_, stored in rows}


def rule_settings(db: Connection, server_id: int) -> dict[int, OwnRules]:
    """The rules that admins have set, for each channel and for `WHOLE_SERVER`."""
    rows = db.execute(
        "SELECT channel_id, options FROM rule_settings WHERE server_id = ?", (server_id,)
    )
    return {channel_id: msgspec.json.decode(options) for channel_id, options in rows}


def save_rule_settings(
    db: Connection, server_id: int, channel_id: int, settings: Mapping[str, Value]
) -> None:
    key = (server_id, channel_id)
    db.execute("DELETE FROM rule_settings WHERE (server_id, channel_id) = (?, ?)", key)
    if settings:
        db.execute("INSERT INTO rule_settings VALUES (?, ?, ?)", (*key, _json(settings)))


def allowed_channels(db: Connection, server_id: int) -> list[int]:
    """The channels that allow play. An empty list means that every channel does."""
    rows = db.execute("SELECT channel_id FROM allowed_channels WHERE server_id = ?", (server_id,))
    return [channel_id for (channel_id,) in rows]


def save_allowed_channels(db: Connection, server_id: int, channels: Collection[int]) -> None:
    db.execute("DELETE FROM allowed_channels WHERE server_id = ?", (server_id,))
    db.executemany("INSERT INTO allowed_channels VALUES (?, ?)", [(server_id, c) for c in channels])


def removal_times(db: Connection) -> dict[int, int | None]:
    """Every server, with when it removed the bot if it has."""
    return dict(db.execute("SELECT id, removed_at FROM servers"))


def save_removal_time(db: Connection, server_id: int, removed_at: int | None) -> None:
    db.execute("UPDATE servers SET removed_at = ? WHERE id = ?", (removed_at, server_id))


def removed_by(db: Connection, moment: int) -> list[int]:
    """The servers that removed the bot at or before `moment`."""
    rows = db.execute("SELECT id FROM servers WHERE removed_at <= ?", (moment,))
    return [server_id for (server_id,) in rows]


def is_kept(db: Connection, server_id: int) -> bool:
    """Whether the server is known, and its purge has not started."""
    row = db.execute(
        "SELECT 1 FROM servers WHERE id = ? AND id NOT IN (SELECT server_id FROM purging)",
        (server_id,),
    ).fetchone()
    return row is not None


def season(db: Connection, server_id: int) -> int:
    """The id of the admin action that started the current season, or 0 in the first season."""
    row = db.execute("SELECT season FROM servers WHERE id = ?", (server_id,)).fetchone()
    return row[0] if row else 0


def save_season(db: Connection, server_id: int, action_id: int) -> None:
    db.execute("UPDATE servers SET season = ? WHERE id = ?", (action_id, server_id))


def fixed_languages(db: Connection) -> dict[int, str]:
    """The locale of each server that has fixed one."""
    return dict(db.execute("SELECT id, language FROM servers WHERE language NOT NULL"))


def save_language(db: Connection, server_id: int, locale: str | None) -> None:
    db.execute("UPDATE servers SET language = ? WHERE id = ?", (locale, server_id))


def time_zone(db: Connection, server_id: int) -> str | None:
    row = db.execute("SELECT time_zone FROM servers WHERE id = ?", (server_id,)).fetchone()
    return row[0] if row else None


def save_time_zone(db: Connection, server_id: int, name: str | None) -> None:
    db.execute("UPDATE servers SET time_zone = ? WHERE id = ?", (name, server_id))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
