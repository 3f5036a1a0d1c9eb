"""`blackjack-bot export rounds`, which prints every finished round as a record."""

from argparse import Namespace

from bot.cli.exits import SUCCESS, BadInput
from bot.config import load_settings
from bot.features.history.service import record_of
from bot.store import history, servers
from bot.store.schema import snapshot_of


def main(args: Namespace) -> int:
    with snapshot_of(load_settings().database) as db:
        # One long read would keep the bot from reusing its write-ahead log. Rounds are only ever
        # added, so many short ones give the same records.
        db.rollback()
        if args.server is not None and not servers.is_kept(db, args.server):
            raise BadInput(f"This database has no server with the id {args.server}.")
        kept = [each for each in servers.removal_times(db) if servers.is_kept(db, each)]
        for past in history.everything(db, args.server):
            print(record_of(past))
        for server_id in kept:
            if args.server in (None, server_id) and not servers.is_kept(db, server_id):
                raise BadInput(
                    f"Server {server_id} was purged during the export, so rounds are missing."
                )
    return SUCCESS
