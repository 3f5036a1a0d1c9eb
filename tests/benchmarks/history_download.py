"""Times a player's history download, and measures its memory, as their history grows.

Run it with `python -m tests.benchmarks.history_download`.
"""

import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

from bot.features.history import download
from bot.store.ledger_reports import NEWEST
from bot.store.schema import open_reader
from tests.benchmarks import long_history


def main():
    for rounds in (5_000, 50_000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "long.db")
            long_history.build(path, 1, rounds, players=2, now=time.time(), one_in=1)
            with closing(open_reader(path)) as db:
                began = time.process_time()
                made = download.build(db, 1, 1, NEWEST)
                seconds = time.process_time() - began
                tracemalloc.start()
                download.build(db, 1, 1, NEWEST)
                _, peak = tracemalloc.get_traced_memory()
                tracemalloc.stop()
        size = len(made.sheet) + len(made.records)
        print(
            f"{rounds:,} rounds played: {made.rounds:,} downloaded, {size / 1e6:.1f} MB of files,"
            f" {seconds:.2f} s of CPU, {peak / 1e6:.1f} MB of memory"
        )


if __name__ == "__main__":
    main()
