"""`blackjack-bot audit`, which checks the ledger."""

from argparse import Namespace

from bot.cli.exits import FAILED, SUCCESS
from bot.config import load_settings
from bot.store import audit
from bot.store.schema import snapshot_of


def main(args: Namespace) -> int:
    path = load_settings().database
    with snapshot_of(path) as db:
        problems = list(audit.problems(db))
        if problems:
            print(*problems, sep="\n")
            return FAILED
        print(f"The ledger in {path} balances: {audit.count_transfers(db):,} transfers.")
    return SUCCESS
