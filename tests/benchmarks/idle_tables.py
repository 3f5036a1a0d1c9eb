"""What idle solo tables cost a server, with the real process.

python -m tests.benchmarks.idle_tables
"""

import asyncio
import gc
import random
import statistics
import time
from collections import defaultdict
from contextlib import closing
from itertools import product

from bot.engine import solo
from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.game.parsing.amounts import parse_amount
from bot.game.people import Person
from bot.game.table.commands import Bet, Timeout
from bot.store import tables
from bot.store.displays import Place
from bot.store.schema import open_writer
from tests.benchmarks.speed import loopback, start
from tests.wire.servers import CHANNEL_ID, GUILD_ID, MANAGE_SERVER

SIZES, STARTS, REPEATS = (10_000, 100_000), 5, 40


def play_once_each(tx, place, players):
    """Each leaves a solo table with one finished round, as its session would."""
    for player in players:
        solo.create_for(tx, place, player)
        table_id = solo.find(tx, place.server_id, player)
        view = solo.submit(
            tx, table_id, place, Bet(Person(player, f"user{player}"), parse_amount("5"))
        )
        if view.live:
            view = solo.submit(tx, table_id, place, Timeout(view.clocks[0].since))
        tables.put_to_sleep(tx.db, table_id, view.version)
    tx.db.execute("DELETE FROM ungraded")


def build(path, size):
    chance = random.Random(0)
    with closing(open_writer(path)) as db:
        db.executescript("PRAGMA cache_size = -1000000; BEGIN")
        tx = Transaction(
            db, time.time() - 86_400, lambda: chance.randbytes(32), Effects(), subscribed_hooks()
        )
        play_once_each(tx, Place(GUILD_ID, CHANNEL_ID), range(1000, 1000 + size))
        db.execute("COMMIT")


async def time_a_start(fake, number):
    began = time.monotonic()
    process = await start(fake)
    await fake.slash("blackjack solo", user=1000 + number)
    return time.monotonic() - began, process


async def time_a_command(fake, command, options):
    await asyncio.sleep(0.25)  # Any faster would be slowed as a flood.
    asked = await fake.slash(f"blackjack-admin {command}", options, permissions=MANAGE_SERVER)
    return asked.latency


async def measure():
    """The two servers take turns, so that whatever else the machine does falls on both."""
    async with loopback() as small, loopback() as large:
        fakes, times = (small, large), defaultdict(lambda: ([], []))
        for fake, size in zip(fakes, SIZES, strict=True):
            build(fake.folder / "blackjack.db", size)
            fake.fail("POST", "*/emojis", 403, times=1000)
        for number, (which, fake) in product(range(STARTS), enumerate(fakes)):
            seconds, process = await time_a_start(fake, number)
            times["start"][which].append(seconds)
            if number < STARTS - 1:
                process.kill()
                await asyncio.sleep(0.5)
        for number in range(REPEATS):
            ban = {"member": 2000 + number, "reason": "benchmark"}
            change = {"rule": "max_bet", "value": str(1000 + number)}
            for (name, options), (which, fake) in product(
                (("ban", ban), ("set", change)), enumerate(fakes)
            ):
                times[name][which].append(await time_a_command(fake, name, options))
    return {name: [statistics.median(each) * 1000 for each in both] for name, both in times.items()}


def main():
    gc.disable()  # The stand-in's own pauses are not the bot's.
    for name, (small, large) in asyncio.run(measure()).items():
        print(f"{name}: {small:.1f} ms, then {large:.1f} ms tenfold: {large / small:.2f}")


if __name__ == "__main__":
    main()
