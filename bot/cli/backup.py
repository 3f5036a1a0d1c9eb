"""`blackjack-bot backup`, which writes a consistent copy of the database."""

from argparse import Namespace

from bot.cli.exits import SUCCESS, BadInput
from bot.config import full_path, load_settings
from bot.store import copies
from bot.store.schema import snapshot_of


def main(args: Namespace) -> int:
    target = full_path(args.path)
    with snapshot_of(load_settings().database, any_age=True) as db:
        if target.is_dir():
            raise BadInput(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
        if target.exists() and not copies.holds_backup(target):
            raise BadInput(f"{target} exists and is not an earlier backup. Choose another name.")
        copies.write(db, target)
    print(f"Backed up to {target}.")
    return SUCCESS
