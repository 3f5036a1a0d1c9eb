"""Marks remember an erasure past a season, and who is off the boards. Acts gain what was before."""

import hmac

from bot.store.upgrade.data import StoredData

_SCHEMA = """
    -- While they are a member, banned or hidden. Erasure clears it.
    ALTER TABLE marks RENAME COLUMN banned_user_id TO user_id;
    ALTER TABLE marks ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE marks ADD COLUMN erased_week INTEGER NOT NULL DEFAULT 0;  -- 0 if they never were.
    CREATE INDEX marks_off_the_boards ON marks (server_id) WHERE banned OR hidden OR had_stack;
    CREATE INDEX gifts_by_target ON transfers (target) WHERE reason = 'gift';
"""
# Only erasure leaves marks without a member, apart from the ban of a stranger.
_ERASED = """
    UPDATE marks SET erased_week = 1 WHERE had_stack OR daily_at OR rescue_at OR user_id IS NULL
"""
_MEMBER = """
    UPDATE marks SET user_id = ?, erased_week = had_stack WHERE (server_id, tag) = (?, ?)
"""
# Erasure would have taken their id off the act.
_UNBANNED = "SELECT server_id, subject_id FROM admin_acts WHERE act = 'unban' AND subject_id"
_STRANGER = """
    UPDATE marks SET erased_week = 0
    WHERE (server_id, tag) = (?, ?) AND NOT (had_stack OR daily_at OR rescue_at)
"""


def migrate(data: StoredData) -> None:
    data.run(_SCHEMA + _ERASED)
    db = data.db
    for (key,) in db.execute("SELECT value FROM meta WHERE key = 'tag key'").fetchall():
        for server_id, player in db.execute(_UNBANNED):
            db.execute(_STRANGER, (server_id, _tag(key, player)))
        for server_id, player in db.execute("SELECT server_id, user_id FROM members"):
            db.execute(_MEMBER, (player, server_id, _tag(key, player)))


def _tag(key: bytes, player: int) -> bytes:
    return hmac.digest(key, str(player).encode(), "sha256")[:16]
