"""Backs up, runs the pending migrations in one transaction, and checks them before it commits."""

import logging
import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from bot.store import audit, backup, meta
from bot.store.integrity import is_passing
from bot.store.progress import UpgradeProgress
from bot.store.upgrade import steps
from bot.store.upgrade.data import UNREADABLE, StoredData
from bot.store.upgrade.flaws import OldFlaws
from bot.store.upgrade.inventory import Inventory

log = logging.getLogger(__name__)


class UpgradeFailed(Exception):
    """An upgrade failed, and left the database as it was. The message is one sentence."""


def create(db: sqlite3.Connection, stopping: Event) -> None:
    """Give an empty database the latest format."""
    progress = UpgradeProgress(stopping, quiet=True)
    with _transaction(db, progress):
        _migrate(db, 0, progress)
        meta.put(db, meta.UNANNOUNCED, b"")


def upgrade(db: sqlite3.Connection, path: Path, version: int, stopping: Event) -> None:
    """Take the database from format `version` to the latest."""
    progress, latest = UpgradeProgress(stopping, quiet=False), steps.latest_format()
    log.info("Upgrading %s from format %d to %d", path, version, latest)
    copy = path.with_name(f"{path.name}.format-{version}.backup")
    progress.start(f"backing up to {copy}")
    backup.write(db, copy, progress)
    with _transaction(db, progress):
        progress.start("checking the old data")
        old_flaws = OldFlaws(db, version, progress)
        _migrate(db, version, progress)
        progress.start("checking the new data")
        if flaw := next(old_flaws.new_ones(), None):
            raise UpgradeFailed(f"The result failed its check. {flaw}")
        fails_its_audit = any(audit.problems(db))
        progress.start("saving")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # The log may be as large as the database.
    log.info("Upgraded to format %d", latest)
    if fails_its_audit:
        log.warning(
            "The upgrade changed no balance, but the database has flaws. `blackjack-bot audit` "
            "lists them"
        )


@contextmanager
def _transaction(db: sqlite3.Connection, progress: UpgradeProgress) -> Iterator[None]:
    # With foreign keys on, dropping a table would empty those that refer to it. Sorting for an
    # index takes as much room as the index, so that goes on disk.
    db.executescript("PRAGMA foreign_keys = OFF; PRAGMA temp_store = FILE; BEGIN IMMEDIATE")
    with db:  # Commits, or rolls back.
        db.set_authorizer(_forbid_commits)
        progress.watch(db)
        try:
            db.execute(f"CREATE TABLE {UNREADABLE} (value BLOB PRIMARY KEY) WITHOUT ROWID")
            yield
            db.execute(f"DROP TABLE {UNREADABLE}")
        finally:
            db.set_progress_handler(None, 0)
            db.set_authorizer(None)


def _forbid_commits(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK


def _migrate(db: sqlite3.Connection, version: int, progress: UpgradeProgress) -> None:
    for number in steps.formats():
        if number > version:
            progress.start(f"converting to format {number}")
            _apply(steps.Migration(number), StoredData(db, progress))
    db.execute(f"PRAGMA user_version = {steps.latest_format()}")


def _apply(migration: steps.Migration, data: StoredData) -> None:
    before, name = Inventory(data.db), f"Migration {migration.name}"
    try:
        migration.run(data)
    except sqlite3.Error as error:
        if is_passing(error):
            raise
        raise UpgradeFailed(f"{name} failed: {error}.") from error
    except Exception as error:
        # Its own message may quote a hidden card.
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(migration.python_file)]
        where = f" at line {lines[-1]}" if lines else ""
        raise UpgradeFailed(f"{name} raised {type(error).__name__}{where}.") from None
    if losses := list(before.losses(migration.removes)):
        raise UpgradeFailed(f"{name} would lose, without declaring it, {', '.join(losses)}.")
    before.restore_counters()
