"""The people who have chips in a server."""

from sqlite3 import Connection

from bot.game.table.state import Person


def add_server(db: Connection, server_id: int) -> None:
    db.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server_id,))


def remember(db: Connection, server_id: int, person: Person) -> bool:
    """Keep the person's current name. Returns whether they are new to the server."""
    key = (server_id, person.id)
    row = db.execute("SELECT name FROM members WHERE (server_id, user_id) = (?, ?)", key).fetchone()
    if not row:
        add_server(db, server_id)
    if row != (person.name,):
        db.execute(
            "INSERT INTO members (server_id, user_id, name) VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET name = excluded.name",
            (*key, person.name),
        )
    return not row
