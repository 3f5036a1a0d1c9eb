"""Claims and purchases in the real process, through double taps and kills."""

import random
import sqlite3
from collections import Counter
from contextlib import closing

from bot.features.rewards import routes, store
from bot.features.rewards.progress import Progress
from bot.store import audit
from bot.store.schema import snapshot_of
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import text_of
from tests.wire.player import until
from tests.wire.servers import MANAGE_SERVER

MEMBERS, KILLS = range(1, 13), 3
BUTTONS = (routes.CLAIM(), routes.DAILY(), routes.BUY_ITEM("ruby", 500_00))
ONCE_EACH = {("quest", 100_00), ("daily", 200_00), ("purchase", 500_00)}


def payments(path):
    """How often each member has had each reward or charge, after checking the ledger."""
    with snapshot_of(path) as db:
        assert list(audit.problems(db)) == []
        return Counter(
            db.execute(
                "SELECT owner, reason, amount FROM transfers"
                " JOIN accounts w ON w.id = iif(reason = 'purchase', source, target)"
                " WHERE reason IN ('quest', 'daily', 'purchase')"
            )
        )


def finish_a_quest_for_everyone(path):
    with closing(sqlite3.connect(path)) as db, db:
        for server_id, member in db.execute("SELECT server_id, user_id FROM members").fetchall():
            store.save(db, server_id, member, Progress(unclaimed=100_00))


async def test_each_reward_and_purchase_happens_exactly_once(tmp_path):
    path, chance = tmp_path / "blackjack.db", random.Random(0)
    async with FakeDiscord() as fake:

        async def double_tap(member, custom_id):
            """Both taps leave the phone before the message can change."""
            data = {"custom_id": custom_id, "component_type": 2}
            for _ in range(2):
                await fake.interact(3, data, message=pages[member], user=member, wait=False)

        bot, pages = await fake.spawn("-m", "bot", cwd=tmp_path), {}
        for member in MEMBERS:
            page = await fake.slash("blackjack profile", user=member)
            grant = {"member": member, "amount": "1", "reason": "to open an account"}
            granted = await fake.slash(
                "blackjack-admin grant", grant, user=99, permissions=MANAGE_SERVER
            )
            await until(lambda both=(page, granted): all(text_of(each.message) for each in both))
            pages[member] = page.message
        bot.kill()
        await bot.wait()
        finish_a_quest_for_everyone(path)

        taps = [(member, custom_id) for member in MEMBERS for custom_id in BUTTONS]
        expected = Counter((member, *each) for member in MEMBERS for each in ONCE_EACH)
        for life in range(1, KILLS + 1):
            bot, before = await fake.spawn("-m", "bot", cwd=tmp_path), payments(path)
            # Each life repeats the earlier taps, and is killed as soon as a new one is paid.
            so_far = [each for each in taps if each[0] <= life * len(MEMBERS) // (KILLS + 1)]
            for each in chance.sample(so_far, len(so_far)):
                await double_tap(*each)
            await until(lambda before=before: payments(path) != before)
            bot.kill()
            await bot.wait()
            assert payments(path) < expected

        bot = await fake.spawn("-m", "bot", cwd=tmp_path)
        for each in taps:
            await double_tap(*each)
        await until(lambda: payments(path) >= expected)
        bot.terminate()
        await bot.wait()

    assert payments(path) == expected
    with snapshot_of(path) as db:
        assert db.execute("SELECT count(*) FROM bought_items").fetchone() == (len(MEMBERS),)
        assert db.execute("SELECT sum(unclaimed) FROM progress").fetchone() == (0,)
