"""Deletes the copies that upgrades and restores leave behind, because erasure cannot reach them.

A copy's 30 days run from when the bot first sees it, by Discord's clock. The file's own date will
not do: it comes from the host's clock, and a copy left by an earlier release may already be old.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from bot.store import copies, meta
from bot.store.database import Database

log = logging.getLogger(__name__)

KEEP_DAYS = 30
CHECK_SECONDS = 3600

_DEADLINES = "deadlines of copies"
_ENDINGS = (
    copies.BEFORE_UPGRADE,
    copies.REPLACED,
    # What a kill leaves of a copy that was being written.
    rf"(?:{copies.DAILY}|{copies.BEFORE_UPGRADE}|restoring)\.partial",
    "restoring",
)
_WITH_SQLITE_FILES = f"(?:{'|'.join(_ENDINGS)})(?:{'|'.join(copies.SQLITE_SUFFIXES)})?"


async def check_regularly(database: Database, now: Callable[[], float]) -> float:
    """Delete the copies that are due, and return the seconds until the next check."""
    await delete_if_due(database, now())
    return CHECK_SECONDS


async def delete_if_due(database: Database, now: float) -> None:
    stored = await database.read(lambda db: meta.get(db, _DEADLINES))
    known = json.loads(stored or "{}")
    deadlines = await asyncio.to_thread(_sweep, database.path, known, now)
    if deadlines != known:
        await database.write(lambda db: meta.put(db, _DEADLINES, json.dumps(deadlines).encode()))


def _sweep(database: Path, known: dict[str, float], now: float) -> dict[str, float]:
    """Delete the copies whose time is up, and return the deadlines of the rest."""
    deadlines = {}
    for copy in copies.find(database, _WITH_SQLITE_FILES):
        # A second upgrade from the same format writes a new copy under the old name.
        identity = f"{copy.name} {copy.stat().st_mtime_ns}"
        deadline = known.get(identity, now + KEEP_DAYS * 86_400)
        if identity not in known:
            day = datetime.fromtimestamp(deadline, UTC).date()
            log.info("%s will be deleted on %s. To keep it, move it to another folder", copy, day)
        if now < deadline or not _delete(copy):
            deadlines[identity] = deadline
    return deadlines


def _delete(copy: Path) -> bool:
    try:
        copy.unlink()
    except OSError as error:
        log.warning("Could not delete %s; trying again in an hour: %s", copy, error.strerror)
        return False
    log.info("Deleted %s, which had been kept for %d days", copy, KEEP_DAYS)
    return True
