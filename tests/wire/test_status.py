"""What a host learns when Discord rejects the bot's answers."""

import asyncio
import json
import os
import re
import sys

from bot import __version__
from tests.released.casino import command_line
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import text_of
from tests.wire.player import until


async def status(folder, *options):
    check = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", "status", *options, cwd=folder, stdout=asyncio.subprocess.PIPE
    )
    said, _ = await check.communicate()
    return check.returncode, said.decode()


async def test_status_fails_while_most_commands_do_and_each_is_logged_once(tmp_path):
    pulse, log = tmp_path / "blackjack.db.connected", tmp_path / "log"
    async with FakeDiscord() as fake:
        fake.fail("POST", "/interactions/*", 400, code=50035, times=6)  # An answer, and an apology.
        with log.open("w") as file:
            await fake.spawn("-m", "bot", cwd=tmp_path, stderr=file)
        for user in (1, 2, 3):
            await fake.slash("blackjack solo", {"bet": "100"}, user=user, wait=False)
        await until(lambda: pulse.exists() and pulse.read_text().count("50035") == 3)
        (tmp_path / "blackjack.db.daily-1.backup").touch()
        os.utime(tmp_path / "blackjack.db.daily-1.backup", (1_800_000_000,) * 2)

        code, said = await status(tmp_path)
        assert code == 1
        assert "most commands are failing" in said
        assert "/blackjack solo: 400 (code 50035)" in said
        assert said.endswith("Last daily backup: 2027-01-15 08:00 UTC\n")
        assert log.read_text().count("50035") == log.read_text().count("ERROR") == 3
        assert "Traceback" not in log.read_text()

        for user in (1, 2, 3):
            await fake.slash("blackjack balance", user=user)
        await until(lambda: '"commands":6' in pulse.read_text())
        code, said = await status(tmp_path, "--json")
    report = json.loads(said)
    assert [each["command"] for each in report.pop("recent_failures")] == ["/blackjack solo"] * 3
    assert code == 0
    assert report == {
        "healthy": True,
        "summary": "The bot is running and connected.",
        "version": __version__,
        "running": True,
        "connected": True,
        "recent_commands": 6,
        "last_backup": "2027-01-15T08:00:00Z",
    }


async def test_a_database_that_is_deleted_under_the_bot_is_rescued(tmp_path):
    log = tmp_path / "log"
    async with FakeDiscord() as fake:
        with log.open("w") as file:
            bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=file)
        await fake.slash("blackjack daily")
        for name in ("blackjack.db", "blackjack.db-wal", "blackjack.db-shm"):
            (tmp_path / name).unlink()
        await asyncio.wait_for(bot.wait(), 20)
        (copy,) = re.findall('run `blackjack-bot restore "(.*)"`', log.read_text())
        command_line(tmp_path, "restore", copy)
        await fake.spawn("-m", "bot", cwd=tmp_path, stderr=asyncio.subprocess.DEVNULL)
        assert "1,200" in text_of((await fake.slash("blackjack balance")).message)
