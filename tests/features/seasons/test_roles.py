"""A role that it takes to play, and a role for the champion."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.admins import REFUSED, allow, holders, pick, reset, show_to_everyone, switch_off
from tests.support.casino import Casino, buttons_of, control, private_message, said, text_of
from tests.support.members import erase

BLACKJACK = "AS 9H KD 7C"


@pytest.fixture
async def crown(casino):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    return casino.guild.create_role("Champion")


async def win_a_season(casino, who):
    await casino.solo(who, 100)
    return await reset(casino, "season")


async def test_a_channels_tables_can_be_kept_to_a_role(casino, stack):
    stack("10S 9H 10D 8C")
    role, elsewhere = casino.guild.create_role("VIP"), casino.guild.create_text_channel("lobby")
    vera = casino.member("Vera", roles=[role])
    hand = await casino.solo(casino.alice, 100)
    await casino.admin("roles require", role=role)
    await casino.tap(casino.alice, hand, "Stand")
    assert await casino.chips(casino.alice) == (1100, 0)

    await casino.play(vera, 10)
    for attempt in (
        casino.tap(casino.alice, hand, "Bet again"),
        casino.click(casino.bob, "Bet 10"),
        casino.bet_by_form(casino.carol, 10),
        casino.play(casino.ada, 10),
        casino.play(casino.bob, 10, casino.thread()),
        casino.slash(casino.bob, "solo", bet="10"),
        casino.slash(casino.bob, "home start"),
    ):
        assert f"need the {role.mention} role" in said(await attempt)
    await casino.play(casino.bob, 10, elsewhere)
    assert await casino.chips(vera) == await casino.chips(casino.bob) == (990, 10)

    await switch_off(casino, "roles require")
    await casino.play(casino.carol, 10)
    assert await casino.chips(casino.carol) == (990, 10)
    assert f"{casino.channel.mention}: {role.mention} → none" in said(await casino.admin("log"))


async def test_the_panel_sets_a_channels_role(casino):
    role = casino.guild.create_role("VIP")
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    await casino.tap(casino.ada, panel, "Table")
    await pick(casino, panel, "panel-use", role)
    assert "role to play in this channel" in said(await casino.play(casino.bob, 10))
    casino.env.backend.delete_role(casino.guild.id, role.id)
    await pick(casino, panel, "panel-use", casino.guild.default_role)
    assert "No role is needed" in text_of(panel)


async def test_the_role_follows_the_champion(casino, stack, crown):
    stack(BLACKJACK, BLACKJACK, BLACKJACK)
    await win_a_season(casino, casino.alice)
    assert not casino.requests("PUT", "/roles/")
    await casino.admin("roles champion", role=crown)
    assert holders(casino, crown) == {casino.alice.id}
    await reset(casino, "season")  # In which nobody played.
    assert holders(casino, crown) == {casino.alice.id}
    await win_a_season(casino, casino.bob)
    assert holders(casino, crown) == {casino.bob.id}

    casino.guild.remove_member(casino.bob)
    await win_a_season(casino, casino.carol)
    assert holders(casino, crown) == {casino.carol.id}
    await switch_off(casino, "roles champion")
    assert holders(casino, crown) == set()
    assert casino.dump()["role_holders"] == []


@pytest.mark.parametrize("how", ["erasure", "ban"])
async def test_a_champion_who_is_off_the_boards_loses_the_role(casino, stack, crown, how):
    stack(BLACKJACK)
    await casino.admin("roles champion", role=crown)
    await win_a_season(casino, casino.alice)
    if how == "ban":
        await casino.admin("ban", member=casino.alice, reason="second account")
    else:
        await erase(casino, casino.alice)
        assert str(casino.alice.id) not in str(casino.dump())
    assert holders(casino, crown) == set()


async def test_a_role_that_a_winner_must_not_have_is_refused(casino, crown):
    guild = casino.guild
    in_one_channel, manager = guild.create_role("Helper"), guild.create_role("Croupier")
    may_delete = discord.Permissions(manage_messages=True).value
    overwrite = Overwrite(in_one_channel.id, OverwriteType.ROLE, may_delete, 0)
    casino.env.backend.set_overwrite(casino.channel.id, overwrite)
    await casino.admin("manager", role=manager)
    for role, why in (
        (
            guild.create_role("Mod", permissions=discord.Permissions(kick_members=True)),
            "can moderate",
        ),
        (in_one_channel, "can moderate"),
        (guild.default_role, "Discord decides"),
        (guild.create_role("Booster", managed=True), "Discord decides"),
        (guild.create_role("Elder", position=50), "must be above the champion's"),
        (manager, "could change balances"),
    ):
        assert why in said(await casino.admin("roles champion", role=role))
    await casino.admin("roles champion", role=crown)
    assert "could change balances" in said(await casino.admin("manager", role=crown))
    await allow(casino, guild.roles["Staff"], manage_roles=False)
    assert "You need **Manage Roles**" in said(
        await casino.admin("roles champion", role=guild.create_role("Ace"))
    )


async def test_it_says_why_it_cannot_give_the_role_and_gives_it_once_it_can(casino, stack, crown):
    stack(BLACKJACK)
    bots_role = casino.guild.me.top_role
    await allow(casino, bots_role, manage_roles=False)
    refused = said(await casino.admin("roles champion", role=crown))
    asked_for = discord.Permissions(int(refused.split("permissions=")[1].split("&")[0]))
    assert asked_for.manage_roles
    assert asked_for.send_messages

    await allow(casino, bots_role, manage_roles=True)
    await casino.admin("roles champion", role=crown)
    mods = casino.guild.create_text_channel("mods")
    await casino.admin("posts log", channel=mods)
    await allow(casino, crown, ban_members=True)
    assert "can moderate" in await win_a_season(casino, casino.alice)
    await allow(casino, bots_role, embed_links=False)
    assert sum("can moderate" in text_of(each) for each in casino.public(mods)) == 1
    assert holders(casino, crown) == set()
    await allow(casino, crown, ban_members=False)
    assert holders(casino, crown) == {casino.alice.id}


async def test_it_says_when_discord_refuses_to_give_or_to_take_the_role(casino, stack, crown):
    stack(BLACKJACK)
    await casino.admin("roles champion", role=crown)
    casino.env.inject_error("PUT", "*/roles/*", status=403, code=60003)
    assert "2FA" in await win_a_season(casino, casino.alice)
    await casino.wait(6 * 3600 + 60)
    assert holders(casino, crown) == {casino.alice.id}
    await allow(casino, casino.guild.me.top_role, manage_roles=False)
    assert "Remove it from them yourself" in await switch_off(casino, "roles champion")


async def test_a_champion_who_comes_back_gets_the_role_at_their_next_command(casino, stack, crown):
    stack(BLACKJACK)
    await casino.admin("roles champion", role=crown)
    await win_a_season(casino, casino.alice)
    await casino.restart()
    casino.guild.remove_member(casino.alice)
    alice = casino.guild.add_member(casino.alice.user)
    await casino.slash(casino.bob, "balance")
    assert holders(casino, crown) == set()
    for _ in range(2):
        await casino.slash(alice, "balance")
    assert holders(casino, crown) == {alice.id}
    assert len(casino.requests("PUT", "/roles/")) == 2


def champion_roles(casino):
    roles = casino.env.backend.get_guild(casino.guild.id).roles.values()
    return [role for role in roles if role.name == "Blackjack champion"]


@pytest.mark.parametrize("answer", ["Use this role", "Create a role"])
@pytest.mark.parametrize("in_the_panel", [False, True])
async def test_it_asks_about_a_role_when_a_channel_is_hidden_from_it(
    casino, stack, crown, in_the_panel, answer
):
    stack(BLACKJACK)
    await win_a_season(casino, casino.alice)
    await casino.deny("view_channel", channel=casino.guild.create_text_channel("mods"))
    if in_the_panel:
        question = private_message(await casino.admin("rules"))
        await casino.tap(casino.ada, question, "Server")
        await casino.ada.select(question, [crown], custom_id="panel-use:champion:0")
    else:
        question = private_message(await casino.admin("roles champion", role=crown))
    assert f"can't see 1 channel here, so I can't check whether {crown.mention}" in text_of(
        question
    )
    assert holders(casino, crown) == set()

    again = await casino.post_button(buttons_of(question)[answer]["custom_id"])
    await casino.tap(casino.ada, question, answer)
    await casino.tap(casino.ada, again, "Tap")
    (role,) = champion_roles(casino) if answer == "Create a role" else [crown]
    assert f"✅ <@&{role.id}> goes to the latest champion" in text_of(question)
    assert "⚠️" not in text_of(question)
    assert holders(casino, role) == {casino.alice.id}
    assert said(await casino.admin("log")).count("changed the champion's role") == 1


async def test_it_offers_a_role_with_no_powers_to_an_admin_who_could_create_one(casino):
    mod = casino.guild.create_role("Mod", permissions=discord.Permissions(kick_members=True))
    offer = private_message(await casino.admin("roles champion", role=mod))
    assert "Manage Roles" in said(await casino.tap(casino.ada, offer, "Create a role"))
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    casino.env.inject_error("POST", "*/roles", status=400, code=30005)
    assert "didn't let me" in said(await casino.tap(casino.ada, offer, "Create a role"))
    panel = private_message(await casino.admin("rules"))
    await casino.tap(casino.ada, panel, "Server")
    await casino.wait(2)
    await casino.ada.click(panel, custom_id=control(panel, "champion-create"))
    assert [role.permissions for role in champion_roles(casino)] == [0]


async def test_a_manager_cannot_move_the_log(casino):
    show_to_everyone(casino)
    role = casino.guild.create_role("Croupier")
    await casino.admin("manager", role=role)
    max_ = casino.member("Max", roles=[role])
    assert REFUSED in said(await max_.slash(casino.channel, "blackjack-admin posts log"))


async def test_a_check_says_that_a_deleted_role_has_locked_the_channel(casino):
    role = casino.guild.create_role("VIP")
    await casino.admin("roles require", role=role)
    assert f"✅ Only members with {role.mention}" in said(await casino.admin("check"))
    casino.env.backend.delete_role(casino.guild.id, role.id)
    await casino.env.settle()
    report = said(await casino.admin("check"))
    assert f"❌ Nobody can play in {casino.channel.mention}, because the role" in report
    assert "allowed in every channel" not in report
    await switch_off(casino, "roles require")
    assert "❌" not in said(await casino.admin("check"))


async def test_each_post_about_role_trouble_has_a_nonce_of_its_own(casino, stack, crown):
    """Discord drops a post whose nonce the bot has just used, in whichever server."""
    stack(BLACKJACK)
    mods = casino.guild.create_text_channel("mods")
    await casino.admin("roles champion", role=crown)
    await casino.admin("posts log", channel=mods)
    await allow(casino, crown, ban_members=True)
    await win_a_season(casino, casino.alice)
    for _ in range(2):  # All in the same second.
        casino.bot.announcer.role_trouble.clear()
        await allow(casino, casino.guild.me.top_role, embed_links=bool(_))
    posts = [each.json for each in casino.requests("POST", f"/channels/{mods.id}/")]
    nonces = [post["nonce"] for post in posts if "can moderate" in str(post)]
    assert len(set(nonces)) == len(nonces) == 3


async def test_role_trouble_in_two_servers_at_once_has_two_nonces(casino, stack):
    stack(BLACKJACK, BLACKJACK)
    servers = [casino, Casino(casino.env, casino.path)]
    await casino.env.settle()
    for server in servers:
        await allow(server, server.guild.roles["Staff"], manage_roles=True)
        crown = server.guild.create_role("Champion")
        await server.admin("roles champion", role=crown)
        await server.admin("posts log", channel=server.channel)
        await allow(server, crown, ban_members=True)
        await win_a_season(server, server.alice)

    await casino.wait(60)
    earlier = len(casino.requests("POST"))
    casino.bot.announcer.role_trouble.clear()
    for server in servers:  # Both in the same second.
        await allow(server, server.guild.me.top_role, embed_links=False)
    posts = [each for each in casino.requests("POST")[earlier:] if "can moderate" in str(each.json)]
    assert len({each.path for each in posts}) == len({each.json["nonce"] for each in posts}) == 2
