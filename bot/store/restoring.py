"""Puts a backup in the database's place, so that a kill at any moment loses nothing.

A restore first prepares a whole copy beside the database, and changes nothing else. Naming that
copy `restoring-TIME` commits the restore. The rest is a few renames, and if they are cut short,
the next start or restore finishes them.
"""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.store import copies, daily_backups, restrictions
from bot.store.database import Database
from bot.store.integrity import DURABLE, is_damaged
from bot.store.locking import exclusive_use
from bot.store.schema import UnusableDatabase, mode_of, open_reader, snapshot_of

log = logging.getLogger(__name__)

UNDONE = "Bans and erasures since the backup are undone, and must be made again."

_COMMITTED = r"restoring-\d[\d-]*"


def restore(source: Path, database: Path) -> Path | None:
    """Restore the backup at `source`. Returns where the old database now is, if there was one."""
    path = database.resolve()
    with _changing(path):
        _finish(path)
        _prepare(source, path)
        return _finish(path)


def before_start(database: Path) -> None:
    """Carry out a restore that the host has asked for, and refuse to start on a lost database."""
    path, request = database.resolve(), _request_for(database)
    with _changing(path):
        if kept := _finish(path):
            log.warning("Finished a restore that was cut short. The old database is %s", kept)
        if _has_foreign_log(path):
            _set_aside(path, _time_stamp(), copies.SQLITE_SUFFIXES)
            log.warning("Set aside %s-wal, which belonged to an earlier database", path)
        if mode_of(request):
            _restore_on_request(request, path)
        if not _size_of(path):
            _refuse_if_lost(database)


async def rescue(database: Database) -> None:
    """Copy what the running bot still has open of a database whose file has been deleted."""
    copy = daily_backups.numbered(database.path, 0)
    try:
        await database.read(lambda db: copies.write(db, copy))
        advice = f'Nothing is lost: run `blackjack-bot restore "{copy}"`'
    except (UnusableDatabase, sqlite3.Error) as error:
        advice = f"{error} Restore a backup"
    log.error(
        "The database %s has been deleted or moved, so the bot stops. %s", database.path, advice
    )


def _request_for(database: Path) -> Path:
    return database.with_name(f"{database.name}.restore")


def _restore_on_request(request: Path, path: Path) -> None:
    try:
        committed = _prepare(request, path)
    except UnusableDatabase as error:
        advice = f"Nothing was changed. To start without restoring, delete {request.name}."
        raise UnusableDatabase(f"{error} {advice}") from error.__cause__
    try:
        request.unlink()
    except OSError as error:  # If it stayed, every start would undo the play since the one before.
        committed.unlink()
        raise UnusableDatabase(
            f"Cannot delete {request}, so it was not restored: {error.strerror}."
        ) from error
    kept = _finish(path)
    log.warning("Restored %s from %s. %s", path, request.name, UNDONE)
    if kept:
        log.warning("The database that was there is now %s", kept)


@contextmanager
def _changing(path: Path) -> Iterator[None]:
    """Hold the database's lock, and put any trouble with its files in one line."""
    try:
        with exclusive_use(path):
            yield
    except OSError as error:
        raise UnusableDatabase(f"Cannot write the database {path}: {error.strerror}.") from error


def _prepare(source: Path, path: Path) -> Path:
    """Check and copy the backup, and commit the restore. Returns the committed copy."""
    was_replaced = source.resolve() in copies.find(path, copies.REPLACED)  # To undo a restore.
    if source.resolve() == path or not (was_replaced or copies.holds_backup(source)):
        raise UnusableDatabase(
            f"{source} is not a backup to restore. Use a daily backup, or one that "
            "`blackjack-bot backup` wrote."
        )
    draft = path.with_name(f"{path.name}.restoring")
    # SQLite would apply a journal that a killed restore left behind.
    Path(f"{draft}-journal").unlink(missing_ok=True)
    with snapshot_of(source, any_age=True) as db:
        if is_damaged(db):
            raise UnusableDatabase(f"{source} is damaged. Try an earlier backup.")
        copies.write(db, draft)
    if _size_of(path):
        _keep_breaks(path, draft)
    owner = (path if path.exists() else path.parent).stat()
    if draft.stat().st_uid == 0 and owner.st_uid != 0:  # Under sudo, the bot must still own it.
        os.chown(draft, owner.st_uid, owner.st_gid)
    return draft.replace(f"{draft}-{_time_stamp()}")


def _keep_breaks(old: Path, new: Path) -> None:
    """Carry players' breaks over to the restored database, because nothing may shorten one."""
    with (
        suppress(sqlite3.Error),  # The old file may be unreadable.
        closing(open_reader(old)) as source,
        closing(sqlite3.connect(new, isolation_level=None)) as target,
    ):
        target.executescript(DURABLE)
        restrictions.copy_breaks(source, target)


def _finish(path: Path) -> Path | None:
    """Move a committed copy into place. Returns where the old database now is, if anywhere."""
    for committed in copies.find(path, _COMMITTED):
        # The old file is moved, not copied, as it may be damaged. Its logs would spoil the backup.
        stamp = committed.name.rpartition(".restoring-")[2]
        kept = _set_aside(path, stamp, ("", *copies.SQLITE_SUFFIXES))
        committed.replace(path)
        if kept.exists():
            return kept
    return None


def _set_aside(path: Path, stamp: str, suffixes: tuple[str, ...]) -> Path:
    kept = f"{path}.replaced-{stamp}"
    for suffix in suffixes:
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(kept + suffix)
    return Path(kept)


def _has_foreign_log(path: Path) -> bool:
    """Whether a backup was renamed into place beside the old database's write-ahead log.

    SQLite would apply that log to it. Byte 18 of SQLite's header is 2 in a database that uses a
    write-ahead log, and 1 in one that does not, such as a backup.
    """
    if not (_size_of(Path(f"{path}-wal")) and _size_of(path)):
        return False
    with path.open("rb") as file:
        return file.read(19)[18:] == b"\x01"


def _refuse_if_lost(database: Path) -> None:
    """Refuse to start if other files show that there used to be a database.

    A new database would start everyone from nothing, and soon overwrite the daily backups.
    """
    backups = copies.find(database, copies.DAILY, copies.BEFORE_UPGRADE)
    traces = backups + copies.find(database, copies.REPLACED)
    if _size_of(log_file := Path(f"{database.resolve()}-wal")):
        traces.append(log_file)
    if not traces:
        return
    if backups:
        newest = max(backups, key=lambda backup: backup.stat().st_mtime)
        way_back = (
            f'To restore the newest backup, run `blackjack-bot restore "{newest}"`, or with no '
            f"terminal, name a copy of it {_request_for(database).name} and start again."
        )
    else:
        way_back = "If you have the database or a backup elsewhere, put it in that place."
    raise UnusableDatabase(
        f"The database {database} is {'empty' if database.exists() else 'missing'}, but these "
        f"show that there was one: {', '.join(file.name for file in traces)}. {way_back} To start "
        "over with no chips or history, move those files to another folder and start again."
    )


def _size_of(path: Path) -> int:
    return path.stat().st_size if mode_of(path) else 0


def _time_stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
