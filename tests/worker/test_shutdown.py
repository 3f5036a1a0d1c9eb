"""The real process, over the loopback Discord."""

import asyncio
import re
import subprocess

import psutil

from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import until


async def test_sigterm_stops_it_cleanly_with_a_worker_frozen_in_mid_chart(tmp_path):
    async with FakeDiscord() as fake:
        bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.PIPE)
        await fake.slash("blackjack strategy")
        process = psutil.Process(bot.pid)
        await until(process.children)
        (worker,) = process.children()
        await until(lambda: any("numpy" in part.path for part in worker.memory_maps()))
        worker.suspend()
        bot.terminate()
        log = (await asyncio.wait_for(bot.communicate(), 20))[1].decode()
    assert bot.returncode == 0
    assert not worker.is_running()
    assert not re.search("ERROR|WARNING|Traceback", log), log
    assert "Try again" in str([request.body for request in fake.requests])
