"""`blackjack-bot restore`"""

import sqlite3
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path

from bot.cli.backup import holds_backup
from bot.cli.status import SUCCESS, BadInput
from bot.config import full_path, load_settings
from bot.store import backup
from bot.store.database import exclusive_use
from bot.store.schema import snapshot_of


def main(args: Namespace) -> int:
    source, path = full_path(args.path), load_settings().database.resolve()
    if source.resolve() == path or not holds_backup(source):
        raise BadInput(f"{source} is not a backup to restore. `blackjack-bot backup` writes them.")
    staged = path.with_name(f"{path.name}.restoring")
    try:
        with snapshot_of(source, any_age=True) as db, exclusive_use(path):
            if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise BadInput(f"{source} is damaged. Try an earlier backup.")
            backup.write(db, staged)
            _set_aside(path)
            staged.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"Cannot restore to {path}: {error}.") from None
    print(f"Restored {path}. At the next start, rounds that were live are refunded.")
    return SUCCESS


def _set_aside(path: Path) -> None:
    """Moved, not copied, as it may be damaged. Its log goes too, or it would spoil the backup."""
    kept = f"{path}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    if path.exists():
        print(f"The database that was there is now {kept}.")
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{path}{suffix}")).exists():
            file.rename(kept + suffix)
