"""A purge in the real process."""

import subprocess
import time
from contextlib import closing

from bot.store import audit
from bot.store.schema import open_writer, snapshot_of
from tests.benchmarks import long_history
from tests.wire.fake_discord import FakeDiscord
from tests.wire.player import until

GONE = 7


async def test_a_kill_in_mid_purge_leaves_a_clean_audit_and_the_next_start_finishes(tmp_path):
    def count(rows):
        with snapshot_of(path) as db:
            return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    path = tmp_path / "blackjack.db"
    long_history.build(path, GONE, 6000, 500, time.time())
    with closing(open_writer(path)) as db:
        db.execute("UPDATE servers SET removed_at = ?", (int(time.time()) - 31 * 86_400,))
    transfers = count("transfers")
    async with FakeDiscord() as fake:
        bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)
        await fake.slash("blackjack help")
        await until(lambda: count("transfers") < transfers, 60)
        bot.kill()
        await bot.wait()
        assert count("transfers") > 0
        with snapshot_of(path) as db:
            assert list(audit.problems(db)) == []
        await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)
        await until(lambda: not count("servers"), 60)
    assert count("transfers") == count("chores") == 0
