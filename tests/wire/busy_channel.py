"""Members play solo in one channel, while seven share its table and chat scrolls past.

python -m tests.wire.busy_channel [MEMBERS] [SHARED_ROUNDS]
"""

import asyncio
import gc
import random
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.wire import friends
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of
from tests.wire.player import lift_finger, next_label, until, version_shown
from tests.wire.servers import PRIVATE

LATENCY, CHAT_SECONDS, SOLO_ONLY_SECONDS = 0.05, 0.3, 15


class Figures(NamedTuple):
    solo_waits: list[float]
    shared_waits: list[float]
    limited_by_solo: int  # Requests against the global limit, before the shared table opens.
    limited_in_all: int
    moves: int  # Of the shared table.


async def play_solo(fake, user, waits):
    chance = random.Random(user)
    await asyncio.sleep(chance.uniform(0, 2))
    table = (await fake.slash("blackjack solo", {"bet": "5"}, user=user)).message
    assert table["flags"] & PRIVATE
    while True:
        await asyncio.sleep(chance.uniform(0.6, 3))
        await lift_finger(fake, table, user)
        began, version = time.monotonic(), version_shown(table)
        await fake.click(table, buttons_of(table)[next_label(table, chance)], user=user)
        await until(lambda version=version: version_shown(table) > version)
        waits.append(time.monotonic() - began)


async def chat(fake):
    while True:
        fake.chat()
        await asyncio.sleep(CHAT_SECONDS)


async def play(folder, members, rounds, solo_only_seconds=SOLO_ONLY_SECONDS):
    async with FakeDiscord(limits=True) as fake:
        await friends.start(fake, folder, "in-order")
        await until(lambda: sum(r.path.endswith("/emojis") for r in fake.requests) > 1)
        fake.latency, waits, before = LATENCY, [], fake.counts["limited"]
        async with asyncio.TaskGroup() as group:
            others = [group.create_task(play_solo(fake, 100 + n, waits)) for n in range(members)]
            others.append(group.create_task(chat(fake)))
            await asyncio.sleep(solo_only_seconds)
            limited_by_solo, seen = fake.counts["limited"] - before, fake.counts["posts"]
            seven = await friends.share_the_table(fake, "in-order", rounds, Counter())
            for task in others:
                task.cancel()
    friends.check_records(folder, seven, rounds)
    shared_waits = [wait for friend in seven for wait in friend.waits]
    limited, moves = fake.counts["limited"] - before, fake.counts["posts"] - seen
    return Figures(waits, shared_waits, limited_by_solo, limited, moves)


def summary(waits):
    median, slow = (statistics.quantiles(waits, n=100)[at] * 1000 for at in (49, 98))
    return (
        f"{len(waits):,} taps shown in {median:.0f} ms at the median, {slow:.0f} ms at 99% and"
        f" {max(waits) * 1000:.0f} ms at worst"
    )


def main(members=200, rounds=20):
    gc.disable()  # The stand-in's own pauses are not the bot's.
    with TemporaryDirectory() as folder:
        figures = asyncio.run(play(Path(folder), members, rounds))
    print(
        f"Solo: {summary(figures.solo_waits)}; {figures.limited_by_solo} requests against the"
        f" global limit\nShared: {summary(figures.shared_waits)}; it moved {figures.moves} times in"
        f" {rounds} rounds, with {figures.limited_in_all} requests against the global limit"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
