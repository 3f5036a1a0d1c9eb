"""`blackjack-bot export rounds`"""

from argparse import Namespace

from bot.cli.status import SUCCESS, BadInput
from bot.config import load_settings
from bot.engine.history import record_of
from bot.store import history, servers
from bot.store.schema import snapshot_of


def main(args: Namespace) -> int:
    with snapshot_of(load_settings().database) as db:
        if args.server is not None and args.server not in servers.removal_times(db):
            raise BadInput(f"This database has no server with the id {args.server}.")
        for past in history.everything(db, args.server):
            print(record_of(past))
    return SUCCESS
