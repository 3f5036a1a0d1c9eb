"""Keeping a failure, or damage to the file, from spreading."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

# On macOS, an ordinary sync leaves the data in the drive's cache. Elsewhere, the two fullfsync
# settings do nothing.
DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;"

_PASSING_CODES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PROTOCOL,
)
_PASSING_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.ENOMEM, errno.ENFILE)


@contextmanager
def savepoint(db: sqlite3.Connection) -> Iterator[None]:
    """Undo just this part of a transaction if it raises."""
    db.execute("SAVEPOINT part")
    try:
        yield
    except Exception:
        if db.in_transaction:  # A full disk has already rolled back all of it.
            db.execute("ROLLBACK TO part")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE part")


def is_passing(error: BaseException | None) -> bool:
    """Whether the error is temporary, as with a full, busy or faltering disk."""
    if isinstance(error, OSError):
        return error.errno in _PASSING_ERRNOS
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in _PASSING_CODES


def is_damaged(db: sqlite3.Connection) -> bool:
    """Whether the file fails SQLite's quick integrity check."""
    try:
        return bool(db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError):
            raise
        return True
