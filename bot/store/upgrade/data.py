"""What a migration works with: SQL, and stored values as plain lists and dicts."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from bot.store.progress import UpgradeProgress

BATCH_ROWS = 500
# The values that could not be read even before the upgrade, in a column named `value`.
UNREADABLE = "temp.unreadable"


class StoredData:
    """A migration's access to the database, inside the upgrade's transaction."""

    def __init__(self, db: sqlite3.Connection, progress: UpgradeProgress) -> None:
        self.db = db
        self._progress = progress

    def run(self, script: str) -> None:
        """Run SQL statements. Unlike `executescript`, this stays inside the transaction."""
        statement = ""
        for piece in script.split(";"):
            statement += f"{piece};"
            if sqlite3.complete_statement(statement):
                self.db.execute(statement)
                statement = ""
        self.db.execute(statement)  # A closing comment, or something unfinished that must fail.

    def read(self, table: str, column: str) -> Iterator[tuple[Any, sqlite3.Row]]:
        """Each value of a msgpack or JSON column, decoded, with its row.

        NULLs are left out, and so are values that were unreadable before the upgrade.
        """
        key = self._primary_key(table)
        (total,) = self.db.execute(f"SELECT count({column}) FROM {table}").fetchone()
        readable = (
            f"SELECT *, {', '.join(key)} FROM {table}"
            f" WHERE {column} NOT NULL AND CAST({column} AS BLOB) NOT IN {UNREADABLE}"
        )
        batch = f"ORDER BY {', '.join(key)} LIMIT {BATCH_ROWS}"
        cursor = self.db.cursor()
        cursor.row_factory = sqlite3.Row
        rows, done = cursor.execute(f"{readable} {batch}").fetchall(), 0
        while rows:
            for row in rows:
                is_json = isinstance(row[column], str)
                yield (msgspec.json if is_json else msgspec.msgpack).decode(row[column]), row
            done += len(rows)
            self._progress.reach(f"rows of {table}", done, total)
            following = f"{readable} AND {_compare(key, '>')} {batch}"
            rows = cursor.execute(following, rows[-1][-len(key) :]).fetchall()
        self._progress.reach(f"rows of {table}", total, total)

    def rewrite(self, table: str, column: str, change: Callable[[Any, sqlite3.Row], Any]) -> None:
        """Replace each value that `read` gives with what `change(value, row)` returns."""
        key = self._primary_key(table)
        update = f"UPDATE {table} SET {column} = ? WHERE {_compare(key, '=')}"
        for value, row in self.read(table, column):
            changed = change(value, row)
            stored = (
                msgspec.json.encode(changed).decode()
                if isinstance(row[column], str)
                else msgspec.msgpack.encode(changed)
            )
            if stored != row[column]:
                self.db.execute(update, (stored, *row[-len(key) :]))

    def _primary_key(self, table: str) -> list[str]:
        rows = self.db.execute(
            "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,)
        )
        return [name for (name,) in rows] or ["rowid"]


def _compare(key: list[str], operator: str) -> str:
    return f"({', '.join(key)}) {operator} ({', '.join('?' for _ in key)})"
