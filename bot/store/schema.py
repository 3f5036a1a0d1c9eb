"""Opens the database file and brings its schema up to date with numbered migrations."""

import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from bot.store import shapes
from bot.store.integrity import DURABLE
from bot.store.upgrade.run import UpgradeFailed, create, upgrade
from bot.store.upgrade.steps import formats, latest_format

APPLICATION_ID = int.from_bytes(b"BJ21")


class UnusableDatabase(Exception):
    """The database or a backup cannot be used. The message is one line, for the operator."""


def open_writer(path: Path, stopping: Event | None = None) -> sqlite3.Connection:
    """Open the database for writing, and create or upgrade it if necessary.

    Setting `stopping` breaks off an upgrade, and leaves the database as it was.
    """
    if sqlite3.sqlite_version_info < (3, 37):  # STRICT tables
        raise UnusableDatabase(f"This Python has SQLite {sqlite3.sqlite_version}; 3.37 is needed.")
    # The file holds the coming cards, so it is closed to other users, as SQLite's own files then
    # are. Windows ignores the mode, and goes by the folder's permissions.
    path.touch(mode=0o600)
    db = sqlite3.connect(path, isolation_level=None, timeout=1)
    try:
        version = _version(db, path)
        _refuse_newer_settings(db, path, version)
        db.executescript(
            f"{DURABLE} PRAGMA journal_mode = WAL;"
            "PRAGMA secure_delete = ON;"  # Erased names are overwritten, not just unlinked.
        )
        if version < latest_format():
            _upgrade(db, path, version, stopping or Event())
        db.executescript(
            "PRAGMA foreign_keys = ON;"
            "PRAGMA temp_store = MEMORY;"  # Savepoints would otherwise write to a file.
        )
    except BaseException:
        db.close()
        raise
    return db


def mode_of(path: Path) -> int:
    """The file's mode, or 0 if nothing is there.

    Unlike `is_file` from Python 3.14, it does not mistake a folder that is closed to this user for
    a missing file.
    """
    try:
        return path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return 0


def open_reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


@contextmanager
def snapshot_of(path: Path, *, any_age: bool = False) -> Iterator[sqlite3.Connection]:
    """Read one consistent state of the database, even beside a running bot."""
    if not stat.S_ISREG(mode_of(path)):
        raise UnusableDatabase(
            f"There is no database at {path}. Set BLACKJACK_DB to its path, or restore a backup."
        )
    try:
        with closing(open_reader(path)) as db:
            db.execute("BEGIN")
            version = _version(db, path)
            if not any_age:
                if version < latest_format():
                    raise UnusableDatabase(f"{path} is not up to date. Start the bot once first.")
                _refuse_newer_settings(db, path, version)
            yield db
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot read the database {path}: {error}.") from error


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise UnusableDatabase(f"{path} belongs to another program. Set BLACKJACK_DB elsewhere.")
    if version > latest_format():
        raise UnusableDatabase(
            f"{path} is from a newer release (format {version}; this one reads up to "
            f"{latest_format()}). Upgrade blackjack-bot."
        )
    if version and version not in formats():
        raise UnusableDatabase(
            f"{path} has format {version}, which no release wrote. Restore a release's backup."
        )
    return version


def _refuse_newer_settings(db: sqlite3.Connection, path: Path, version: int) -> None:
    columns = shapes.TODAY if version == latest_format() else shapes.pinned(version)
    if reason := next(shapes.unknown_settings(db, columns), None):
        raise UnusableDatabase(f"{path} is from a newer release ({reason}). Upgrade blackjack-bot.")


def _upgrade(db: sqlite3.Connection, path: Path, version: int, stopping: Event) -> None:
    try:
        if version:
            upgrade(db, path, version, stopping)
        else:
            create(db, stopping)
    except UpgradeFailed as error:
        raise UnusableDatabase(
            f"Cannot upgrade {path}. {error} Nothing was changed, so the release that you had "
            "still runs on it."
        ) from None
