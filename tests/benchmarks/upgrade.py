"""Time, peak memory and disk of an upgrade that rebuilds and rewrites all the large tables.

python -m tests.benchmarks.upgrade [ROUNDS ...]

It includes the backup and both audits. The memory figure needs Linux.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import long_history
from tests.store.upgrades import EVERYTHING, migrations_with

UPGRADE = """
import logging, pathlib, re, sys, time
from bot.store.schema import open_writer
from bot.store.upgrade import steps

def peak():
    status = pathlib.Path("/proc/self/status").read_text()
    return int(re.search(r"VmHWM:\\s*(\\d+)", status)[1]) * 1024 / 1e6

logging.basicConfig(level=logging.INFO, format="  %(message)s")
steps.FOLDER, before = pathlib.Path(sys.argv[2]), peak()
open_writer(pathlib.Path(sys.argv[1])).close()
print(f"{time.process_time():.0f} s of CPU; memory from {before:.0f} to {peak():.0f} MB at most")
"""


def megabytes(folder):
    sizes = subprocess.run(["du", "-sk", folder], capture_output=True, text=True).stdout
    return int(sizes.split()[0]) * 1024 / 1e6


def measure(folder, rounds):
    path, migrations = folder / "large.db", migrations_with(folder / "migrations", EVERYTHING)
    long_history.build(path, 1, rounds, max(rounds // 20, 2), time.time())
    most = size = megabytes(folder)
    print(f"{rounds:,} rounds, {size:.0f} MB", flush=True)
    with subprocess.Popen([sys.executable, "-c", UPGRADE, path, migrations]) as process:
        while process.poll() is None:
            most = max(most, megabytes(folder))
            time.sleep(0.2)
    print(f"At most {most - size:.0f} MB more on disk, and {megabytes(folder) - size:.0f} MB after")


if __name__ == "__main__":
    for rounds in map(int, sys.argv[1:] or (100_000, 1_000_000)):
        with TemporaryDirectory() as folder:
            measure(Path(folder), rounds)
