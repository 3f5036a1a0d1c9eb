"""Who may win a tournament, and whose chips its fees are."""

import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.features.tournaments import pot
from bot.scheduler import LASTING_WAITS
from tests.support.admins import allow, holders, reset
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import board, take_a_break
from tests.support.tournaments import (
    LOSS,
    TO_PLAY,
    WEEK,
    WIN,
    balances,
    bet,
    card,
    join,
    play_a_hand,
    reach_the_final,
    result,
    start,
)
from tests.wire.messages import walk

THREE_LOSE = "10S 10H 10D AC 9S 9H 9D KC"


def called_to_the_final(casino):
    return {each.id for each in casino.pings()[-1].mentions}


def words_of(form):
    return " ".join(part.get("content", "") for part in walk(form.modal["components"]))


async def three_reach_the_final(casino, stack, **options):
    """Alice has qualified ahead of Bob, and Bob ahead of Carol."""
    people = casino.alice, casino.bob, casino.carol
    await start(casino, hands=1, entry="100", prize="700", **options)
    await join(casino, *people)
    await play_a_hand(casino, stack, *people)
    await casino.admin("tournament finish")


async def test_nobody_wins_if_nobody_plays(casino):
    await start(casino, entry="100")
    await join(casino, casino.alice, casino.bob)
    await casino.admin("tournament finish")
    assert "enough players. All entry fees were refunded" in text_of(card(casino))
    assert await balances(casino, casino.alice, casino.bob) == [1000, 1000]


@pytest.mark.parametrize("final", [0, 1])
async def test_a_no_show_has_no_place_and_no_seat_and_is_refunded(casino, stack, final):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await start(casino, hands=1, entry="100", prize="800", final=final)
    await join(casino, carol, alice, bob)
    await casino.slash(carol, "tournament play")
    assert "10" in said(await casino.slash(carol, "tournament play", bet="5"))  # Refused.
    await play_a_hand(casino, stack, alice, bob, chips=500)
    assert "Carol" not in text_of(card(casino))
    await casino.admin("tournament finish")
    assert await casino.chips(carol) == (1000, 0)
    if final:
        assert called_to_the_final(casino) == {alice.id, bob.id}
        assert "🥇 **700** · 🥈 **300**\n" in text_of(card(casino))
        assert "you have no place" in said(await casino.slash(carol, "tournament standings"))
        await casino.click(alice, "I'm here")
        await casino.wait(300)
    assert "Carol" not in text_of(result(casino))
    assert await balances(casino, alice, bob, carol) == [1600, 1200, 1000]


async def test_an_entrant_can_leave_and_come_back_until_their_first_hand(casino, stack):
    alice = casino.alice
    await start(casino, starts="in 5 days", entry="100")
    assert "aren't in" in said(await casino.slash(alice, "tournament leave"))
    await join(casino, alice)
    assert "**100 chips** is refunded" in said(await casino.slash(alice, "tournament leave"))
    assert "aren't in" in said(await casino.slash(alice, "tournament leave"))
    assert await casino.chips(alice) == (1000, 0)
    assert "0 players" in text_of(card(casino))

    await casino.wait_days(5)
    await join(casino, alice)
    table = (await casino.slash(alice, "tournament play")).response
    await casino.slash(alice, "tournament leave")
    assert "Tap **Join** first" in said(await casino.tap(alice, table, "Bet 100"))
    await join(casino, alice)
    stack(TO_PLAY)
    await bet(casino, alice, 10)
    assert "too late to leave" in said(await casino.slash(alice, "tournament leave"))
    assert await casino.chips(alice) == (900, 0)


async def test_an_unplayed_fee_is_in_the_balance_and_on_the_board_and_bars_the_rescue(
    casino, stack
):
    alice = casino.alice
    await casino.slash(casino.bob, "daily")
    await casino.admin("grant", member=alice, amount="500", reason="1")
    await casino.economy(daily_chips=0)
    await start(casino, entry="1500")
    await join(casino, alice)
    assert "**0 chips**, and 1,500 more in play" in said(await casino.slash(alice, "balance"))
    assert "🥇 Alice · **1,500**\n🥈 Bob" in await board(casino)
    assert "on the house" not in said(await casino.slash(alice, "solo", bet="10"))
    await play_a_hand(casino, stack, alice)
    assert await casino.chips(alice) == (0, 0)
    assert "on the house" in said(await casino.slash(alice, "solo", bet="10"))


@pytest.mark.parametrize("has_a_hand", [False, True])
async def test_a_reset_takes_an_unplayed_fee_with_it(casino, stack, has_a_hand):
    alice = casino.alice
    await casino.admin("grant", member=alice, amount="50k", reason="1")
    await start(casino, entry="50k")
    await join(casino, alice)
    if has_a_hand:
        stack(TO_PLAY)
        hand = await casino.solo(alice, 100)
    await reset(casino, "member", member=alice)
    assert "0 players" in text_of(card(casino))
    await casino.admin("tournament cancel")
    if has_a_hand:
        await casino.tap(alice, hand, "Stand")
    assert await casino.chips(alice) == (1000, 0)


async def test_an_import_counts_an_unplayed_fee_as_staked(casino):
    alice = casino.alice
    await start(casino, entry="400")
    await join(casino, alice)
    file = ("balances.csv", b"id,balance\n%d,500\n" % alice.id)
    preview = private_message(await casino.admin("import", file=file))
    await casino.ada.click(preview, label="Import")
    await casino.slash(alice, "tournament leave")
    assert await casino.chips(alice) == (500, 0)


async def test_a_season_ends_only_by_cancelling_a_tournament_that_holds_fees(
    casino, stack, monkeypatch
):
    alice, bob = casino.alice, casino.bob
    monkeypatch.setattr(pot, "PAID_A_STEP", 1)
    for who, chips in ((alice, "60k"), (bob, "50k")):
        await casino.admin("grant", member=who, amount=chips, reason="1")
        stack(WIN)
        await casino.solo(who, 100)
    began = int(casino.env.now().timestamp())
    await start(casino, entry="50k", weekly=True)
    too_early = await casino.admin("reset season")
    await join(casino, alice, bob)
    await play_a_hand(casino, stack, alice)
    assert "nothing has changed" in said(await casino.ada.submit_modal(too_early, {"reason": "1"}))
    assert await casino.chips(bob) == (1150, 50_000)

    form = await casino.admin("reset season")
    assert f"{casino.channel.mention} holds entry fees. **Submitting cancels" in words_of(form)
    assert "new season has started" in said(await casino.ada.submit_modal(form, {"reason": "1"}))
    await take_a_break(casino, bob)
    assert await casino.chips(alice) == await casino.chips(bob) == (1000, 0)
    posts = "\n".join(map(text_of, casino.public()))
    assert "**Cancelled** for the new season" in posts
    assert "🥇 Alice · **61,150**\n🥈 Bob · **51,150**" in posts
    assert f"<t:{began + WEEK}:F>" in text_of(card(casino))


@pytest.mark.parametrize("how", ["kick", "ban and unban", "break and kick"])
async def test_a_leading_finalist_who_is_put_out_forfeits(casino, stack, how):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    crown = casino.guild.create_role("Champion")
    await casino.admin("roles champion", role=crown)
    await three_reach_the_final(casino, stack, final=2)
    for who in (alice, bob, carol):
        await casino.click(who, "I'm here")
    stack(THREE_LOSE, "10S 10H AC 9S 9H KC")
    for who, chips in ((alice, 10), (bob, 100), (carol, 200)):
        await bet(casino, who, chips)
    await casino.wait(31)  # Nobody insures.
    if how == "ban and unban":
        await casino.admin("ban", member=alice, reason="cheating")
        await casino.admin("unban", member=alice)
    else:
        if how == "break and kick":
            await take_a_break(casino, alice)
        assert "win no prize" in said(await casino.admin("kick", member=alice, reason="cheating"))
    await casino.wait(300)
    assert "Alice" not in text_of(result(casino))
    assert await balances(casino, alice, bob, carol) == [900, 1600, 1200]
    assert holders(casino, crown) == {bob.id}


async def test_if_every_finalist_forfeits_qualifying_decides(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await start(casino, hands=1)
    await play_a_hand(casino, stack, alice, bob, carol)
    await take_a_break(casino, carol)
    await casino.admin("tournament finish")
    for who in (alice, bob):
        await casino.admin("kick", member=who, reason="cheating")
    await casino.wait(10)
    for message in (result(casino), card(casino)):
        assert "🥇 Carol wins **1,000 chips**\n-# stack 990" in text_of(message)


async def test_if_nobody_is_left_to_win_the_card_says_why(casino, stack):
    await three_reach_the_final(casino, stack, final=1)
    await casino.admin("kick", member=casino.alice, reason="cheating")
    assert "Alice · out" in casino.text()
    for who in (casino.bob, casino.carol):
        await casino.admin("kick", member=who, reason="cheating")
    await casino.wait(10)
    assert "no finalists are left" in casino.text()
    assert "every finalist was removed. All entry fees were refunded" in text_of(card(casino))


async def test_an_unban_during_qualifying_gives_the_place_back(casino, stack):
    await start(casino)
    await play_a_hand(casino, stack, casino.alice)
    await casino.admin("ban", member=casino.alice, reason="a mistake")
    await casino.admin("unban", member=casino.alice)
    assert "`1` Alice" in text_of(card(casino))


@pytest.mark.parametrize("command", ["kick", "ban"])
async def test_a_moderator_cannot_put_out_a_rival(casino, stack, command):
    ada, alice = casino.ada, casino.alice
    await start(casino, hands=1)
    await join(casino, ada, alice)
    assert "same tournament" in said(await casino.admin(command, member=alice, reason="1"))
    await play_a_hand(casino, stack, ada, alice)
    await casino.admin("tournament finish")
    assert "same tournament" in said(await casino.admin(command, member=alice, reason="1"))
    assert "is banned" in said(await casino.admin("ban", member=casino.bob, reason="1"))
    other = casino.member("Max", roles=[casino.guild.roles["Staff"]])
    done = await other.slash(casino.channel, f"blackjack-admin {command}", member=alice, reason="1")
    assert "same tournament" not in said(done)


async def test_a_finalist_who_never_arrives_ranks_below_those_who_did(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await three_reach_the_final(casino, stack, final=1)
    await casino.click(bob, "I'm here")
    assert "hasn't started" in said(await casino.slash(carol, "tournament play", bet="200"))
    await casino.wait(121)
    stack(THREE_LOSE)
    await bet(casino, bob, 100)
    await bet(casino, carol, 200)
    await casino.wait(60)
    assert (
        "🥇 Bob wins **500 chips**\n-# stack 900\n🥈 Carol wins **300 chips**\n-# stack 800\n"
        "🥉 Alice wins **200 chips**\n-# didn't play the final"
    ) in text_of(result(casino))
    assert await balances(casino, bob, carol, alice) == [1400, 1200, 1100]


async def test_a_qualifying_stack_is_never_listed_among_the_finals(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await start(casino, hands=1, final=1)
    await play_a_hand(casino, stack, carol, cards=WIN, chips=500)
    await play_a_hand(casino, stack, alice, bob)
    await take_a_break(casino, carol)
    await casino.admin("tournament finish")
    for who in (alice, bob):
        await casino.click(who, "I'm here")
    await casino.wait(200)
    for message in (result(casino), card(casino)):
        assert "🥉 Carol wins **200 chips**\n-# didn't play the final" in text_of(message)


async def test_when_everyone_is_done_an_admin_starts_the_final_without_the_broke(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await start(casino, hands=3)
    await play_a_hand(casino, stack, carol, chips=500)
    stack(LOSS)
    assert "won't reach the final" in text_of(await bet(casino, carol, 500))
    assert "Everyone is done" not in text_of(card(casino))  # One alone is too few.
    await play_a_hand(casino, stack, alice, alice, alice, bob, bob)
    assert "Start the final" not in buttons_of(card(casino))
    await play_a_hand(casino, stack, bob)
    assert "Everyone is done" in text_of(card(casino))
    assert "Manage Server" in said(await alice.click(card(casino), label="Start the final"))

    old_card = await casino.post_button(buttons_of(card(casino))["Start the final"]["custom_id"])
    dave = casino.member("Dave")
    await join(casino, dave)
    assert "still has hands" in said(await casino.ada.click(old_card, label="Tap"))
    await casino.slash(dave, "tournament leave")
    assert "✅" in said(await casino.ada.click(card(casino), label="Start the final"))
    assert "has ended" in said(await casino.ada.click(old_card, label="Tap"))
    assert called_to_the_final(casino) == {alice.id, bob.id}


@pytest.mark.parametrize("heard", [True, False])
async def test_the_card_is_brought_up_to_date_when_access_returns(casino, heard):
    await start(casino, minutes=1)
    if heard:
        await casino.deny("view_channel")
    else:
        casino.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=3)
    await casino.wait(2000)
    assert "Play now" in text_of(card(casino))
    assert len(casino.requests("PATCH", "/channels/")) == 3  # A refusal is seldom repeated.
    if heard:
        overwrite = Overwrite(casino.bot.user.id, OverwriteType.MEMBER, 0, 0)
        casino.env.backend.set_overwrite(casino.channel.id, overwrite)
    await casino.wait(1 if heard else LASTING_WAITS[-1])
    assert "enough players" in text_of(card(casino))


@pytest.mark.parametrize("command", ["add", "remove"])
async def test_closing_its_channel_asks_first_and_then_cancels_it(casino, stack, command):
    lobby = casino.guild.create_text_channel("lobby")
    if command == "remove":
        await casino.admin("channels add")
        await casino.admin("channels add", channel=lobby)
    await reach_the_final(casino, stack, weekly=True)
    channel = lobby if command == "add" else casino.channel
    form = await casino.admin(f"channels {command}", channel=channel, reason="tidying")
    assert f"closes {casino.channel.mention} to blackjack" in words_of(form)
    assert "The final is on" in text_of(card(casino))

    assert "is cancelled" in said(await casino.ada.submit_modal(form, {"reason": "tidying"}))
    assert "**Cancelled**" in text_of(card(casino))
    assert await balances(casino, casino.alice, casino.bob) == [1000, 1000]
    assert len(casino.dump()["tournaments"]) == 1
    assert said(await casino.admin("log")).count("tidying") == 2
