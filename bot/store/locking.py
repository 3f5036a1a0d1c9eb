"""The lock that says a bot is using a database, and the pulse that says it is connected."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.store.schema import UnusableDatabase, mode_of

WAIT_SECONDS = 0.25  # For `is_in_use`, which holds it for a moment.


@contextmanager
def exclusive_use(path: Path) -> Iterator[None]:
    """Keep other bots off the database. The system drops the lock however this process ends."""
    if not stat.S_ISDIR(mode_of(path.parent)):
        raise UnusableDatabase(f"Cannot write the database {path}: its folder does not exist.")
    if stat.S_ISDIR(mode_of(path)):
        raise UnusableDatabase(f"Cannot write the database {path}: it is a folder.")
    try:
        lock = _lock_of(path).acquire(timeout=WAIT_SECONDS)
    except filelock.Timeout:
        raise UnusableDatabase(f"Another blackjack-bot is already using {path}.") from None
    with lock:
        pulse_of(path).unlink(missing_ok=True)  # Left by a bot that was killed.
        yield


def is_in_use(path: Path) -> bool:
    """Whether a process, such as a running bot, holds the database's lock."""
    if not stat.S_ISREG(mode_of(path)):
        return False
    try:
        with _lock_of(path).acquire(blocking=False):
            return False
    except filelock.Timeout:
        return True


def pulse_of(path: Path) -> Path:
    """The path of the file that a connected bot rewrites every few seconds."""
    return Path(f"{path.resolve()}.connected")


def _lock_of(path: Path) -> filelock.BaseFileLock:
    return filelock.FileLock(f"{path.resolve()}.lock")
