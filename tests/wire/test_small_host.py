"""A plain checkout, started as a hosting panel starts it, and its health check."""

import asyncio
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from bot.store.locking import is_in_use
from tests.released.casino import settled_answer
from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import until
from tests.wire.stops import started

PROJECT = Path(__file__).parents[2]


async def test_a_checkout_runs_as_a_file_and_status_follows_it(tmp_path):
    for name in ("bot", "cogs"):
        shutil.copytree(PROJECT / name, tmp_path / name)
    program, pulse = str(tmp_path / "bot/__main__.py"), tmp_path / "blackjack.db.connected"

    async def status():
        pipe = asyncio.subprocess.PIPE
        check = await asyncio.create_subprocess_exec(
            sys.executable, program, "status", cwd=tmp_path, stdout=pipe
        )
        said, _ = await check.communicate()
        return check.returncode, said.decode().splitlines(keepends=True)[0]

    assert await status() == (1, f"No bot is running on {tmp_path / 'blackjack.db'}.\n")
    async with FakeDiscord() as fake:
        bot = await fake.spawn(program, cwd=tmp_path)
        # So its worker runs too.
        assert "House edge" in await settled_answer(fake, "blackjack rules", {}, {})
        await until(pulse.exists)
        assert await status() == (0, "The bot is running and connected.\n")

        bot.send_signal(signal.SIGSTOP)
        os.utime(pulse, (time.time() - 60,) * 2)
        assert "no sign of life" in (await status())[1]
        pulse.unlink()
        assert await status() == (1, "The bot is running, but is not connected to Discord.\n")
        pulse.touch()
        bot.kill()
        await bot.wait()
        assert (await status())[0] == 1

        logging_in = fake.hang("GET", "/users/@me")
        async with started(fake, tmp_path):
            await until(lambda: is_in_use(tmp_path / "blackjack.db"))
            assert await status() == (1, "The bot is running, but is not connected to Discord.\n")
        logging_in.set()
