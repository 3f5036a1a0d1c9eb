"""Consistent copies of the database. Each is marked, so that a bot started on one knows it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from bot.store import meta
from bot.store.integrity import DURABLE, is_damaged
from bot.store.progress import UpgradeProgress

_MARK = "is a backup"
_PAGES_A_STEP = 1_000


def write(
    source: sqlite3.Connection, target: Path, progress: UpgradeProgress | None = None
) -> None:
    """Write a backup of `source` to `target`.

    The target appears whole or not at all, and a damaged source never replaces it.
    """
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with (
            partial.open("r+b") as file,
            closing(sqlite3.connect(partial, isolation_level=None)) as copy,
        ):
            copy.executescript(DURABLE)
            _copy(source, copy, file, progress)
            if is_damaged(copy):
                raise sqlite3.DatabaseError("the database is damaged, so restore a backup instead")
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file.
            meta.put(copy, _MARK, b"")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy(
    source: sqlite3.Connection,
    copy: sqlite3.Connection,
    file: BinaryIO,
    progress: UpgradeProgress | None,
) -> None:
    def copied(_status: int, remaining: int, total: int) -> None:
        os.fsync(file)  # One sync of the whole copy would hold up the commits of a running bot.
        if progress:
            progress.reach("pages", total - remaining, total)

    source.backup(copy, pages=_PAGES_A_STEP, progress=copied)
    if progress:
        progress.watch(copy)


def is_backup(db: sqlite3.Connection) -> bool:
    return meta.get(db, _MARK) is not None


def claim_restore(db: sqlite3.Connection) -> bool:
    """Remove a backup's mark, and return whether it had one.

    The mark shows that this is the first start on a backup, which is the real database from then
    on.
    """
    return meta.remove(db, _MARK)
