"""The CPU that a solo round costs in all processes, beside that of another checkout.

python -m tests.benchmarks.round_cpu OTHER_CHECKOUT [SECONDS]

Each checkout needs a `.venv` of its own, as `uv sync` makes. The bots run at the same time, at
their default settings, and each has a loopback Discord with 40 players in one channel. A player
taps about two seconds after their table last changed, and so watches each reveal to its end.

The count starts after a warm-up, and stops when the last round has been graded.
"""

import asyncio
import random
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.benchmarks.speed import loopback
from tests.wire.messages import buttons_of
from tests.wire.player import next_label, until, version_shown

THIS_CHECKOUT = Path(__file__).parents[2]
PLAYERS = 40
WARM_UP_SECONDS = 12
TARGET = 0.75


class Totals(NamedTuple):
    bot_seconds: float
    worker_seconds: float
    rounds: int
    requests: int

    def since(self, earlier):
        return Totals(*(now - then for now, then in zip(self, earlier, strict=True)))

    @property
    def seconds_a_round(self):
        return (self.bot_seconds + self.worker_seconds) / self.rounds

    def __str__(self):
        return (
            f"{self.seconds_a_round * 1000:.2f} ms a round, of which the bot"
            f" {self.bot_seconds / self.rounds * 1000:.2f} and the worker"
            f" {self.worker_seconds / self.rounds * 1000:.2f};"
            f" {self.requests / self.rounds:.2f} requests a round; {self.rounds:,} rounds"
        )


class Player:
    def __init__(self, fake, user):
        self.fake, self.user, self.chance = fake, user, random.Random(user)

    async def sit_down(self, command):
        await asyncio.sleep(self.chance.uniform(0, 2))
        asked = await self.fake.slash(command, {"bet": "5"}, user=self.user)
        await until(lambda: asked.followups or asked.message["components"])
        self.table = asked.message if asked.message["components"] else asked.followups[0]

    async def play_until(self, end):
        """Play whole rounds, and start none after `end`."""
        while True:
            await self.watch()
            label = next_label(self.table, self.chance)
            if label.startswith("Bet") and time.monotonic() > end:
                return
            await self.tap(label)

    async def watch(self):
        seen = None
        while seen != self.table["components"]:
            seen = self.table["components"]
            await asyncio.sleep(1.1)
        await asyncio.sleep(self.chance.uniform(0.5, 1))  # Sooner could be a double tap.

    async def tap(self, label):
        version = version_shown(self.table)
        await self.fake.click(self.table, buttons_of(self.table)[label], user=self.user)
        await until(lambda: version_shown(self.table) > version)


class Casino:
    """One bot, with its Discord and its players."""

    def __init__(self, fake):
        self.fake = fake
        self.players = [Player(fake, user) for user in range(1, PLAYERS + 1)]

    async def start(self, checkout):
        python = checkout / ".venv" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        # The bot must import that checkout's code, and leave no bytecode in it.
        env = {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "1"}
        child = await self.fake.spawn("-m", "bot", python=python, cwd=self.fake.folder, env=env)
        self.bot = psutil.Process(child.pid)

    async def warm_up(self, command):
        await asyncio.gather(*(player.sit_down(command) for player in self.players))
        await self.play(WARM_UP_SECONDS)

    async def play(self, seconds):
        """Play for a while, and return what it cost."""
        before, end = self.totals(), time.monotonic() + seconds
        await asyncio.gather(*(player.play_until(end) for player in self.players))
        while self.count("ungraded"):  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.5)
        return self.totals().since(before)

    def totals(self):
        workers = sum(sum(child.cpu_times()[:2]) for child in self.bot.children())
        bot = sum(self.bot.cpu_times()[:2])
        return Totals(bot, workers, self.count("rounds"), self.fake.counts["all"])

    def count(self, table):
        with closing(sqlite3.connect(self.fake.folder / "blackjack.db")) as db:
            return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def main(other_checkout, seconds=110):
    other = Path(other_checkout).absolute()  # noqa: ASYNC240 (nothing else is running yet)
    sides = [(other, "blackjack solo"), (THIS_CHECKOUT, "blackjack solo"), (THIS_CHECKOUT, "bj")]
    async with AsyncExitStack() as stack:
        casinos = [Casino(await stack.enter_async_context(loopback())) for _ in sides]
        for casino, (checkout, _) in zip(casinos, sides, strict=True):
            await casino.start(checkout)
        commands = (command for _, command in sides)
        await asyncio.gather(*map(Casino.warm_up, casinos, commands))
        costs = await asyncio.gather(*(casino.play(int(seconds)) for casino in casinos))
    ratios = [cost.seconds_a_round / costs[0].seconds_a_round for cost in costs]
    for (checkout, command), cost, ratio in zip(sides, costs, ratios, strict=True):
        print(f"{checkout}, /{command}: {ratio:.2f} times; {cost}")
    return 0 if ratios[1] <= TARGET else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
