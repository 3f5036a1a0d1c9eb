"""`blackjack-bot backup`"""

import sqlite3
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from bot.cli.exits import SUCCESS, BadInput
from bot.config import full_path, load_settings
from bot.store import backup
from bot.store.schema import open_reader, snapshot_of


def main(args: Namespace) -> int:
    target = full_path(args.path)
    with snapshot_of(load_settings().database, any_age=True) as db:
        if target.is_dir():
            raise BadInput(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
        if target.exists() and not holds_backup(target):
            raise BadInput(f"{target} exists and is not an earlier backup. Choose another name.")
        try:
            backup.write(db, target)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise BadInput(f"Cannot write {target}: {cause}.") from error
    print(f"Backed up to {target}.")
    return SUCCESS


def holds_backup(path: Path) -> bool:
    try:
        with closing(open_reader(path)) as db:
            return backup.is_backup(db)
    except sqlite3.Error:
        return False
