"""Tells the flaws that an upgrade would cause from those that the database already had.

An old flaw must not stop the upgrade: the bot ran with it, and its owner may have no better copy.
"""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection

from bot.store import audit, shapes
from bot.store.progress import Progress
from bot.store.upgrade import audit_of_format_3
from bot.store.upgrade.data import UNREADABLE

# Today's audit reads only today's format, so each released format keeps its own.
EARLIER_AUDITS = {3: audit_of_format_3.findings}


class OldFlaws:
    def __init__(self, db: Connection, version: int, progress: Progress) -> None:
        self._db, self._progress = db, progress
        db.execute(f"CREATE TABLE {UNREADABLE} (value BLOB PRIMARY KEY) WITHOUT ROWID")
        for _, value in self._unreadable(shapes.pinned(version)):
            db.execute(f"INSERT OR IGNORE INTO {UNREADABLE} VALUES (?)", (value,))
        self._orphans = self._count_orphans().total()
        audited = [number for number in EARLIER_AUDITS if number <= version]
        self.findings = set(EARLIER_AUDITS[max(audited)](db)) if audited else set()

    def new_ones(self) -> Iterator[str]:
        for column, value in self._unreadable(shapes.TODAY):
            if not self._db.execute(f"SELECT ? IN {UNREADABLE}", (value,)).fetchone()[0]:
                yield f"A value in {column} cannot be read."
        orphans = self._count_orphans()
        if orphans.total() > self._orphans:
            yield f"Rows of {', '.join(sorted(orphans))} refer to rows that are not there."
        for finding in audit.findings(self._db):
            if finding.key not in self.findings:
                yield finding.text

    def _unreadable(self, columns: shapes.Columns) -> Iterator[tuple[shapes.Column, bytes]]:
        for column, shape in columns.items():
            decode = column.decoder(shape)
            (total,) = self._db.execute(f"SELECT count(*) FROM {column.table}").fetchone()
            for done, value in enumerate(column.values(self._db)):
                if done % 1000 == 0:
                    self._progress.reach(f"rows of {column.table}", done, total)
                try:
                    decode(value)
                except shapes.UNDECODABLE:
                    yield column, value
            self._progress.reach(f"rows of {column.table}", total, total)

    def _count_orphans(self) -> Counter[str]:
        return Counter(table for table, *_ in self._db.execute("PRAGMA foreign_key_check"))
