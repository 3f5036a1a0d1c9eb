"""The copies that the bot keeps beside its database: their names, and how one is written."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import backup
from bot.store.progress import UpgradeProgress
from bot.store.schema import UnusableDatabase, open_reader

# What follows the database's own name and a dot.
DAILY = r"daily-\d+\.backup"
BEFORE_UPGRADE = r"format-\d+\.backup"
REPLACED = r"replaced-\d[\d-]*"
# What SQLite adds to a database's name for the files that it keeps beside it.
SQLITE_SUFFIXES = ("-wal", "-shm", "-journal")


def find(database: Path, *endings: str) -> list[Path]:
    """The files named after the database with one of these endings, which are patterns.

    If the database's path is a link, they may be beside the link or beside the real file.
    """
    found = {
        file.resolve(): file
        for path in (database.resolve(), database)
        for file in path.parent.iterdir()
        if re.fullmatch(rf"{re.escape(path.name)}\.(?:{'|'.join(endings)})", file.name)
        and file.is_file()
    }
    return sorted(found.values())


def write(
    source: sqlite3.Connection, target: Path, progress: UpgradeProgress | None = None
) -> None:
    """Write a backup. A failure names the target, where `snapshot_of` would blame the source."""
    try:
        backup.write(source, target, progress)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise UnusableDatabase(f"Cannot write {target}: {cause}.") from error


def holds_backup(path: Path) -> bool:
    """Whether the file is a readable database that is marked as a backup."""
    try:
        with closing(open_reader(path)) as db:
            return backup.is_backup(db)
    except sqlite3.Error:
        return False
