"""Solo tables and a shared one, in the real process."""

import subprocess

from tests.benchmarks import public_tables
from tests.wire import busy_channel, friends
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import lift_finger, next_label, stored_tables, table_in, tap, until
from tests.wire.servers import CHANNEL_ID


async def solo_hand(fake):
    table = (await fake.slash("blackjack solo", {"bet": "5"})).message
    while "Hit" not in buttons_of(table):
        await tap(fake, table, next_label(table))
    await lift_finger(fake, table)
    return table


async def test_solo_play_spends_no_limited_request_and_the_shared_table_follows_the_chat(tmp_path):
    figures = await busy_channel.play(tmp_path, members=10, rounds=2, solo_only_seconds=5)
    assert figures.solo_waits
    assert figures.limited_by_solo == 0
    assert figures.moves >= 2


async def test_public_own_tables_spend_no_limited_request_and_do_not_pile_up():
    figures = await public_tables.measure(members=10, seconds=8)
    assert figures.taps
    assert len(figures.commands) > 10
    assert (figures.limited, figures.tables_left) == (0, 10)


async def test_a_solo_hand_outlasts_a_kill_a_failed_response_and_a_closed_channel(tmp_path):
    async with FakeDiscord() as fake:
        fake.fail("POST", "*/emojis", 403, times=1000)  # So that cards stay text.
        bot = await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)
        table = await solo_hand(fake)
        bot.kill()
        await bot.wait()
        await fake.spawn("-m", "bot", cwd=tmp_path, stderr=subprocess.DEVNULL)
        fake.forbidden.add(CHANNEL_ID)
        assert text_of((await fake.slash("blackjack solo")).message) == text_of(table)
        fake.fail("POST", "*/callback", 429, times=5, retry_after=0.01)  # discord.py's every try.
        await tap(fake, table, "Stand")
        await until(lambda: "balance" in text_of(table))
    stored_tables(tmp_path)


async def test_a_table_that_chat_buries_in_a_private_thread_leaves_a_moved_notice(tmp_path):
    async with FakeDiscord(channels=2) as fake:
        thread = fake.channels[1]
        fake.threads[thread] = CHANNEL_ID
        fake.private.add(thread)
        await friends.start(fake, tmp_path, "in-order")
        old = (await fake.slash("blackjack play", {"bet": "5"}, channel=thread)).message
        fake.chat(thread)
        await fake.click(old, buttons_of(old)["Deal"])
        await until(lambda: "moved down" in text_of(old))
        assert table_in(fake, thread)["id"] in text_of(old)
        assert "**Dealer**" in text_of(table_in(fake, thread))
