"""Time, peak memory and disk of the upgrade from each released format to today's.

python -m tests.benchmarks.upgrade [ROUNDS ...]

It includes the backup and both audits. The memory figure needs Linux.
"""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.store.schema import open_writer
from bot.store.upgrade import steps
from tests.benchmarks import long_history

# The tables that grow with a server, each after those that it refers to.
LARGE_TABLES = ("members", "accounts", "transfers", "rounds", "results", "scores", "stats")
UPGRADE = """
import logging, pathlib, re, sys, time
from bot.store.schema import open_writer

def peak():
    status = pathlib.Path("/proc/self/status").read_text()
    return int(re.search(r"VmHWM:\\s*(\\d+)", status)[1]) * 1024 / 1e6

def with_the_cpu_time(record):
    record.cpu = time.process_time()
    return True

logging.basicConfig(level=logging.INFO, format="  %(cpu)5.1f s: %(message)s")
logging.root.handlers[0].addFilter(with_the_cpu_time)
before = peak()
open_writer(pathlib.Path(sys.argv[1])).close()
print(f"{time.process_time():.1f} s of CPU; memory from {before:.0f} to {peak():.0f} MB at most")
"""


def write_in_format(version, path, source):
    """Make a database as that format's release would have, with the history in `source`."""
    known = [each for each in steps.formats() if each <= version]
    with patch.object(steps, "formats", lambda: known), closing(open_writer(path)) as db:
        db.execute("ATTACH ? AS source", (str(source),))
        db.executescript("PRAGMA cache_size = -1000000; BEGIN")
        db.execute("INSERT INTO main.servers (id) SELECT id FROM source.servers")
        # Transfers fill the balances. Format 3 has two other columns, and spaces in its reasons.
        values = {"balance": "0", "ledger": "''", "game": "series"}
        if version == 3:
            values["reason"] = "replace(reason, '_', ' ')"
        for table in LARGE_TABLES:
            columns = [column[1] for column in db.execute(f"PRAGMA main.table_info({table})")]
            selected = ", ".join(values.get(column, column) for column in columns)
            db.execute(f"INSERT INTO main.{table} SELECT {selected} FROM source.{table}")
        db.execute("COMMIT")


def megabytes(folder):
    sizes = subprocess.run(["du", "-sk", folder], capture_output=True, text=True).stdout
    return int(sizes.split()[0]) * 1024 / 1e6


def measure(folder, version, source):
    path = folder / "old.db"
    write_in_format(version, path, source)
    most = size = megabytes(folder)
    print(f"From format {version}, {size:.0f} MB", flush=True)
    with subprocess.Popen([sys.executable, "-c", UPGRADE, path]) as process:
        while process.poll() is None:
            most = max(most, megabytes(folder))
            time.sleep(0.2)
    assert process.returncode == 0
    print(f"At most {most - size:.0f} MB more on disk, and {megabytes(folder) - size:.0f} MB after")


def main(sizes):
    for rounds in sizes:
        print(f"\n{rounds:,} rounds")
        with TemporaryDirectory() as home:
            source = Path(home, "source.db")
            long_history.build(source, 1, rounds, max(rounds // 10, 2), time.time(), days=365)
            for version in steps.formats()[:-1]:
                with TemporaryDirectory() as folder:
                    measure(Path(folder), version, source)


if __name__ == "__main__":
    main(map(int, sys.argv[1:] or (100_000, 1_000_000)))
