"""Single values that belong to the whole installation."""

from sqlite3 import Connection

SYNCED_COMMANDS = "commands"
FIRST_START = "first start"  # When the bot first ran on this database, or on it once restored.
WELCOME_SINCE = "welcome since"  # A server that added the bot before this gets no welcome.
UNANNOUNCED = "is new"  # From the making of a database until a start gets far enough to say so.


def get(db: Connection, key: str) -> bytes | None:
    row = db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def put(db: Connection, key: str, value: bytes) -> None:
    db.execute("INSERT OR REPLACE INTO meta (key, value) VALUES (?, ?)", (key, value))


def remove(db: Connection, key: str) -> bool:
    """Delete a value, and return whether it was there."""
    return db.execute("DELETE FROM meta WHERE key = ?", (key,)).rowcount > 0
