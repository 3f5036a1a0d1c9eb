"""What a database holds before a migration, to be compared with what it holds after."""

from collections.abc import Collection, Iterator
from sqlite3 import Connection


class Inventory:
    """The schema's objects, row counts and id counters, as they were before a migration."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._objects = _objects(db)
        self._rows = {name: _count(db, name) for kind, name in self._objects if kind == "table"}
        counts_ids = db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_sequence'")
        self._counters = (
            db.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
            if counts_ids.fetchall()
            else []
        )

    def losses(self, meant: Collection[str]) -> Iterator[str]:
        """Describe each object, or table's rows, that has gone and is not named in `meant`."""
        remaining = _objects(self._db)
        for kind, name in self._objects:
            if name in meant:
                continue
            if (kind, name) not in remaining:
                yield f"the {kind} {name}"
            elif kind == "table" and (lost := self._rows[name] - _count(self._db, name)) > 0:
                yield f"{lost:,} of the {self._rows[name]:,} rows of {name}"

    def restore_counters(self) -> None:
        """Put back the AUTOINCREMENT counters.

        A rebuilt table counts on from its highest id, and so would reuse deleted ones.
        """
        for name, highest in self._counters:
            if ("table", name) in _objects(self._db):
                since = self._db.execute(
                    "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", (name,)
                )
                counter = max([highest, *(seq for (seq,) in since)])
                self._db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, counter))


def _objects(db: Connection) -> list[tuple[str, str]]:
    return db.execute(
        "SELECT type, name FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY name"
    ).fetchall()


def _count(db: Connection, table: str) -> int:
    return int(db.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0])
