"""The real bot, with 5 ms added to each commit on top of the disk's own sync."""

import time

from bot.cli import main
from bot.store import database

commit = database._commit


def slow_commit(jobs, db):
    outcomes = commit(jobs, db)
    time.sleep(0.005)
    return outcomes


if __name__ == "__main__":
    database._commit = slow_commit
    raise SystemExit(main(["run"]))
