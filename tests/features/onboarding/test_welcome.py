"""The message that the bot posts when it joins a server."""

import discord
import pytest
from simcord.backend import serializers

from bot.store import backup, meta
from tests.support.casino import buttons_of, private_message, said, text_of

pytestmark = pytest.mark.welcome

READ_ONLY = discord.PermissionOverwrite(send_messages=False)
HIDDEN = discord.PermissionOverwrite(view_channel=False)
OPEN = discord.PermissionOverwrite(view_channel=True, send_messages=True)


def welcomes(casino, guild):
    """The name of the channel of each welcome in a server."""
    return [
        name
        for name, channel in guild.channels.items()
        for message in casino.public(channel)
        if "Blackjack is here" in text_of(message)
    ]


async def announce_again(casino, *, unavailable):
    """Tell the bot of the server, as Discord does after an outage or when it is added again."""
    backend, guild = casino.env.backend, casino.guild
    backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": unavailable})
    await casino.env.settle()
    payload = serializers.guild_create_payload(backend, backend.get_guild(guild.id))
    backend.emit("GUILD_CREATE", payload | {"unavailable": False if unavailable else None})
    await casino.env.settle()


async def test_it_is_posted_once_through_an_outage_a_removal_and_a_restart(casino):
    await announce_again(casino, unavailable=True)
    await announce_again(casino, unavailable=False)
    await casino.restart()
    assert welcomes(casino, casino.guild) == ["table"]
    assert list(buttons_of(casino.public()[0])) == ["Play", "Set up"]


async def test_play_opens_each_tappers_own_table_even_after_a_restart(casino, stack):
    (welcome,) = casino.public()
    await casino.restart()
    for who in (casino.alice, casino.bob):
        stack("AS 9H KD 7C")
        table = private_message(await casino.tap(who, welcome, "Play"))
        await casino.tap(who, table, "Bet 10")
        assert await casino.chips(who) == (1015, 0)
    assert [text_of(each) for each in casino.public()] == [text_of(welcome)]


async def test_its_buttons_work_after_a_restore(casino):
    (welcome,) = casino.public()
    casino.bot.router.database_since = casino.env.now().timestamp() + 3600
    assert "Balance" in said(await casino.tap(casino.alice, welcome, "Play"))
    assert "Where can people play?" in said(await casino.tap(casino.ada, welcome, "Set up"))


async def test_set_up_is_refused_in_private_to_a_member_and_a_moderator(casino):
    (welcome,) = casino.public()
    role = casino.guild.create_role("Mods")
    await casino.admin("roles moderator", role=role)
    for who in (casino.alice, casino.member("Mo", roles=[role])):
        assert "leave it to an admin" in said(await casino.tap(who, welcome, "Set up"))


@pytest.mark.parametrize(
    ("system", "expected"),
    [(None, "chat"), ("lobby", "lobby"), ("rules", "chat"), ("news", "chat"), ("shut", "chat")],
)
async def test_it_goes_to_the_system_channel_or_where_members_chat(casino, system, expected):
    guild = casino.env.create_guild()
    everyone = guild.default_role
    guild.create_news_channel("news")
    rules = guild.create_text_channel("rules")
    guild.create_text_channel("notices", overwrites={everyone: READ_ONLY, guild.me: OPEN})
    guild.create_text_channel("staff", overwrites={everyone: HIDDEN, guild.me: OPEN})
    guild.create_text_channel("shut", overwrites={guild.me: READ_ONLY})
    guild.create_text_channel("chat")
    guild.create_text_channel("lobby")
    system_id = guild.channels[system].id if system else None
    casino.env.backend.edit_guild(
        guild.id, {"rules_channel_id": rules.id, "system_channel_id": system_id}
    )
    await casino.env.settle()
    assert welcomes(casino, guild) == [expected]


async def test_a_server_that_opens_channels_by_role_is_welcomed_in_its_members_channel(casino):
    guild = casino.env.create_guild()
    staff = guild.create_role("Staff", permissions=discord.Permissions(ban_members=True))
    for name, role in (("staff", staff), ("chat", guild.create_role("Verified"))):
        overwrites = {guild.default_role: HIDDEN, guild.me: OPEN, role: OPEN}
        guild.create_text_channel(name, overwrites=overwrites)
    await casino.env.settle()
    assert welcomes(casino, guild) == ["chat"]


async def test_with_nowhere_to_post_it_stays_silent_for_good(casino):
    guild = casino.env.create_guild()
    guild.create_news_channel("news")
    await casino.env.settle()
    guild.create_text_channel("chat")
    await casino.restart()
    assert welcomes(casino, guild) == []


async def forget_the_server(casino):
    """Make it a server that has the bot, but that the database knows nothing of."""
    await casino.bot.database.write(lambda db: db.execute("DELETE FROM servers").rowcount)
    await casino.wait(60)


async def test_an_upgrade_sends_none_even_to_a_recent_server_that_never_played(casino):
    await forget_the_server(casino)
    for key in (meta.WELCOME_SINCE, meta.UNANNOUNCED):  # An upgraded database has neither.
        await casino.bot.database.write(lambda db, key=key: meta.remove(db, key))
    await casino.restart()
    assert len(welcomes(casino, casino.guild)) == 1
    newcomer = casino.env.create_guild()
    newcomer.create_text_channel("chat")
    await casino.env.settle()
    assert welcomes(casino, newcomer) == ["chat"]


async def test_a_backup_from_before_the_welcome_does_not_repeat_it(casino, monkeypatch):
    await forget_the_server(casino)
    monkeypatch.setattr(backup, "claim_restore", lambda db: True)
    await casino.restart()
    assert len(welcomes(casino, casino.guild)) == 1


async def join_while_posts_fail(casino, status, times):
    """Add the bot to a server, wait an hour, and return the server and each try at its welcome."""
    guild = casino.env.create_guild()
    path = f"/channels/{guild.create_text_channel('chat').id}/messages"
    casino.env.inject_error("POST", path, status=status, times=times)
    with casino.patience(1):
        await casino.env.settle()
        await casino.env.advance_time(3600)
    return guild, [each.json for each in casino.requests("POST", path)]


async def test_a_passing_failure_is_tried_again_with_the_same_nonce(casino):
    guild, tries = await join_while_posts_fail(casino, 503, times=2)
    assert welcomes(casino, guild) == ["chat"]
    assert tries == [tries[0]] * 3
    assert tries[0]["enforce_nonce"]


@pytest.mark.parametrize(("status", "expected_tries"), [(403, 1), (503, 7)])
async def test_it_gives_up_when_refused_or_before_the_nonce_expires(casino, status, expected_tries):
    guild, tries = await join_while_posts_fail(casino, status, times=100)
    assert (welcomes(casino, guild), len(tries)) == ([], expected_tries)
