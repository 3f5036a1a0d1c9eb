"""A file of balances that is too large to be downloaded in one piece."""

import psutil

from bot.features.imports.downloads import PIECE_BYTES
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import text_of
from tests.wire.player import until
from tests.wire.servers import MANAGE_SERVER


async def test_it_is_read_by_a_process_that_ends_and_a_killed_bot_leaves_no_copy(tmp_path):
    rows = "".join(f"user {10**17 + n},{'x' * 1000},2\n" for n in range(600)).encode()
    assert len(rows) > 2 * PIECE_BYTES
    folder = tmp_path / "blackjack.db.imports"
    async with FakeDiscord() as fake:
        bot = await fake.spawn("-m", "bot", cwd=tmp_path)
        file = {"file": rows}
        asked = await fake.slash("blackjack-admin import", file, permissions=MANAGE_SERVER)
        await until(lambda: text_of(asked.message))
        assert "Members: **600**\nTotal: **1,200 chips**" in text_of(asked.message)
        assert psutil.Process(bot.pid).children() == []
        bot.kill()
        await bot.wait()
        assert folder.exists()
        await fake.spawn("-m", "bot", cwd=tmp_path)
        assert not folder.exists()
