"""Times every command, button, menu, form and CLI verb, in a small server and a large one.

python -m tests.benchmarks.walk [--rows N] [--repeats N] [--members N]

The first run builds the large server, which takes a few minutes, and keeps it in the temporary
folder. It needs Linux.
"""

import argparse
import asyncio
import gc
import hashlib
import multiprocessing
import os
import random
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pytest
import simcord

from bot.client import BlackjackBot
from bot.game.table.modes.solo import ABANDONED_SECONDS
from bot.store.upgrade import steps
from tests.benchmarks import busy_server, long_history
from tests.benchmarks.stopwatch import Stopwatch, Timing, cpu_of_children
from tests.support.cards import Stacker
from tests.support.casino import Casino, fit_pauses_to_simcord
from tests.support.clock import stop_the_clock_for_reports, stop_the_clock_for_the_worker
from tests.support.tour import Tour
from tests.support.verbs import command_lines, verbs
from tests.wire.fake_discord import FakeDiscord

SMALL, LARGE = 100, 100_000  # Members.
TARGET_MS, TARGET_GROWTH = 50, 2
SETTINGS = (("classic", "en"), ("spanish", "de"), ("free-bet", "pt-BR"))  # A preset and a language.
MOST_REPEATS = 3
CACHE = Path(tempfile.gettempdir(), "blackjack-walk")
LINES_READ = 1000  # Of a verb's output, as if through `head`.
SLOW_VERB_MS = 2000  # Such a verb is run only once.


class Results(NamedTuple):
    """One server's timings, by the name of the action, and what the walk could not reach."""

    cold: dict[str, list[Timing]]
    warm: dict[str, list[Timing]]
    verbs: dict[str, list[Timing]]  # The first run of each is cold.
    unreached: set[str]


def measure(members, repeats):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        path = Path(folder, "blackjack.db")
        cold, warm, unreached = asyncio.run(walk_the_bot(path, members, repeats, patch))
        patch.undo()
        patch.setenv("BLACKJACK_DB", str(path))  # Or `restore` could reach a real database.
        timed = time_the_verbs(path)
    unreached |= verbs().keys() - {name.split()[0] for name in timed}
    return Results(cold, warm, timed, unreached)


async def walk_the_bot(path, members, repeats, patch):
    """Take the tour under each of `SETTINGS`: once cold, and then `repeats` times warm."""
    patch.setattr(secrets, "token_bytes", random.Random(0).randbytes)
    fit_pauses_to_simcord(patch)
    stop_the_clock_for_the_worker(patch)
    stop_the_clock_for_reports(patch)
    stack, cold, warm, tours = Stacker(patch), {}, {}, []
    env = simcord.Env(BlackjackBot(path.with_name("empty.db")), shard_count=1, settle_timeout=2)
    await env.start()
    await env.advance_time(60)  # From here on, ids do not depend on what the start used up.
    casino = Casino(env, path)
    regulars = [casino.member(f"Regular {n}") for n in range(len(SETTINGS) * (1 + MOST_REPEATS))]
    try:
        await casino.stop()
        shutil.copy(built(casino, members, [each.id for each in regulars]), path)
        drop_from_memory(path)
        await env.restart_bot(BlackjackBot(path))
        gc.freeze()  # As `blackjack-bot run` does.
        gc.set_threshold(20_000)
        stopwatch = Stopwatch(env)
        with env.time_context():
            for preset, language in SETTINGS:
                for timings in (cold, *[warm] * repeats):
                    await casino.bot.database.write(clear_the_settings)
                    await casino.admin("preset", name=preset)
                    await casino.admin("language", name=language)
                    stopwatch.timings = timings
                    tours.append(Tour(casino, stack, regulars.pop(), language, stopwatch.watch))
                    await tours[-1].walk()
                    await casino.wait(ABANDONED_SECONDS)  # Until its last hands have timed out.
                    print(".", end="", file=sys.stderr, flush=True)
            if members == SMALL:
                stopwatch.timings = cold
                await tours[-1].end_the_season()
    finally:
        await casino.stop()
        await env.shutdown()
    return cold, warm, set.intersection(*(set(each.unreached()) for each in tours))


def clear_the_settings(db):
    """Undo what a tour has set that would be in the way of the next."""
    for table in ("rule_settings", "allowed_channels", "required_roles", "role_prices"):
        db.execute(f"DELETE FROM {table}")
    db.execute("UPDATE servers SET economy = '{}'")


def built(casino, members, regulars):
    """The database of a server of this size. It is built again if its recipe has changed."""
    server_id, now = casino.guild.id, casino.env.now().timestamp()
    recipe = [*sorted(steps.FOLDER.glob("[0-9]*")), busy_server.__file__, long_history.__file__]
    digest = hashlib.sha256(repr((server_id, regulars, now)).encode())
    for file in recipe:
        digest.update(Path(file).read_bytes())
    path = CACHE / f"{members}-{digest.hexdigest()[:12]}.db"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        for outdated in CACHE.glob(f"{members}-*"):
            outdated.unlink()
        print(f"Building {path}", file=sys.stderr)
        # A regular needs more than a page of history, even in the small server.
        draft, rounds = path.with_suffix(".draft"), max(10 * members, 2000)
        with fresh_process(os.nice, 10) as process:
            arguments = draft, server_id, members, rounds, regulars, now
            process.submit(busy_server.build, *arguments).result()
        draft.rename(path)
    return path


def drop_from_memory(path):
    """Make the next reader of a file go to the disk, as after the host has restarted."""
    with path.open("rb") as file:
        os.fsync(file)
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def time_the_verbs(path):
    """Each line's timings, except for those that fail."""
    timed = {}
    for line in command_lines():
        drop_from_memory(path)
        timings = [time_a_verb(line, path.parent)]
        if timings[0] and timings[0].wall < SLOW_VERB_MS:
            timings.append(time_a_verb(line, path.parent))
        if all(timings):
            timed[" ".join(Path(each).name for each in line)] = timings
    return timed


def time_a_verb(line, folder):
    """The time until it ends, or until it is ready if it would run for ever. None if it fails."""
    began, cpu_before = time.perf_counter(), cpu_of_children()
    has_worked = asyncio.run(connect(folder)) if line == ["run"] else run_verb(line, folder)
    timing = Timing(1000 * (time.perf_counter() - began), 1000 * (cpu_of_children() - cpu_before))
    return timing if has_worked else None


async def connect(folder):
    async with FakeDiscord() as fake:
        process = await fake.spawn("-m", "bot", "run", cwd=folder, stderr=subprocess.DEVNULL)
        return process.returncode is None


def run_verb(line, folder):
    command, most_lines = (
        [sys.executable, "-m", "bot", *line],
        1 if line[0] == "demo" else LINES_READ,
    )
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        if len(list(islice(process.stdout, most_lines))) == most_lines:
            process.terminate()
            return True
    return process.returncode == (line[0] == "status")  # It reports that no bot is running.


def fresh_process(initializer=None, *arguments):
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer, arguments)


class Row(NamedTuple):
    """One action's warm medians in both servers, and its worst cases in the large one."""

    name: str
    small_cpu: float
    large_cpu: float
    large_wall: float
    worst_wall: float
    cold_wall: float

    @property
    def growth(self):
        return self.large_cpu / self.small_cpu

    @property
    def share_of_target(self):
        return max(self.large_cpu / TARGET_MS, self.growth / TARGET_GROWTH)


def row_of(name, small, large, cold):
    return Row(
        name,
        statistics.median(each.cpu for each in small),
        statistics.median(each.cpu for each in large),
        statistics.median(each.wall for each in large),
        max(each.wall for each in large),
        max(each.wall for each in cold),
    )


def is_exempt(name, timings):
    """Whether an action draws a picture, writes a file or reads one, and so has no target."""
    return "import" in name or all(each.has_a_file for each in timings)


def print_rows(title, rows, most):
    print(f"\n{title}, worst first, in ms. Wall times are the large server's.")
    print(f"{'':56} small CPU  large CPU  growth     wall  slowest     cold")
    for row in rows[:most]:
        print(
            f"{row.name[:56]:56} {row.small_cpu:9.1f} {row.large_cpu:10.1f} {row.growth:7.2f}"
            f" {row.large_wall:8.1f} {row.worst_wall:8.1f} {row.cold_wall:8.0f}"
        )


def report(small, large, most):
    """Print the results, and return whether they meet the targets."""
    plain, exempt = [], []
    for name in small.warm.keys() & large.warm.keys():
        row = row_of(
            name, small.warm[name], large.warm[name], large.cold.get(name, large.warm[name])
        )
        (exempt if is_exempt(name, large.warm[name]) else plain).append(row)
    lines = [
        row_of(name, small.verbs[name][-1:], timings[-1:], timings[:1])
        for name, timings in large.verbs.items()
        if name in small.verbs
    ]
    plain.sort(key=lambda row: -row.share_of_target)
    print_rows(f"{len(plain)} commands, taps and forms", plain, most)
    for title, rows in (("pictures, files and imports", exempt), ("command lines", lines)):
        print_rows(f"{len(rows)} {title}", sorted(rows, key=lambda row: -row.large_cpu), most)

    cold = sorted(((max(each), name) for name, each in large.cold.items()), reverse=True)
    print(
        "\nSlowest when cold:", ", ".join(f"{name} {each.wall:.0f} ms" for each, name in cold[:5])
    )
    for name, results in (("small", small), ("large", large)):
        held = (some for action, some in results.warm.items() if not is_exempt(action, some))
        timings = [each for some in held for each in some]
        walls, cpus, _ = zip(*timings, strict=True)
        (wall, slow_wall), (cpu, slow_cpu) = median_and_99(walls), median_and_99(cpus)
        print(
            f"{len(timings):,} warm commands, taps and forms in the {name} server: wall median"
            f" {wall:.1f} ms, 99% in {slow_wall:.1f}; CPU median {cpu:.1f}, 99% in {slow_cpu:.1f}"
        )
    growing = [row.name for row in plain if row.growth > TARGET_GROWTH]
    unreached = sorted(small.unreached | (large.unreached & verbs().keys()))
    print(f"Over {TARGET_GROWTH} times the small server's CPU: {', '.join(growing) or 'none'}")
    print(f"Left out of the large server: {', '.join(large.unreached - small.unreached) or 'none'}")
    print(f"Not reached: {', '.join(unreached) or 'none'}")
    return slow_wall < TARGET_MS and not growing and not unreached


def median_and_99(values):
    percentiles = statistics.quantiles(values, n=100)
    return percentiles[49], percentiles[98]


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--rows", type=int, default=20, help="how many of each table to print")
    parser.add_argument("--repeats", type=int, default=1, choices=range(1, MOST_REPEATS + 1))
    parser.add_argument("--members", type=int, default=LARGE, help="in the large server")
    args = parser.parse_args()
    results = []
    for members in (SMALL, args.members):
        with fresh_process() as process:  # So that each server starts cold.
            results.append(process.submit(measure, members, args.repeats).result())
    return 0 if report(*results, args.rows) else 1


if __name__ == "__main__":
    sys.exit(main())
