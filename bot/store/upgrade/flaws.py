"""Tells the flaws that an upgrade would cause from those that the database already had.

An old flaw must not stop the upgrade: the bot ran with it, and its owner may have no better copy.
"""

from collections import Counter
from collections.abc import Iterator
from sqlite3 import Connection

from bot.store import shapes
from bot.store.progress import UpgradeProgress
from bot.store.upgrade.data import UNREADABLE

# Each account's balance, and what its transfers add up to. Every format has these columns.
_BALANCES = """
    SELECT id, server_id, kind, owner, table_id, balance,
        (SELECT ifnull(sum(amount), 0) FROM transfers WHERE target = accounts.id)
        - (SELECT ifnull(sum(amount), 0) FROM transfers WHERE source = accounts.id) AS transferred
    FROM accounts
"""
_OLD_BALANCES = "temp.old_balances"


class OldFlaws:
    """What the database held before its migrations, to be compared with what they leave."""

    def __init__(self, db: Connection, version: int, progress: UpgradeProgress) -> None:
        self._db, self._progress = db, progress
        for _, value in self._unreadable(shapes.pinned(version)):
            db.execute(f"INSERT OR IGNORE INTO {UNREADABLE} VALUES (?)", (value,))
        self._orphans = self._count_orphans().total()
        db.execute(f"CREATE TABLE {_OLD_BALANCES} AS {_BALANCES}")

    def new_ones(self) -> Iterator[str]:
        """Yield a sentence for each flaw that the migrations have added."""
        for column, value in self._unreadable(shapes.TODAY):
            if not self._db.execute(f"SELECT ? IN {UNREADABLE}", (value,)).fetchone()[0]:
                yield f"A value in {column} cannot be read."
        orphans = self._count_orphans()
        if orphans.total() > self._orphans:
            yield f"Rows of {', '.join(sorted(orphans))} refer to rows that are not there."
        if changed := self._count_changed_balances():
            yield f"The chips in {changed:,} of its accounts would have changed."

    def _count_changed_balances(self) -> int:
        old = f"SELECT * FROM {_OLD_BALANCES}"
        changed = max(
            int(self._db.execute(f"SELECT count(*) FROM ({one} EXCEPT {other})").fetchone()[0])
            for one, other in ((old, _BALANCES), (_BALANCES, old))
        )
        self._db.execute(f"DROP TABLE {_OLD_BALANCES}")
        return changed

    def _unreadable(self, columns: shapes.Columns) -> Iterator[tuple[shapes.EncodedColumn, bytes]]:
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
