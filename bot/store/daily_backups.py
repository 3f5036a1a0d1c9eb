"""The copies that a running bot makes of its database. The newest is number 1."""

import asyncio
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from threading import Event

from bot.config import MOST_BACKUPS
from bot.store import copies
from bot.store.progress import UpgradeProgress
from bot.store.schema import UnusableDatabase, snapshot_of

log = logging.getLogger(__name__)

DAY_SECONDS = 86_400
# The first check waits until tables are shown again.
FIRST_CHECK_SECONDS, CHECK_SECONDS = 600, 3600
SPARE_BYTES = 100 * 2**20


async def back_up_if_due(database: Path, keep: int, now: Callable[[], float]) -> float:
    """Make a backup if one is due, and return the seconds until the next check."""
    stopping = Event()
    try:
        await asyncio.to_thread(make_if_due, database, keep, now(), stopping)
    except (OSError, UnusableDatabase) as error:
        log.warning("Could not make the daily backup; trying again in an hour: %s", error)
    finally:
        stopping.set()  # If this is cancelled, its thread stops too.
    return CHECK_SECONDS


def make_if_due(database: Path, keep: int, now: float, stopping: Event) -> None:
    """Make a backup if the newest is about a day old, and keep only the newest `keep`.

    No older backup is deleted until the new one is complete.
    """
    newest = numbered(database, 1)
    # A backup from the far future was dated by a wrong clock.
    if newest.exists() and abs(now - newest.stat().st_mtime) < DAY_SECONDS - CHECK_SECONDS / 2:
        return
    # Room for the copy, and as much again for play to go on.
    needed = 2 * database.stat().st_size + SPARE_BYTES
    if shutil.disk_usage(database.parent).free < needed:
        log.warning("Made no daily backup, as that needs %d MB of free disk", needed // 2**20)
        return
    with snapshot_of(database) as db:
        copies.write(db, numbered(database, 0), UpgradeProgress(stopping, quiet=True))
    os.utime(numbered(database, 0), (now, now))  # The host's own clock may be wrong.
    for number in reversed(range(MOST_BACKUPS + 1)):
        if number >= keep:
            numbered(database, number).unlink(missing_ok=True)
        elif numbered(database, number).exists():
            numbered(database, number).replace(numbered(database, number + 1))
    log.info("Backed up to %s", newest)


def numbered(database: Path, number: int) -> Path:
    """The path of a daily backup. Number 1 is the newest, and 0 is one that is being made."""
    return database.with_name(f"{database.name}.daily-{number}.backup")
