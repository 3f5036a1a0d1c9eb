"""Readers' own languages, which SimCord cannot give them."""

import re

from bot.ui.words.language import language_of
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import table_in, tables_in, until
from tests.wire.servers import CHANNEL_ID, MANAGE_SERVER, PRIVATE


async def test_each_reader_is_answered_in_their_own_language_until_one_is_fixed(tmp_path):
    async def answer(command, options, user, **who):
        asked = await fake.slash(command, options, user=user, **who)
        await until(lambda: text_of(asked.message))
        return text_of(asked.message)

    async with FakeDiscord() as fake:
        fake.locales = {1: "de", 2: "es-419", 3: "ja"}
        await fake.spawn("-m", "bot", cwd=tmp_path)
        balances = [await answer("blackjack balance", {}, user) for user in (1, 2, 3)]
        for text, amount in zip(
            balances, ("1.000 Chips", "1,000 fichas", "1,000 chips"), strict=True
        ):
            assert f"**{amount}**" in text

        await fake.slash("blackjack play", {"bet": "1.000"}, user=1)
        await until(lambda: tables_in(fake, CHANNEL_ID))
        assert "user1 1,000" in text_of(table_in(fake, CHANNEL_ID))
        assert "Deal" in buttons_of(table_in(fake, CHANNEL_ID))
        assert "That could mean 1 or 1000" in await answer("blackjack play", {"bet": "1.000"}, 3)
        assert language_of("es").catalogue.gettext("Dealer") in await answer(
            "blackjack solo", {"bet": "5"}, 2
        )

        await answer("blackjack-admin language", {"name": "fr"}, 4, permissions=MANAGE_SERVER)
        assert "**1\xa0000 jetons**" in await answer("blackjack balance", {}, 3)


async def test_a_public_own_table_is_in_the_servers_language_and_its_asides_are_not(tmp_path):
    async with FakeDiscord() as fake:
        fake.locales = {1: "de"}
        await fake.spawn("-m", "bot", cwd=tmp_path)
        table = (await fake.slash("bj")).message
        assert "Balance: **1,000 chips**" in text_of(table)
        opened = await fake.click(table, buttons_of(table)["Options"])
        await until(lambda: opened.followups)
        (panel,) = opened.followups
        assert panel["flags"] & PRIVATE
        await until(lambda: re.search(r"0,\d\d\s?%", text_of(panel)), 60)  # With a German comma.
        await fake.interact(
            3, {"custom_id": "options-hands~1", "component_type": 3, "values": ["3"]}, message=panel
        )
        await until(lambda: "3 hands" in text_of(table))
        assert "1,000 chips" in text_of(table)
        await fake.click(panel, "options-done~1")
        await until(lambda: int(panel["id"]) not in fake.messages)
