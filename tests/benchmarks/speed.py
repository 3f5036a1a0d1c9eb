"""The figures of docs/performance.md, from the real process over the loopback Discord.

python -m tests.benchmarks.speed [cpu] [load]
"""

import asyncio
import gc
import random
import sqlite3
import statistics
import subprocess
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.store import audit
from bot.store.schema import snapshot_of
from bot.store.tables import every_id, load_readable
from bot.ui.discord import emojis
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of
from tests.wire.player import (
    TAP_SECONDS,
    lift_finger,
    make_players_rich,
    next_label,
    switch_off_the_reveal,
    until,
    version_shown,
)

BUSY_TABLES = 300  # Each tapped as often as is not a double tap.
HERE = Path(__file__).parent
chance = random.Random(0)


@asynccontextmanager
async def loopback(**options):
    with TemporaryDirectory() as folder:
        async with FakeDiscord(keep=20_000, **options) as fake:
            fake.folder = Path(folder)
            yield fake


async def start(fake, *program):
    child = await fake.spawn(*program or ("-m", "bot"), cwd=fake.folder, stderr=subprocess.DEVNULL)
    return psutil.Process(child.pid)


async def prepare(fake):
    await until(lambda: len(fake.emojis) == len(emojis.pictures()))
    await make_players_rich(fake)


async def open_table(fake, user, command="play"):
    options = {"user": user, "channel": fake.channels[user - 1]}
    return (await fake.slash(f"blackjack {command}", {"bet": "5"}, **options)).message


async def click(fake, user, table):
    """Seconds until the table showed the outcome."""
    await lift_finger(fake, table, user)
    button, began = buttons_of(table)[next_label(table, chance)], time.monotonic()
    version = version_shown(table)
    if (await fake.click(table, button, user=user)).type != 7:
        await until(lambda: version_shown(table) > version, 3)
    return time.monotonic() - began


async def cpu_per_click(process, tap, tables, seconds):
    async def play(user, table, until_time):
        clicks = 0
        await asyncio.sleep(user / len(tables) * TAP_SECONDS)
        while time.monotonic() < until_time:
            await tap(user, table)
            clicks += 1
        return clicks

    async def burst(seconds):
        end = time.monotonic() + seconds
        return sum(await asyncio.gather(*(play(*each, end) for each in enumerate(tables, 1))))

    warm_up = await burst(2)
    before = sum(process.cpu_times()[:2])
    clicks = await burst(seconds)
    return (sum(process.cpu_times()[:2]) - before) / clicks * 1e6, warm_up + clicks


async def floor_cpu(seconds):
    async with loopback(channels=BUSY_TABLES) as fake:
        process = await start(fake, str(HERE / "floor_bot.py"))
        tables = [(await fake.slash("table", channel=c)).message for c in fake.channels]

        async def tap(user, table):
            await lift_finger(fake, table, user)
            await fake.click(table, buttons_of(table)["Hit"], user=user)

        return (await cpu_per_click(process, tap, tables, seconds))[0]


async def cpu(seconds=45):
    """Long enough for grading to run alongside, as it does in service."""
    floors = [await floor_cpu(seconds / 3)]
    async with loopback(channels=BUSY_TABLES) as fake:
        process = await start(fake)
        await prepare(fake)
        await switch_off_the_reveal(fake)
        tables = [await open_table(fake, user) for user in range(1, BUSY_TABLES + 1)]
        before = fake.counts.copy()
        ours, clicks = await cpu_per_click(process, lambda *a: click(fake, *a), tables, seconds)
        requests = fake.counts - before
        with closing(sqlite3.connect(fake.folder / "blackjack.db")) as db:
            pages, page_size, rounds = db.execute(
                "SELECT page_count - freelist_count, page_size, (SELECT count(*) FROM rounds)"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
    floors.append(await floor_cpu(seconds / 3))
    print(
        f"CPU a click: {ours:.0f} µs, against {floors[0]:.0f} and {floors[1]:.0f} µs doing nothing:"
        f" {ours / statistics.mean(floors):.2f} times ({clicks:,} clicks)\n"
        f"Requests a click: {requests['all'] / clicks:.3f};"
        f" against the global limit: {requests['limited'] / clicks:.4f}\n"
        f"Stored a round: {pages * page_size / rounds:.0f} bytes ({rounds:,} rounds)"
    )


async def load(clicks_each=100):
    async with loopback(channels=2000, guilds=200, latency=0.05, limits=True) as fake:
        program = str(HERE / "slow_disk.py")
        process = await start(fake, program)
        await prepare(fake)
        waits, missed, sizes, tables = [], Counter(), [], {}
        began, before = time.monotonic(), fake.counts.copy()
        psutil.cpu_times_percent()

        async def play(user):
            first = began + chance.uniform(0, 5)
            await asyncio.sleep(first - time.monotonic())
            table = tables[user] = await open_table(fake, user, "solo" if user % 2 else "play")
            for turn in range(1, clicks_each + 1):
                await asyncio.sleep(first + 5 * turn - time.monotonic())
                try:
                    waits.append(await click(fake, user, table))
                except TimeoutError:
                    missed["clicks"] += 1
                if user == 1 and turn % (clicks_each // 10) == 0:
                    sizes.append(round(process.memory_info().rss / 1e6))

        gc.disable()  # The stand-in's own pauses are not the bot's.
        await asyncio.gather(*map(play, range(1, 2001)))
        gc.enable()
        requests, stolen = fake.counts - before, psutil.cpu_times_percent().steal
        tenths = (waits[n * len(waits) // 10 : (n + 1) * len(waits) // 10] for n in range(10))
        slow_by_tenth = [round(statistics.quantiles(each, n=100)[98] * 1000) for each in tenths]
        busy = sum(process.cpu_times()[:2]) / (time.monotonic() - began)
        (worker,) = sorted(process.children(), key=lambda child: child.memory_info().rss)[-1:]
        median, slow = (statistics.quantiles(waits, n=100)[at] * 1000 for at in (49, 98))
        print(
            f"2,000 tables, half solo: {len(waits):,} clicks, {missed['clicks']} missed; shown in"
            f" {median:.0f} ms at the median, {slow:.0f} ms at 99%, {max(waits) * 1000:.0f} ms at"
            f" worst; {busy:.0%} of a core\n"
            f"Requests a click: {requests['all'] / len(waits):.3f};"
            f" against the global limit: {requests['limited'] / len(waits):.4f}\n"
            f"99% in each tenth: {slow_by_tenth} ms; the host took {stolen}% of the processor\n"
            f"Memory at each tenth: {sizes} MB; the worker has"
            f" {worker.memory_info().rss / 1e6:.0f} MB and used"
            f" {sum(worker.cpu_times()[:2]) / (time.monotonic() - began):.0%} of a core"
        )
        await restart(fake, process, program, tables)


def live_rounds(fake):
    with snapshot_of(fake.folder / "blackjack.db") as db:
        assert not list(audit.problems(db))
        return sum(bool(each.table.live) for each in load_readable(db, every_id(db)))


async def restart(fake, process, program, tables):
    async def reach_a_hand(user, table):
        await asyncio.sleep(chance.uniform(0, 5))
        while "Hit" not in buttons_of(table):
            await click(fake, user, table)

    await asyncio.gather(*(reach_a_hand(*each) for each in tables.items()))
    process.kill()
    live = live_rounds(fake)
    await asyncio.sleep(40)  # Longer than a turn.
    fake.requests.clear()
    began, refused = time.monotonic(), fake.limits.refused
    await start(fake, program)
    await fake.click(tables[2000], buttons_of(tables[2000])["Stand"], user=2000)
    answering = time.monotonic() - began
    still_live = live_rounds(fake)
    await asyncio.sleep(answering + 25 - (time.monotonic() - began))
    ended = still_live - live_rounds(fake)
    await asyncio.sleep(40)  # Tables that nobody came back to now run out of time.
    edits = sum(request.method == "PATCH" for request in fake.requests)
    print(
        f"Restart with {live:,} live rounds: answering in {answering:.1f} s; {ended} timed out in"
        f" the next 25 s; {edits} edits in the first {time.monotonic() - began:.0f} s,"
        f" {fake.limits.refused - refused} rate limited"
    )


PARTS = {"cpu": cpu, "load": load}


async def main(names):
    for name in names:
        await PARTS[name]()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or PARTS))
