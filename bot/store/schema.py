"""Opens the database file and brings its schema up to date with numbered migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import resources
from pathlib import Path

from bot.store import backup

APPLICATION_ID = int.from_bytes(b"BJ21")


class UnusableDatabase(Exception):
    """The message is one line, for the operator."""


def migrations() -> list[str]:
    """Script `n`, counted from 1, takes a database to version `n`."""
    folder = resources.files("bot.store") / "migrations"
    files = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [file.read_text(encoding="utf-8") for file in files]


def open_writer(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < (3, 37):  # STRICT tables
        raise UnusableDatabase(f"This Python has SQLite {sqlite3.sqlite_version}; 3.37 is needed.")
    # The file holds the coming cards, so only its owner may read it. SQLite's own files follow.
    path.touch(mode=0o600)
    db = sqlite3.connect(path, isolation_level=None, timeout=1)
    try:
        version = _version(db, path)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA secure_delete = ON;"  # Erased names are overwritten, not just unlinked.
            "PRAGMA temp_store = MEMORY;"  # Savepoints would otherwise write to a file.
        )
        if 0 < version < len(migrations()):
            backup.write(db, path.with_name(f"{path.name}.format-{version}.backup"))
        for number, script in enumerate(migrations()[version:], version + 1):
            db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
    except BaseException:
        db.close()
        raise
    return db


def open_reader(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


@contextmanager
def snapshot_of(path: Path, *, any_age: bool = False) -> Iterator[sqlite3.Connection]:
    """Read one consistent state of the database, even beside a running bot."""
    if not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}. Set BLACKJACK_DB to its path.")
    try:
        with closing(open_reader(path)) as db:
            db.execute("BEGIN")
            if _version(db, path) < len(migrations()) and not any_age:
                raise UnusableDatabase(f"{path} is not up to date. Start the bot once first.")
            yield db
    except sqlite3.Error as error:
        raise UnusableDatabase(f"Cannot read the database {path}: {error}.") from error


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (version or db.execute("SELECT 1 FROM sqlite_schema").fetchone()):
        raise UnusableDatabase(f"{path} belongs to another program. Set BLACKJACK_DB elsewhere.")
    if version > len(migrations()):
        raise UnusableDatabase(
            f"{path} is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}). Upgrade blackjack-bot."
        )
    return version
