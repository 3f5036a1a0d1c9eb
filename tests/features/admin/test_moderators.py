"""What moderators can do, and what keeps them away from chips, admins and their own bans."""

import pytest

from bot.features.rewards.routes import BUY_ROLE
from tests.support.admins import REFUSED, allow, holders, show_to_everyone
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import erase
from tests.support.tournaments import WIN, join, play_a_hand, reach_the_final, start

ONLY_MEMBERS = "can't use that on an admin, another moderator or themselves"
PRIZE_AT_STAKE = "could win a tournament prize"


@pytest.fixture
async def mods(casino):
    show_to_everyone(casino)
    role = casino.guild.create_role("Mods")
    await casino.admin("roles moderator", role=role)
    return role


@pytest.fixture
def mo(casino, mods):
    return casino.member("Mo", roles=[mods])


async def by(casino, who, command, **options):
    return said(await who.slash(casino.channel, f"blackjack-admin {command}", **options))


async def test_setting_the_role_says_how_to_show_the_command_and_is_logged(casino):
    role = casino.guild.create_role("Mods")
    reply = said(await casino.admin("roles moderator", role=role))
    assert "can't change balances or rules" in reply
    assert "Server Settings → Integrations" in reply
    assert f"changed the moderator role\nnone → {role.mention}" in said(await casino.admin("log"))


async def test_a_moderator_moderates_and_the_log_names_them(casino, mo):
    await casino.play(casino.alice, 100)
    about_alice = {"member": casino.alice, "reason": "spam"}
    assert "was kicked" in await by(casino, mo, "kick", **about_alice)
    assert "is banned" in await by(casino, mo, "ban", **about_alice)
    assert f"<@{casino.alice.id}>" in await by(casino, mo, "bans")
    assert "can play again" in await by(casino, mo, "unban", **about_alice)
    assert "is hidden" in await by(casino, mo, "board hide", **about_alice)
    assert "no longer hidden" in await by(casino, mo, "board show", **about_alice)
    assert "is closed" in await by(casino, mo, "close")
    assert (await by(casino, mo, "log")).count("**Mo**") == 6
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_a_kick_or_a_closing_leaves_a_dealt_hand_to_its_player(casino, mo, stack):
    stack("5S 9H 6D 8C 10C")
    await casino.deal(casino.alice)
    await by(casino, mo, "kick", member=casino.alice, reason="to make her stand on 11")
    await by(casino, mo, "close")
    await casino.click(casino.alice, "Hit")
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_a_moderator_cannot_act_on_staff_or_lift_their_own_ban(casino, mods, mo):
    managers = casino.guild.create_role("Managers")
    await casino.admin("manager", role=managers)
    staff = (
        mo,
        casino.member("Mia", roles=[mods]),
        casino.member("Max", roles=[managers]),
        casino.ada,
    )
    for command in ("ban", "board hide"):
        await casino.admin(command, member=mo, reason="abuse")
    before = casino.dump()
    for command in ("kick", "ban", "unban", "board hide", "board show"):
        for target in staff:
            assert ONLY_MEMBERS in await by(casino, mo, command, member=target, reason="why not")
    assert casino.dump() == before


async def test_a_demoted_manager_cannot_use_their_old_panel_or_form(casino, mods):
    managers = casino.guild.create_role("Managers")
    max_ = casino.member("Max", roles=[managers, mods])
    await casino.admin("manager", role=managers)
    with casino.patience():
        panel = private_message(await max_.slash(casino.channel, "blackjack-admin rules"))
    form = await casino.tap(max_, panel, "Bet limits…")
    await casino.admin("manager", role=casino.guild.create_role("Others"))
    before = casino.dump()
    assert REFUSED in said(await max_.submit_modal(form, {"min_bet": "1", "max_bet": "2"}))
    assert "As a moderator" in said(await casino.tap(max_, panel, "Economy"))
    assert casino.dump() == before


async def test_a_private_round_stays_closed_to_a_moderator(casino, mo, stack):
    stack("AS 9H KD 7C")
    await casino.solo(casino.alice, 137)
    assert "137" not in said(await casino.slash(mo, "history", round="1-1"))
    assert "137" in said(await casino.slash(casino.ada, "history", round="1-1"))


async def test_a_moderator_cannot_change_who_wins_a_prize(casino, mo, stack):
    dan = casino.member("Dan")
    await start(casino, final=0)
    await join(casino, casino.alice, casino.bob, casino.carol, dan)
    await play_a_hand(casino, stack, casino.alice, casino.bob, casino.carol, cards=WIN)
    await play_a_hand(casino, stack, dan)
    assert "is banned" in await by(casino, mo, "ban", member=dan, reason="fourth of three places")
    assert "can play again" in await by(casino, mo, "unban", member=dan)

    await casino.admin("ban", member=casino.alice, reason="cheating")
    before = casino.dump()
    for command, who in (("kick", dan), ("ban", dan), ("unban", casino.alice)):
        assert PRIZE_AT_STAKE in await by(casino, mo, command, member=who, reason="for a friend")
    shorter = {"member": casino.alice, "reason": "for a friend", "duration": "1m"}
    assert PRIZE_AT_STAKE in await by(casino, mo, "ban", **shorter)
    assert casino.dump() == before

    await casino.admin("tournament finish")
    assert "is banned" in await by(casino, mo, "ban", member=dan, reason="it is over")


async def test_only_an_admin_can_put_a_finalist_out(casino, mo, stack):
    await reach_the_final(casino, stack)
    about_alice = {"member": casino.alice, "reason": "she is winning"}
    for command in ("kick", "ban"):
        assert PRIZE_AT_STAKE in await by(casino, mo, command, **about_alice)
    assert "is banned" in await by(casino, casino.ada, "ban", **about_alice)
    assert "can play again" in await by(casino, mo, "unban", **about_alice)


async def test_nobody_can_ban_an_entrant_and_then_take_their_place(casino, stack):
    ada = casino.ada
    stack("AS 9H KD 7C")
    await casino.admin("tournament start")
    await casino.slash(casino.alice, "tournament play", bet="100")
    await by(casino, ada, "ban", member=casino.alice, reason="she is winning")
    assert "You banned someone" in said(await casino.slash(ada, "tournament join"))
    await by(casino, ada, "unban", member=casino.alice)
    assert "You banned someone" not in said(await casino.slash(ada, "tournament join"))
    assert "same tournament" in await by(casino, ada, "ban", member=casino.alice, reason="again")


async def test_closing_the_channels_table_does_not_cancel_a_final_there(casino, mo, stack):
    await casino.slash(casino.carol, "play")
    await reach_the_final(casino, stack)
    before = casino.dump()
    assert "is closed" in await by(casino, mo, "close")
    await by(casino, mo, "close")
    after = casino.dump()
    assert all(after[name] == before[name] for name in ("tournaments", "entrants", "transfers"))


async def test_a_manager_cannot_appoint_moderators(casino):
    show_to_everyone(casino)
    managers = casino.guild.create_role("Managers")
    await casino.admin("manager", role=managers)
    max_ = casino.member("Max", roles=[managers])
    assert REFUSED in await by(casino, max_, "roles moderator", role=casino.guild.create_role("M"))


async def test_the_role_is_never_everyones_the_champions_or_the_managers(casino, mods):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    crown, managers = casino.guild.create_role("Champion"), casino.guild.create_role("Managers")
    await casino.admin("roles champion", role=crown)
    await casino.admin("manager", role=managers)
    before = casino.dump()
    for command, role, words in (
        ("roles moderator", casino.guild.default_role, "every member"),
        ("roles moderator", crown, "could ban people"),
        ("roles champion", mods, "could ban people"),
        ("roles moderator", managers, "can't be both"),
        ("manager", mods, "can't be both"),
    ):
        assert words in said(await casino.admin(command, role=role))
    assert casino.dump() == before


async def test_a_role_is_never_both_sold_and_trusted(casino, mods):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    assert "can't sell it" in said(await casino.admin("roles sell", role=mods, price="5"))
    vip = casino.guild.create_role("VIP")

    async def is_refused_for_every_use():
        uses = ("roles moderator", "manager", "roles champion")
        return all(["nobody can buy" in said(await casino.admin(use, role=vip)) for use in uses])

    await casino.admin("roles sell", role=vip, price="5")
    assert await is_refused_for_every_use()
    await casino.slash(casino.alice, "daily")
    await casino.tap(casino.alice, await casino.post_button(BUY_ROLE(vip.id, 5_00)), "Tap")
    assert holders(casino, vip) == {casino.alice.id}
    await casino.admin("roles sell", role=vip, price="0")
    assert await is_refused_for_every_use()
    await erase(casino, casino.alice)
    assert holders(casino, vip) == {casino.alice.id}
    assert await is_refused_for_every_use()


async def test_a_role_that_nobody_bought_can_be_trusted_once_it_leaves_the_shop(casino):
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    vip = casino.guild.create_role("VIP")
    for price in ("5", "0"):
        assert "✅" in said(await casino.admin("roles sell", role=vip, price=price))
    assert "is now the moderator role" in said(await casino.admin("roles moderator", role=vip))


@pytest.mark.parametrize("command", ["manager", "roles moderator", "posts log"])
async def test_a_bare_command_shows_its_setting_and_a_button_switches_it_off(casino, command):
    option = "channel" if command == "posts log" else "role"
    create = casino.guild.create_text_channel if option == "channel" else casino.guild.create_role
    first, second = create("first"), create("second")
    assert not buttons_of(private_message(await casino.admin(command)))
    await casino.admin(command, **{option: first})
    before = casino.dump()
    shown = private_message(await casino.admin(command))
    assert first.mention in text_of(shown)
    assert casino.dump() == before

    await casino.admin(command, **{option: second})
    await casino.tap(
        casino.ada, shown, "Switch off"
    )  # It named the first, so it leaves the second.
    assert second.mention in text_of(shown)
    await casino.tap(casino.ada, shown, "Switch off")
    assert "✅ There's no" in text_of(shown)
    assert f"{second.mention} → none" in said(await casino.admin("log"))


async def test_the_panel_sets_the_role(casino):
    role, panel = casino.guild.create_role("Mods"), private_message(await casino.admin("rules"))
    await casino.tap(casino.ada, panel, "Server")
    await casino.ada.select(panel, [role], custom_id="panel-use:moderator:0")
    assert f"{role.mention} is now the moderator role" in text_of(panel)
