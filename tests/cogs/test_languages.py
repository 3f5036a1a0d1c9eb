"""Who is spoken to in which language."""

import discord

from bot.ui.words.language import _, language_of, pgettext, speaking
from tests.support.casino import buttons_of, said, text_of


def label(locale, context, message):
    with speaking(language_of(locale)):
        return pgettext(context, message) if context else _(message)


async def test_an_admin_fixes_one_language_and_it_outlasts_a_restart(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.admin("language", name="de")
    await casino.restart()
    await casino.admin("grant", member=casino.alice, amount="1.100", reason="Test")
    assert "**2.100 Chips**" in said(await casino.slash(casino.alice, "balance"))
    await casino.play(casino.alice, "Hälfte")
    await casino.wait(16)  # Painted by the clock, in answer to nobody.
    assert "1.050" in casino.text()
    assert label("de", "move", "Stand") in buttons_of(casino.table())
    await casino.admin("language", name="auto")
    await casino.click(casino.alice, "Stand")  # The open table has switched at once.
    assert "balance 3,150" in casino.text()
    assert "Deutsch" in said(await casino.admin("log"))


async def test_public_messages_follow_the_server_and_private_ones_their_reader(casino, stack):
    stack("10S 9H 10D 8C", "10S 9H 10D 8C")
    alice, hit = casino.alice, label("fr", "move", "Hit")
    await casino.economy(gift_account_days=0)
    await casino.bot.get_guild(casino.guild.id).edit(preferred_locale=discord.Locale.french)
    await casino.env.settle()
    await casino.play(alice, 100)
    await casino.click(alice, label("fr", "button", "Deal"))
    assert hit in buttons_of(casino.table())
    assert "Best move" in said(await casino.click(alice, label("fr", "button", "Hint")))
    solo = await casino.solo(casino.bob, 100)
    await casino.tap(casino.bob, solo, "Stand")
    await casino.tap(casino.bob, solo, "Share")
    assert label("fr", None, "Play with `/bj`") in text_of(casino.public()[-1])
    assert "**1 100**" in text_of((await casino.slash(alice, "leaderboard")).response)
    await casino.slash(casino.bob, "give", member=casino.carol, amount="5")
    assert "gave" not in casino.public()[-1].content
