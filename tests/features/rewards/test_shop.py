"""The shop: its items, and the roles that admins sell in it."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.features.rewards import shop as jobs
from bot.features.rewards.store import RoleOrder
from bot.pictures.felt import draw
from bot.store import community
from tests.support.admins import REFUSED, allow, holders, reset, show_to_everyone
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import erase, traces
from tests.support.rewards import buy, choices, choose, daily, preview, profile, shop, tap

TO_PLAY = "10S 9H 10D 8C"


@pytest.fixture
async def alice(casino):
    """She has 1,200."""
    await daily(casino, casino.alice)
    return casino.alice


@pytest.fixture
async def vip(casino):
    """A role that is on sale for 300."""
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    role = casino.guild.create_role("VIP")
    assert "is in the shop for **300 chips**" in await sell(casino, role, 300)
    return role


async def sell(casino, role, price):
    return said(await casino.admin("roles sell", role=role, price=str(price)))


async def test_the_shop_shows_a_preview_asks_first_and_charges_once(casino, alice):
    front = await shop(casino, alice)
    assert front.attachments
    assert choices(front)["Ruby"][1]["description"] == "500 chips"
    first, second = [await preview(casino, alice, "Ruby") for _ in range(2)]
    assert first.attachments
    assert "Buy it for **500 chips**? You have 1,200." in text_of(first)
    assert await casino.chips(alice) == (1200, 0)
    await tap(casino, alice, first, "Buy")
    assert "Ruby is yours" in text_of(first)
    await casino.restart()
    assert "already own" in said(await tap(casino, alice, second, "Buy"))
    assert await casino.chips(alice) == (700, 0)
    assert "purchase" in said(await casino.admin("ledger", member=alice))
    assert choices(await shop(casino, alice))["Ruby"][1]["description"] == "Owned"


async def test_nothing_is_charged_beyond_the_free_chips_or_the_price_on_show(casino, alice, stack):
    too_dear = await preview(casino, alice, "Ocean")
    assert "You need 300 more" in text_of(too_dear)
    assert "Buy" not in buttons_of(too_dear)
    page = await preview(casino, alice, "Sapphire")
    stack(TO_PLAY)
    await casino.solo(alice, 500)
    assert "costs 1,000 chips, and you have 700" in said(await tap(casino, alice, page, "Buy"))
    await casino.economy(daily_chips=10)
    assert "price is now 620 chips" in said(await tap(casino, alice, page, "Buy"))
    await casino.economy(daily_chips=200, shop="no")
    assert "switched off" in said(await tap(casino, alice, page, "Buy"))
    assert "Shop" not in buttons_of(await profile(casino, alice))
    assert await casino.chips(alice) == (700, 500)


@pytest.mark.card_art
async def test_a_card_back_is_on_the_hole_card_at_their_own_table_only(casino, alice, stack):
    await buy(casino, alice, "Ruby")
    stack(TO_PLAY, TO_PLAY)
    await casino.deal(alice)
    assert re.findall(r"<:(face\w+):", casino.text()) == ["face_down_card"]
    await casino.click(alice, "Stand")
    own = await casino.solo(alice, 10)
    assert re.findall(r"<:(face\w+):", text_of(own)) == ["face_down_card_ruby"]


async def test_a_felt_is_on_their_own_table_and_their_shared_rounds(
    casino, alice, stack, monkeypatch
):
    await buy(casino, alice, "Sapphire")
    felts, really_draw = [], draw.draw
    monkeypatch.setattr(draw, "draw", lambda scene: felts.append(scene.felt) or really_draw(scene))
    stack(TO_PLAY, TO_PLAY, TO_PLAY)
    table = await casino.solo(alice, 10)
    await tap(casino, alice, table, "Stand")
    await tap(casino, alice, table, "Share")
    await casino.set(look="felt")
    with casino.patience(12):
        await tap(casino, alice, await casino.solo(alice, 10), "Stand")
        assert felts == ["sapphire"] * 3
        await casino.deal(alice)
    assert felts[-1] == ""


async def test_purchases_outlast_a_season_and_a_closed_shop_but_not_erasure(casino, alice, stack):
    await buy(casino, alice, "Lucky Charm")
    await reset(casino, "season")
    await casino.economy(shop="no")
    stack("AS 9H KD 7C")
    assert "**Alice** *Lucky Charm*" in text_of(await casino.solo(alice, 10))
    wardrobe = await profile(casino, alice)
    await tap(casino, alice, wardrobe, "My items")
    await erase(casino, alice)
    assert traces(casino, alice) == set()
    await daily(casino, alice)
    assert "don't own" in said(await choose(casino, alice, wardrobe, "Lucky Charm"))


async def test_a_role_is_paid_for_once_and_is_free_to_get_back(casino, alice, vip):
    first, second = [await preview(casino, alice, "VIP") for _ in range(2)]
    await tap(casino, alice, first, "Buy")
    assert f"{vip.mention} is yours" in text_of(first)
    assert holders(casino, vip) == {alice.id}
    assert "already have" in said(await tap(casino, alice, second, "Buy"))
    casino.env.backend.remove_member_role(casino.guild.id, alice.id, vip.id)
    await tap(casino, alice, await preview(casino, alice, "VIP"), "Get it back")
    assert holders(casino, vip) == {alice.id}
    assert await casino.chips(alice) == (900, 0)
    assert f"{vip.mention}: 300" in said(await casino.admin("log"))


async def test_a_role_that_discord_refuses_is_not_charged_for(casino, alice, vip):
    page = await preview(casino, alice, "VIP")
    casino.env.inject_error("PUT", "*/roles/*", status=403)
    assert "haven't been charged" in said(await tap(casino, alice, page, "Buy"))
    assert (await casino.chips(alice), holders(casino, vip)) == ((1200, 0), set())
    await tap(casino, alice, page, "Buy")
    assert (await casino.chips(alice), holders(casino, vip)) == ((900, 0), {alice.id})


async def test_a_role_is_given_later_if_discord_fails_for_a_moment(casino, alice, vip):
    page = await preview(casino, alice, "VIP")
    casino.env.inject_error("PUT", "*/roles/*", status=503)
    assert "keep trying" in said(await casino.tap(alice, page, "Buy"))
    await casino.wait(10)
    assert (await casino.chips(alice), holders(casino, vip)) == ((900, 0), {alice.id})


async def test_no_retry_is_promised_for_a_role_that_is_only_being_got_back(casino, alice, vip):
    await buy(casino, alice, "VIP")
    casino.env.backend.remove_member_role(casino.guild.id, alice.id, vip.id)
    page = await preview(casino, alice, "VIP")
    casino.env.inject_error("PUT", "*/roles/*", status=503)
    assert "that role right now" in said(await tap(casino, alice, page, "Get it back"))
    await tap(casino, alice, page, "Get it back")
    assert (await casino.chips(alice), holders(casino, vip)) == ((900, 0), {alice.id})


@pytest.mark.parametrize(
    ("meanwhile", "chips"), [("nothing", 900), ("deleted", 1200), ("deleted and reset", 1000)]
)
async def test_a_restart_finishes_a_purchase_that_a_kill_cut_short(
    casino, alice, vip, meanwhile, chips
):
    order = RoleOrder(casino.guild.id, alice.id, vip.id)
    await casino.bot.engine.write(jobs.order_role, order, 300_00)
    if "deleted" in meanwhile:
        casino.env.backend.delete_role(casino.guild.id, vip.id)
    if "reset" in meanwhile:
        await reset(casino, "member", member=alice)
    for _ in range(2):
        await casino.restart()
        assert await casino.chips(alice) == (chips, 0)
    assert holders(casino, vip) == ({alice.id} if meanwhile == "nothing" else set())


@pytest.mark.parametrize("power", ["in the server", "in a channel", "as the bot's manager"])
async def test_a_role_with_powers_is_refused_when_listed_and_when_bought(casino, alice, vip, power):
    page = await preview(casino, alice, "VIP")
    if power == "in the server":
        await allow(casino, vip, kick_members=True)
    elif power == "in a channel":
        allowed = discord.Permissions(manage_messages=True).value
        overwrite = Overwrite(vip.id, OverwriteType.ROLE, allowed, 0)
        casino.env.backend.set_overwrite(casino.channel.id, overwrite)
        await casino.env.settle()
    else:
        await casino.bot.engine.write(
            lambda tx: community.change(tx.db, casino.guild.id, manager_role_id=vip.id)
        )
    assert "haven't been charged" in said(await tap(casino, alice, page, "Buy"))
    assert (await casino.chips(alice), holders(casino, vip)) == ((1200, 0), set())
    assert "VIP" not in choices(await shop(casino, alice))
    assert "Make a role just for the shop" in await sell(casino, vip, 5)
    assert "isn't for sale now" in await sell(casino, vip, "off")


async def test_only_an_admin_who_could_give_a_role_may_sell_it(casino):
    role = casino.guild.create_role("VIP")
    assert "You need **Manage Roles**" in await sell(casino, role, 300)
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    assert "Discord decides" in await sell(casino, casino.guild.default_role, 300)
    for price in ("half", "-5", "2.5", "cheap"):
        assert "✅" not in await sell(casino, role, price)
    show_to_everyone(casino)
    attempt = casino.bob.slash(casino.channel, "blackjack-admin roles sell", role=role, price="1")
    assert REFUSED in said(await attempt)
    assert casino.dump()["role_prices"] == []


async def test_a_role_that_cannot_be_checked_everywhere_is_asked_about(casino, vip):
    await casino.deny("view_channel", channel=casino.guild.create_text_channel("staff"))
    question = private_message(await casino.admin("roles sell", role=vip, price="2k"))
    assert "I can't see 1 channel" in text_of(question)
    assert casino.dump()["role_prices"] == [(casino.guild.id, vip.id, 300_00)]
    await casino.tap(casino.ada, question, "Sell this role")
    assert casino.dump()["role_prices"] == [(casino.guild.id, vip.id, 2000_00)]


async def test_a_deleted_role_makes_room_in_a_full_shop(casino, vip, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_ROLES", 1)
    other = casino.guild.create_role("Gold")
    assert "shop is full" in await sell(casino, other, 5)
    casino.env.backend.delete_role(casino.guild.id, vip.id)
    await casino.env.settle()
    assert "✅" in await sell(casino, other, 5)
