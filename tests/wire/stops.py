"""Stops the real process at random moments of its start and of a reconnection.

python -m tests.wire.stops [TIMES]
"""

import asyncio
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.store.pins import RELEASED
from tests.wire.fake_discord import FakeDiscord, next_seed
from tests.wire.gateway import HELLO, Connection
from tests.wire.player import until

LOOPBACK = Path(__file__).with_name("loopback.py")


@asynccontextmanager
async def started(fake, folder, *argv):
    """The bot's process, from its first moment."""
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, LOOPBACK, str(fake.port), *(argv or ("-m", "bot"))),
        env={
            **os.environ,
            "DISCORD_TOKEN": "fake.loopback.token",
            "LOOPBACK_SEED": next_seed(),
            # On a full disk, Python 3.11 may leave a cut-off .pyc behind.
            "PYTHONDONTWRITEBYTECODE": "1",
        },
        cwd=folder,
        stderr=subprocess.PIPE,
    )
    try:
        yield bot
    finally:
        if bot.returncode is None:
            bot.kill()
            await bot.wait()


async def log_until(bot, words):
    async with asyncio.timeout(30):
        return (await bot.stderr.readuntil(words.encode())).decode()


async def stop(bot, number=signal.SIGTERM, patience=20):
    """Its exit status, and the rest of its log."""
    bot.send_signal(number)
    _, log = await asyncio.wait_for(bot.communicate(), patience)
    return bot.returncode, log.decode()


def before_hello(wait):
    """Make the gateway await `wait()` before it greets a connection."""
    send = Connection.send

    async def slow_send(connection, frame):
        if frame["op"] == HELLO:
            await wait()
        with suppress(ConnectionError):
            await send(connection, frame)

    return patch.object(Connection, "send", slow_send)


async def stop_at_random(chance, folder, moment):
    shutil.copy(RELEASED[3] / "blackjack.db", folder)  # So that it upgrades, and resumes tables.
    async with FakeDiscord(channels=6) as fake, started(fake, folder) as bot:
        if moment == "starting":
            await log_until(bot, "Upgrading")
            await asyncio.sleep(chance.uniform(0, 0.6) ** 2)
        elif moment == "connecting":
            await until(lambda: any("gateway" in request.path for request in fake.requests))
            await asyncio.sleep(chance.uniform(0, 0.03))
        else:
            await fake.gateway.identified.wait()
            await fake.gateway.drop(0, resumable=chance.random() < 0.5)
            await asyncio.sleep(chance.uniform(0, 0.05))
        began = time.monotonic()
        try:
            status, log = await stop(bot, chance.choice([signal.SIGTERM, signal.SIGINT]), 6)
        except TimeoutError:
            return "hung", 6
        noise = [word for word in ("Traceback", "ERROR", "WARNING", "Warning") if word in log]
        if noise:
            print(log)
        return " ".join([f"status {status}", *noise]), time.monotonic() - began


async def main(times):
    chance, outcomes, longest = random.Random(0), Counter(), 0
    for moment in ("starting", "connecting", "reconnecting") * (times // 3):
        with TemporaryDirectory() as folder, before_hello(lambda: asyncio.sleep(0.02)):
            outcome, seconds = await stop_at_random(chance, Path(folder), moment)
        outcomes[moment, outcome] += 1
        longest = max(longest, seconds)
    for (moment, outcome), count in sorted(outcomes.items()):
        print(f"{moment}: {outcome}: {count}")
    print(f"The longest stop took {longest:.2f} s.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 150))
