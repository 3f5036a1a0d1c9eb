"""Members play `/bj` in one channel of the loopback Discord, with its rate limits and a slow disk.

python -m tests.benchmarks.public_tables [MEMBERS] [SECONDS]

Each member taps every 0.6 to 3 seconds, and starts one round in four by typing `/bj` again. A wait
runs from the tap until Discord has the new table, and includes 50 ms for each request.
"""

import asyncio
import gc
import random
import statistics
import sys
import time
from typing import NamedTuple

from bot.store import audit
from bot.store.schema import snapshot_of
from tests.benchmarks.speed import HERE, loopback, prepare, start
from tests.wire.messages import buttons_of
from tests.wire.player import lift_finger, next_label, tables_in, until, version_shown
from tests.wire.servers import CHANNEL_ID, PRIVATE

LATENCY, TARGET_SECONDS = 0.05, 0.25


class Figures(NamedTuple):
    taps: list[float]  # How long each took to be shown.
    commands: list[float]
    limited: int  # Requests against the global limit.
    requests: int
    tables_left: int
    cpu_seconds: float


async def type_bj(fake, user, waits):
    began = time.monotonic()
    asked = await fake.slash("bj", {"bet": "5"}, user=user)
    await until(lambda: asked.followups or asked.message["components"])
    table = asked.message if asked.message["components"] else asked.followups[0]
    waits.append(time.monotonic() - began)
    assert not table["flags"] & PRIVATE
    return table


async def tap(fake, user, table, label, waits):
    began, version = time.monotonic(), version_shown(table)
    await fake.click(table, buttons_of(table)[label], user=user)
    await until(lambda: version_shown(table) > version)
    waits.append(time.monotonic() - began)


async def play_until(end, fake, user, taps, commands):
    chance = random.Random(user)
    await asyncio.sleep(chance.uniform(0, 3))
    table = await type_bj(fake, user, commands)
    while time.monotonic() < end:
        await asyncio.sleep(chance.uniform(0.6, 3))
        await lift_finger(fake, table, user)
        label = next_label(table, chance)
        if label.startswith("Bet") and chance.random() < 1 / 4:
            table = await type_bj(fake, user, commands)
        else:
            await tap(fake, user, table, label, taps)


async def measure(members, seconds):
    async with loopback(limits=True) as fake:
        process = await start(fake, str(HERE / "slow_disk.py"))
        await prepare(fake)
        fake.latency, taps, commands = LATENCY, [], []
        before, cpu_before = fake.counts.copy(), sum(process.cpu_times()[:2])
        end = time.monotonic() + seconds
        users = range(100, 100 + members)
        await asyncio.gather(*(play_until(end, fake, user, taps, commands) for user in users))
        await asyncio.sleep(1)  # For the last of the old tables to be deleted.
        requests, cpu = fake.counts - before, sum(process.cpu_times()[:2]) - cpu_before
        with snapshot_of(fake.folder / "blackjack.db") as db:
            assert not list(audit.problems(db))
        left = len(tables_in(fake, CHANNEL_ID))
        return Figures(taps, commands, requests["limited"], requests["all"], left, cpu)


def summary(waits):
    in_time = sum(wait <= TARGET_SECONDS for wait in waits) / len(waits)
    median, slow = (statistics.quantiles(waits, n=100)[at] * 1000 for at in (49, 98))
    return (
        f"{len(waits):,}, of which {in_time:.2%} were shown within 250 ms; {median:.0f} ms at the"
        f" median, {slow:.0f} ms at 99% and {max(waits) * 1000:.0f} ms at worst"
    )


def main(members=100, seconds=120):
    gc.disable()  # The stand-in's own pauses are not the bot's.
    figures = asyncio.run(measure(members, seconds))
    each = figures.cpu_seconds / (len(figures.taps) + len(figures.commands))
    print(
        f"{members} members for {seconds} s\nTaps: {summary(figures.taps)}\n"
        f"Commands: {summary(figures.commands)}\n"
        f"Requests against the global limit: {figures.limited} of {figures.requests:,}\n"
        f"Tables left in the channel: {figures.tables_left}\n"
        f"The bot's CPU for each tap or command: {each * 1000:.1f} ms"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
