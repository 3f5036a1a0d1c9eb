"""The log channel, and the winners of seasons and weeks."""

import discord
import pytest

from bot.store import scores
from tests.support.admins import reset, switch_off
from tests.support.casino import buttons_of, components_of, private_message, said, text_of
from tests.support.members import board, erase

BLACKJACK, LOSING = "AS 9H KD 7C", "10S 10H 10D AC"


@pytest.fixture
def mods(casino):
    return casino.guild.create_text_channel("mods")


def posted(casino, channel=None):
    return "\n".join(map(text_of, casino.public(channel)))


async def test_each_action_is_posted_as_it_happens_and_pings_nobody(casino, mods):
    await casino.set(decks=2)
    await casino.admin("posts log", channel=mods)
    await casino.admin("grant", member=casino.alice, amount="500", reason="@everyone *won*")
    await casino.economy(daily_chips="off")
    first, grant, economy = map(text_of, casino.public(mods))
    assert first.startswith(f"**Ada** changed the log channel\nnone → {mods.mention}")
    assert grant.startswith(
        f"**Ada** added to the balance of <@{casino.alice.id}>\n500 chips · balance 1,000 → 1,500"
    )
    assert grant.endswith("\\@everyone \\*won\\*")
    assert "Daily amount: 200 → off" in economy
    sent = casino.requests("POST", f"/channels/{mods.id}/")
    assert {str(each.json["allowed_mentions"]) for each in sent} == {"{'parse': []}"}

    await casino.restart()
    await casino.tap(casino.ada, private_message(await casino.admin("posts log")), "Switch off")
    await casino.set(decks=3)
    assert len(casino.public(mods)) == 4
    assert f"{mods.mention} → none" in text_of(casino.public(mods)[-1])


async def test_a_lost_channel_loses_no_record(casino, mods):
    await casino.admin("posts log", channel=mods)
    casino.env.backend.delete_channel(mods.id)
    for amount in range(1, 26):
        await casino.admin("grant", member=casino.alice, amount=str(amount), reason="*" * 200)
    await casino.restart()
    assert "couldn't post some actions" in said(await casino.admin("log"))
    panel = private_message(await casino.admin("rules"))
    await casino.tap(casino.ada, panel, "Server")
    assert "couldn't post some actions" in text_of(panel)

    staff = casino.guild.create_text_channel("staff")
    await casino.ada.select(panel, [staff], custom_id="panel-use:log:0")
    assert "couldn't post some actions" not in text_of(panel)
    assert posted(casino, staff).count("added to the balance") == 25
    assert len(components_of(panel)) <= 40


async def test_what_could_not_be_posted_follows_once_it_can(casino, mods):
    await casino.admin("posts log", channel=mods)
    await casino.deny("send_messages", channel=mods)
    await casino.set(decks=2)
    assert "Send Messages" in said(await casino.admin("posts winners", channel=mods))
    assert "Decks" not in posted(casino, mods)
    await casino.deny(channel=mods)
    assert posted(casino, mods).count("Decks: 6 → 2") == 1

    casino.env.inject_error("POST", f"/channels/{mods.id}/messages", status=503)
    await casino.set(decks=3)
    await casino.wait(65)
    assert posted(casino, mods).count("Decks: 2 → 3") == 1


async def test_a_post_that_may_have_landed_is_sent_again_as_it_was(casino, mods):
    await casino.admin("posts log", channel=mods)
    casino.env.inject_error("POST", f"/channels/{mods.id}/messages", status=503)
    await casino.set(decks=2, seats=3)
    _, failed, again, _ = (each.json for each in casino.requests("POST", f"/channels/{mods.id}/"))
    assert failed == again
    assert failed["enforce_nonce"]


async def test_a_season_is_announced_and_kept(casino, stack):
    stack(BLACKJACK, BLACKJACK, LOSING, BLACKJACK)
    for who, bet in ((casino.alice, 100), (casino.bob, 200), (casino.carol, 50)):
        await casino.solo(who, bet)
    await casino.admin("grant", member=casino.ada, amount="1m", reason="never played")
    assert "No season has ended" in said(await casino.slash(casino.bob, "leaderboard", season=1))
    assert f"announced in {casino.channel.mention}" in await reset(casino, "season")
    (news,) = map(text_of, casino.public())
    assert "Winners of season 1" in news
    assert "🎉 Bob is the champion!\n**Richest players**\n" in news
    assert "players**\n🥇 Bob · **1,300**\n🥈 Alice · **1,150**\n🥉 Carol · **950**" in news
    assert "**Biggest winnings**\n🥇 Bob · **+300**\n🥈 Alice · **+150**\n-#" in news

    assert "no winners" in await reset(casino, "season")
    await casino.solo(casino.carol, 10)
    await reset(casino, "season")
    await casino.restart()
    assert "last to end was season 3" in said(
        await casino.slash(casino.bob, "leaderboard", season=2)
    )
    assert "🥇 Bob · **+300**" in await board(casino, season=1, by="winnings")
    message = (await casino.slash(casino.bob, "leaderboard")).response
    await casino.tap(casino.bob, message, "Past seasons")
    assert "season 3" in text_of(message)
    assert "season 1" in said(await casino.tap(casino.alice, message, "Earlier"))
    await casino.tap(casino.bob, message, "This season")
    assert "Past seasons" in buttons_of(message)


async def test_a_season_that_cannot_be_announced_is_still_kept(casino, stack):
    stack(BLACKJACK)
    await casino.solo(casino.alice, 100)
    await casino.deny("send_messages")
    assert "`/blackjack leaderboard season:1`" in await reset(casino, "season")
    await casino.deny()
    assert "🥇 Alice" in posted(casino)


async def test_the_weeks_winners_are_posted_once_if_that_is_switched_on(casino, stack, mods):
    stack(*["10S 9H 10D 8C"] * 20, BLACKJACK, BLACKJACK)
    for _ in range(scores.DECISIONS_TO_RANK):
        await casino.tap(casino.alice, await casino.solo(casino.alice, 5), "Stand")
    await casino.solo(casino.bob, 100)
    await casino.admin("posts winners", channel=mods)
    assert casino.public(mods) == []
    await casino.wait_days(7)
    await casino.restart()
    await casino.wait_days(7)
    (news,) = map(text_of, casino.public(mods))
    assert "Winners of the week" in news
    assert "**Biggest winnings**\n🥇 Bob · **+150**\n🥈 Alice · **+100**" in news
    assert "🎉 Bob wins the week!" in news
    assert "**Best accuracy**\n🥇 Alice · **100.0%**" in news

    await switch_off(casino, "posts winners")
    await casino.solo(casino.bob, 100)
    await casino.wait_days(7)
    assert len(casino.public(mods)) == 1


async def test_erasure_reaches_the_places_and_their_posts(casino, stack, mods):
    stack(BLACKJACK, BLACKJACK)
    await casino.admin("posts winners", channel=mods)
    await casino.solo(casino.alice, 200)
    await casino.solo(casino.bob, 100)
    await casino.wait_days(7)
    await reset(casino, "season")
    assert posted(casino, mods).count("🥇 Alice") == 3
    await erase(casino, casino.alice)
    assert posted(casino, mods).count("🥇 A former player") == 3
    assert str(casino.alice.id) not in str(casino.dump())

    await casino.slash(casino.alice, "daily")
    await casino.admin("board hide", member=casino.bob)
    everything = posted(casino, mods) + await board(casino, season=1)
    assert "Alice" not in everything
    assert "Bob" not in everything


async def test_no_menu_of_the_panel_is_near_discords_limit(casino):
    panel = private_message(await casino.admin("rules"))
    for page in ("Table", "Economy", "Server", "Game"):
        await casino.tap(casino.ada, panel, page)
        menus = (c for c in components_of(panel) if c["type"] == discord.ComponentType.select.value)
        assert all(len(menu["options"]) <= 18 for menu in menus)
