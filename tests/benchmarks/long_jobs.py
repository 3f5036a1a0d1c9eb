"""What each long job in a large server costs the players of another, with the real process.

python -m tests.benchmarks.long_jobs [--keep DATABASE] [nothing] [purge] [season] [erasure] ...

The large server has 1,000,000 rounds and 100,000 members, and its player 1 has 100,000 rounds.
"""

import argparse
import asyncio
import gc
import os
import random
import shutil
import statistics
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.schema import open_reader, open_writer
from tests.benchmarks import long_history
from tests.benchmarks.speed import loopback, start
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import lift_finger, make_players_rich, next_label, stored_tables, tap, until
from tests.wire.servers import CHANNEL_ID, MANAGE_SERVER, Servers

LARGE = Servers(guilds=2, channels=2).guilds[1]
IN_LARGE = {"user": 1, "channel": CHANNEL_ID + 1, "permissions": MANAGE_SERVER}
BYSTANDERS = 10


async def none_left(fake, rows):
    with closing(open_reader(fake.folder / "blackjack.db")) as db:
        while db.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.5)


async def answer(asked, words):
    def messages():
        return filter(None, [asked.message, *asked.followups])

    await until(lambda: any(words in text_of(message) for message in messages()), 600)


async def nothing(fake):
    await asyncio.sleep(60)


async def purge(fake):
    await none_left(fake, f"servers WHERE id = {LARGE}")


async def weeks(fake):
    await none_left(fake, "scores WHERE week = 1")


async def season(fake):
    form = await fake.slash("blackjack-admin reset season", **IN_LARGE)
    asked = await fake.submit(form, {"reason": "a new year"}, user=1, permissions=MANAGE_SERVER)
    await answer(asked, "has started")


async def balances(fake):
    chance = random.Random(1)
    rows = (f'{chance.randrange(10**17, 10**18)},"{n * 7:,}"\n' for n in range(100_000))
    began, file = time.monotonic(), "".join(rows).encode()
    asked = await fake.slash("blackjack-admin import", {"file": file}, **IN_LARGE)
    await answer(asked, "Members: **100,000**")
    print(f"The preview took {time.monotonic() - began:.1f} s")
    button = buttons_of(asked.message)["Import"]
    await answer(await fake.click(asked.message, button, permissions=MANAGE_SERVER), "Imported")


async def erasure(fake):
    question = (await fake.slash("blackjack account forget", **IN_LARGE)).message
    await answer(await fake.click(question, buttons_of(question)["Erase here"]), "is erased")


async def export(fake):
    await answer(await fake.slash("blackjack-admin export", **IN_LARGE), "newest first")


async def reader(fake):
    """As a backup does, while the first tidy tries to empty the log."""
    with closing(open_reader(fake.folder / "blackjack.db")) as db:
        db.executescript("BEGIN; SELECT count(*) FROM servers")
        await asyncio.sleep(5)


JOBS = {
    job.__name__: job for job in (nothing, purge, weeks, season, balances, erasure, export, reader)
}
PREPARATIONS = {
    purge: "UPDATE servers SET removed_at = 1",
    weeks: "UPDATE scores SET week = 1 WHERE week > 0",
}


def prepare(path, job):
    with closing(open_writer(path)) as db:
        db.executescript(PREPARATIONS.get(job, ""))
    with path.open("r+b") as file:  # Or the bot's first sync would pay for the whole copy.
        os.fsync(file.fileno())


async def play(fake, user, waits):
    """At a table of their own in the small server."""
    who = {"user": 10**7 + user, "channel": CHANNEL_ID + 2 * user}
    await asyncio.sleep(0.06 * user)
    table = None
    while True:
        if table:  # The player's own pause is not the bot's.
            await lift_finger(fake, table, who["user"])
        began = time.monotonic()
        if table:
            await tap(fake, table, next_label(table), **who)
        else:
            table = (await fake.slash("blackjack play", {"bet": "5"}, **who)).message
        waits.append(time.monotonic() - began)
        await asyncio.sleep(0.6)


async def watch_the_disk(folder, syncs):
    """No click can be quicker than the disk, and a virtual one sometimes stops answering."""

    def sync_a_page():
        began = time.monotonic()
        os.pwrite(file.fileno(), os.urandom(4096), 0)
        os.fsync(file)
        return time.monotonic() - began

    with (folder / "page").open("wb") as file:
        while True:
            syncs.append(await asyncio.to_thread(sync_a_page))
            await asyncio.sleep(0.02)


async def measure(job, built):
    async with loopback(channels=2 * BYSTANDERS, guilds=1 if job is purge else 2) as fake:
        fake.ack_deadline = 600  # So that a long stall is measured rather than missed.
        fake.fail("POST", "*/emojis", 403, times=1000)
        path = Path(shutil.copy(built, fake.folder / "blackjack.db"))
        prepare(path, job)
        process = await start(fake)
        await make_players_rich(fake)
        gc.disable()  # The stand-in keeps every request, and its own pauses are not the bot's.
        waits, memory, log, syncs = [], [], [], []
        disk = asyncio.create_task(watch_the_disk(fake.folder, syncs))
        players = [asyncio.create_task(play(fake, user, waits)) for user in range(BYSTANDERS)]
        began, running = time.monotonic(), asyncio.create_task(job(fake))
        while not running.done():
            memory.append(process.memory_info().rss / 2**20)
            log.append(path.with_suffix(".db-wal").stat().st_size / 2**20)
            await asyncio.sleep(0.02)
        running.result()
        took = time.monotonic() - began
        await asyncio.sleep(1)
        gc.enable()
        disk.cancel()
        stalled = sum(not player.cancel() for player in players)
        print(
            f"{job.__name__}: {took:.0f} s; {len(waits):,} clicks shown in"
            f" {statistics.median(waits) * 1000:.0f} ms at the median and {max(waits) * 1000:.0f}"
            f" ms at worst, when the disk's slowest sync of one page took {max(syncs) * 1000:.0f}"
            f" ms; {stalled} players gave up; memory from {memory[0]:.0f} to at most"
            f" {max(memory):.0f} MB; a log of at most {max(log):.0f} MB",
            flush=True,
        )
        process.kill()
        stored_tables(fake.folder)  # Audits the ledger.


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("jobs", nargs="*", default=list(JOBS))
    parser.add_argument("--keep", type=Path, help="where to build the database, or to find it")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        built = args.keep or Path(folder) / "built.db"
        if not built.exists():
            long_history.build(built, LARGE, 1_000_000, 100_000, time.time(), one_in=10)
        for name in args.jobs:
            asyncio.run(measure(JOBS[name], built))


if __name__ == "__main__":
    main()
