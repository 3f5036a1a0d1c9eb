"""Consistent copies of the database. Each is marked, so that a bot started on one knows it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import meta
from bot.store.integrity import is_damaged

_MARK = "is a backup"


def write(source: sqlite3.Connection, target: Path) -> None:
    """The target appears whole or not at all, and a damaged source never replaces it."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
            source.backup(copy)
            if is_damaged(copy):
                raise sqlite3.DatabaseError("the database is damaged, so restore a backup instead")
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file.
            meta.put(copy, _MARK, b"")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def is_backup(db: sqlite3.Connection) -> bool:
    return meta.get(db, _MARK) is not None


def claim_restore(db: sqlite3.Connection) -> bool:
    """Whether this is a backup's first start. From then on it is the real database."""
    return meta.remove(db, _MARK)
