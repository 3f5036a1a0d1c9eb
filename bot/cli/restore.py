"""`blackjack-bot restore`"""

import os
import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.backup import holds_backup
from bot.cli.exits import SUCCESS, BadInput
from bot.config import full_path, load_settings
from bot.store import backup, marks
from bot.store.integrity import DURABLE, is_damaged
from bot.store.locking import exclusive_use
from bot.store.schema import open_reader, snapshot_of


def main(args: Namespace) -> int:
    source, path = full_path(args.path), load_settings().database.resolve()
    if source.resolve() == path or not holds_backup(source):
        raise BadInput(f"{source} is not a backup to restore. `blackjack-bot backup` writes them.")
    staged = path.with_name(f"{path.name}.restoring")
    try:
        with snapshot_of(source, any_age=True) as db, exclusive_use(path):
            if is_damaged(db):
                raise BadInput(f"{source} is damaged. Try an earlier backup.")
            backup.write(db, staged)
            if path.exists():
                _inherit(path, staged)
            else:
                print(f"There was no database at {path}. Is BLACKJACK_DB what the bot uses?")
            _set_aside(path)
            staged.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"Cannot restore to {path}: {error}.") from error
    print(f"Restored {path}. At the next start, rounds that were live are refunded.")
    print("Bans and erasures since the backup are undone, and must be made again.")
    return SUCCESS


def _inherit(old: Path, new: Path) -> None:
    """Keep players' breaks, which nothing may shorten, and the owner, in case this is sudo."""
    with (
        suppress(sqlite3.Error),  # The old file may be past reading.
        closing(open_reader(old)) as source,
        closing(sqlite3.connect(new, isolation_level=None)) as target,
    ):
        target.executescript(DURABLE)
        marks.copy_breaks(source, target)
    if new.stat().st_uid != old.stat().st_uid:
        os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _set_aside(path: Path) -> None:
    """Moved, not copied, as it may be damaged. Its log goes too, or it would spoil the backup."""
    kept = f"{path}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    if path.exists():
        print(f"The database that was there is now {kept}.")
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(kept + suffix)
