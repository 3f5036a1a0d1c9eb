import pytest

from tests.support.casino import said

LOSING = "10S 10H 6D 10C"


@pytest.mark.parametrize(
    ("action", "did"), [("kick", "kicked"), ("ban", "banned"), ("close", "closed")]
)
async def test_no_action_is_a_way_out_of_a_losing_hand(casino, stack, action, did):
    stack(LOSING)
    await casino.deal(casino.alice)
    await casino.play(casino.alice, 50)
    await casino.admin(
        action, reason="test", **{} if action == "close" else {"member": casino.alice}
    )
    assert await casino.chips(casino.alice) == (900, 100)
    await casino.click(casino.alice, "Stand")
    assert await casino.chips(casino.alice) == (900, 0)
    assert "Leave" not in casino.enabled()
    assert f"**Ada** {did} " in said(await casino.admin("log"))


async def test_a_ban_closes_every_route_until_it_is_lifted(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    await casino.admin("ban", member=casino.alice, reason="rude")
    for attempt in (
        casino.play(casino.alice, 5),
        casino.click(casino.alice, "Bet again"),
        casino.bet_by_form(casino.alice, 5),
        casino.slash(casino.alice, "daily"),
        casino.slash(casino.alice, "play"),
    ):
        assert "banned" in said(await attempt)
    assert str(casino.alice.id) in said(await casino.admin("bans"))
    await casino.admin("unban", member=casino.alice)
    assert "isn't banned" in said(await casino.admin("unban", member=casino.alice))
    assert "**5** is in" in said(await casino.play(casino.alice, 5))


async def test_a_closed_table_has_no_live_buttons_and_can_be_opened_again(casino):
    await casino.play(casino.alice, 100)
    await casino.admin("close")
    assert casino.enabled() == set()
    assert "no open table" in said(await casino.admin("close"))
    await casino.slash(casino.bob, "play")
    assert "Bet…" in casino.enabled()


async def test_allowed_channels_include_their_threads(casino):
    other = casino.guild.create_text_channel("general")
    await casino.admin("channels add")
    assert casino.channel.mention in said(await casino.play(casino.alice, 5, other))
    assert casino.channel.mention in said(await casino.slash(casino.alice, "play", other))
    assert not (await casino.play(casino.alice, 5, casino.thread())).ephemeral
    assert "❌ Blackjack is allowed only" in said(await casino.admin("check", channel=other))
    assert "every channel" in said(await casino.admin("channels remove"))
    await casino.admin("channels add")
    await casino.admin("channels clear")
    assert not (await casino.play(casino.alice, 5, other)).ephemeral


async def test_the_allowed_list_closes_other_tables_and_survives_a_deletion(casino):
    only = casino.guild.create_text_channel("only")
    await casino.play(casino.alice, 100)
    await casino.admin("channels add", channel=only)
    assert await casino.chips(casino.alice) == (1000, 0)
    casino.env.backend.delete_channel(only.id)
    await casino.env.settle()
    assert "was deleted" in said(await casino.play(casino.alice, 5))
    assert f"only in {casino.channel.mention}, including" in said(
        await casino.admin("channels add")
    )


async def test_check_names_missing_permissions(casino):
    other = casino.guild.create_text_channel("general")
    await casino.deny("send_messages", channel=other)
    passed = said(await casino.admin("check"))
    assert "❌" not in passed
    assert "✅ Blackjack is allowed in every channel" in passed
    failed = said(await casino.admin("check", channel=other))
    assert "I need **Send Messages**" in failed
    assert "✅" not in failed
    assert casino.public() == casino.public(other) == []


async def test_check_goes_by_what_really_works(casino):
    thread = casino.thread()
    await casino.deny("send_messages")
    assert "❌" not in said(await casino.admin("check", channel=thread))
    assert "❌" not in said(await casino.ada.slash(thread, "blackjack-admin check"))
    casino.env.inject_error("DELETE", "/channels/*", status=503)
    assert "couldn't delete" in said(await casino.admin("check", channel=thread))


@pytest.mark.parametrize("gone", ["thread", "its channel", "while offline"])
async def test_a_deleted_place_settles_its_table(casino, stack, gone):
    stack(LOSING)
    thread = casino.thread()
    await casino.deal(casino.alice, channel=thread)
    await casino.play(casino.bob, 50, thread)
    if gone == "while offline":
        casino.env.inject_error("*", f"/channels/{thread.id}/*", status=404, code=10003, times=None)
        await casino.restart()
    else:
        casino.env.backend.delete_channel((thread if gone == "thread" else casino.channel).id)
        await casino.env.settle()
    assert await casino.chips(casino.alice) == (900, 0)
    assert await casino.chips(casino.bob) == (1000, 0)
    assert casino.bot.sessions.active == {}


async def test_a_bet_goes_back_if_its_thread_is_deleted_as_it_is_placed(casino):
    thread = casino.thread()
    await casino.play(casino.alice, 100, thread)
    for route in ("/webhooks/*", f"/channels/{thread.id}/*"):
        casino.env.inject_error("*", route, status=404, code=10003, times=None)
    await casino.play(casino.bob, 50, thread)
    assert await casino.chips(casino.alice) == await casino.chips(casino.bob) == (1000, 0)


@pytest.mark.parametrize("outage", [False, True])
async def test_a_server_is_purged_30_days_after_removal_and_never_on_an_outage(
    casino, stack, outage
):
    stack("AS 9H KD 7C")
    await casino.set(decks=2)
    await casino.deal(casino.alice)
    await casino.wait(300)
    event = {"id": str(casino.guild.id)} | ({"unavailable": True} if outage else {})
    casino.env.backend.emit("GUILD_DELETE", event)
    await casino.wait_days(29)
    assert await casino.chips(casino.alice) == (1150, 0)
    await casino.wait_days(2)
    kept = {name for name, rows in casino.dump().items() if rows}
    assert (kept == {"meta", "sqlite_sequence"}) != outage


async def test_a_server_that_comes_back_keeps_its_chips(casino):
    await casino.slash(casino.alice, "daily")
    casino.env.backend.emit("GUILD_DELETE", {"id": str(casino.guild.id)})
    await casino.wait_days(20)
    await casino.restart()
    await casino.wait_days(15)
    assert await casino.chips(casino.alice) == (1200, 0)
