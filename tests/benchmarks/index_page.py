"""What a page of index plays costs when nothing is cached and the worker has yet to start.

Each game is solved in a new process, whose whole CPU time is counted, imports included.

python -m tests.benchmarks.index_page [NAME...]
"""

import os
import statistics
import subprocess
import sys

import msgspec

from bot.odds.rules import has_index_plays
from tests.benchmarks.cold_jobs import RULE_SETS

TARGET_SECONDS, RUNS = 2, 3
JOB = """
import resource, sys, time
import msgspec
from bot.game.rules import Rules
from bot.worker import jobs
plays = jobs.index_plays(msgspec.json.decode(sys.argv[1], type=Rules))
print(time.process_time(), len(plays), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def solve_cold(rules):
    """The CPU seconds, the number of plays, and the process's peak memory in MB."""
    command = [sys.executable, "-c", JOB, msgspec.json.encode(rules).decode()]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return map(float, subprocess.check_output(command, env=environment).split())


def main(names):
    slowest = 0
    for name in names or [name for name, rules in RULE_SETS.items() if has_index_plays(rules)]:
        runs = [solve_cold(RULE_SETS[name]) for _ in range(RUNS)]
        seconds, plays, megabytes = map(statistics.median, zip(*runs, strict=True))
        slowest = max(slowest, seconds)
        print(f"{name:16} {seconds:.2f} s, {plays:.0f} plays, {megabytes:.0f} MB", flush=True)
    return 0 if slowest < TARGET_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
