"""`blackjack-bot restore`, which puts a backup in the database's place."""

from argparse import Namespace

from bot.cli.exits import SUCCESS
from bot.config import full_path, load_settings
from bot.store import copies, old_copies, restoring


def main(args: Namespace) -> int:
    path = load_settings().database
    if kept := restoring.restore(full_path(args.path), path):
        print(f"The database that was there is now {kept}.")
        print(f"The bot will delete that file after {old_copies.KEEP_DAYS} days.")
    elif not copies.find(path, copies.DAILY, copies.BEFORE_UPGRADE):
        print(f"There was no database at {path}. Is BLACKJACK_DB what the bot uses?")
    print(f"Restored {path}. At the next start, unfinished rounds are refunded.")
    print(restoring.UNDONE)
    return SUCCESS
