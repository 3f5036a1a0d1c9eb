"""A tournament, as its admin and its entrants see it."""

import sqlite3

import pytest

from bot.engine import play
from bot.features.tournaments import scheduler
from bot.game.table.commands import Close
from bot.store.schema import snapshot_of
from tests.support.admins import allow, holders, reset
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import board, erase, take_a_break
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


async def test_from_announcement_to_result(casino, stack):
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await allow(casino, casino.guild.roles["Staff"], manage_roles=True)
    crown = casino.guild.create_role("Champion")
    await casino.admin("roles champion", role=crown)
    starts_at = int(casino.env.now().timestamp()) + 7200
    echo = await start(casino, starts="in 2 hours", hands=2, entry="100", final=1)
    assert f"It starts <t:{starts_at}:F>" in echo
    message = card(casino)
    assert f"<t:{starts_at}:F>" in text_of(message)
    assert "The tournament starts" in said(await casino.tap(alice, message, "Play"))
    for who in (alice, bob):
        assert "paid the entry fee of 100 chips" in said(await casino.tap(who, message, "Join"))
    assert "already joined" in said(await casino.tap(bob, message, "Join"))
    assert "🥇 **840** · 🥈 **360**" in text_of(card(casino))

    await casino.set(decks=2)
    await casino.wait(7203)
    assert {each.id for each in casino.public()[-1].mentions} == {alice.id, bob.id}
    await casino.set(decks=8)
    offer = private_message(await casino.tap(carol, message, "Play"))
    await casino.tap(carol, offer, "Join")
    await casino.tap(carol, offer, "Play")
    assert "**2 hands left**\n-# Play a hand to get on the board" in text_of(offer)

    stack(WIN, WIN, TO_PLAY, LOSS)
    await casino.tap(carol, offer, "Bet 100")
    await carol.submit_modal(await casino.tap(carol, offer, "Bet…"), {"amount": "200"})
    assert "**Finished** · place **1** of 1" in text_of(offer)
    assert "played all your hands" in said(await casino.slash(carol, "tournament play", bet="10"))
    hand = await bet(casino, alice, 50)
    assert buttons_of(hand)["Hint"]["disabled"]
    assert "Hints are" in said(await casino.slash(alice, "hint"))
    await casino.wait(scheduler.OLD_CARD_PAINT_SECONDS)
    assert "`1` Carol **1,450**\n`2` Alice **1,000** · 2 hands left" in text_of(card(casino))
    await bet(casino, bob, 500)

    await casino.wait(3603)
    assert "has closed" in said(await casino.tap(alice, hand, "Stand"))
    assert "`1` Carol **1,450**\n`2` Alice **1,040**\n`3` Bob **490**" in text_of(card(casino))
    assert {each.id for each in casino.pings()[-1].mentions} == {alice.id, bob.id, carol.id}
    assert "for the finalists" in said(await casino.click(casino.ada, "I'm here"))
    for who in (alice, bob):
        await casino.click(who, "I'm here")
    await casino.slash(carol, "tournament play")
    assert "Your bet, **Carol**" in casino.text()
    assert "isn't your turn to bet" in said(await casino.click(bob, "Bet 500"))
    stack("10S 10H AD 9C 8S 10C KD KC")
    await casino.click(carol, "Bet 100")
    await casino.bet_by_form(alice, 200)
    await casino.slash(bob, "tournament play", bet="300")
    await casino.click(carol, "Stand")
    with casino.patience(20):
        await casino.slash(alice, "stand")

    assert text_of(result(casino)).startswith(
        "## 🏆 Bob wins the tournament!\n🥇 Bob wins **650 chips**\n-# stack 1,450\n"
        "🥈 Alice wins **390 chips**\n-# stack 1,200"
    )
    (upload,) = result(casino).attachments
    assert (await upload.read()).startswith(b"\x89PNG")
    assert "🥇 Bob" in text_of(card(casino))
    assert card(casino).id == message.id
    assert await balances(casino, bob, alice, carol) == [1550, 1290, 1160]
    assert holders(casino, crown) == {bob.id}
    assert "🥇 Bob" in said(await casino.slash(carol, "tournament standings"))
    assert "Nobody is on this board yet" in await board(casino, by="winnings")
    history = said(await casino.slash(carol, "history"))
    assert (history.count("(tournament)"), history.count("(tournament final)")) == (2, 1)
    assert "checks out" in said(await casino.slash(carol, "fair verify"))
    with casino.patience():
        assert "2 decks" in said(await casino.click(carol, "Review"))


async def test_with_no_final_the_first_to_finish_is_ahead_and_unplayed_hands_cost(casino, stack):
    await start(casino, hands=2, final=0, prize="1,001")
    await join(casino, casino.alice, casino.carol)
    await play_a_hand(casino, stack, casino.bob, casino.alice, cards=WIN, chips=100)
    await play_a_hand(casino, stack, casino.carol, casino.bob, casino.alice)
    await casino.admin("tournament finish")
    assert (
        "🥇 Bob wins **500.50 chips**\n-# stack 1,140\n"
        "🥈 Alice wins **300.30 chips**\n-# stack 1,140\n"
        "🥉 Carol wins **200.20 chips**\n-# stack 980"
    ) in text_of(result(casino))


async def test_an_entrant_sees_the_stack_that_reaches_the_final(casino, stack):
    await start(casino, hands=1)
    for number in range(1, 9):
        stack(WIN)
        table = await bet(casino, casino.member(f"P{number}"), 10 * number)
    assert (
        "place **1** of 8\n-# Right now, you need more than **1,015** to reach the final"
        in text_of(table)
    )
    stack(LOSS)
    table = await bet(casino, casino.alice, 10)
    assert (
        "place **9** of 9\n-# Right now, you need more than **1,030** to reach the final"
        in text_of(table)
    )


async def test_the_final_leaves_the_channels_table_and_a_solo_table_alone(casino, stack):
    await reach_the_final(casino, stack, final=1)
    stack(TO_PLAY, TO_PLAY)
    (final,) = casino.tables()
    await casino.play(casino.carol, 100)
    await casino.tap(casino.carol, casino.tables()[-1], "Deal")
    await casino.solo(casino.alice, 100)
    assert "two tables" in said(await casino.slash(casino.alice, "stand"))
    await casino.slash(casino.carol, "stand")
    assert await casino.chips(casino.carol) == (1100, 0)
    assert text_of(casino.tables()[0]) == text_of(final)


async def test_a_fee_needs_the_chips_the_age_and_the_channels_role(casino):
    await casino.admin("tournament start", entry="2k")
    assert "30 days old" in said(await casino.slash(casino.alice, "tournament join"))
    await casino.economy(gift_account_days=0)
    assert "fee is 2,000" in said(await casino.slash(casino.alice, "tournament join"))
    await casino.admin("roles require", role=casino.guild.create_role("VIP"))
    elsewhere = casino.guild.create_text_channel("lobby")
    assert "role to play in this channel" in said(
        await casino.slash(casino.alice, "tournament join")
    )
    assert "Use this command there" in said(
        await casino.slash(casino.alice, "tournament join", elsewhere)
    )
    assert "already has" in said(await casino.admin("tournament start"))
    assert "already has" in said(await casino.admin("tournament start", starts="in 2 hours"))


@pytest.mark.parametrize("stage", ["scheduled", "qualifying", "final"])
@pytest.mark.parametrize("how", ["cancel", "channel deleted"])
async def test_every_fee_is_refunded_if_it_is_cancelled(casino, stack, stage, how):
    if stage == "final":
        await reach_the_final(casino, stack, weekly=True)
    else:
        await start(
            casino, entry="100", weekly=True, **({"starts": "2h"} if stage == "scheduled" else {})
        )
        await join(casino, casino.alice, casino.bob)
        stack(TO_PLAY)
        await bet(casino, casino.alice, 100)
    if how == "cancel":
        assert "won't repeat" in said(await casino.admin("tournament cancel"))
        assert "**Cancelled**" in text_of(card(casino))
    else:
        casino.env.backend.delete_channel(casino.channel.id)
    await casino.restart()
    await casino.wait(200)
    assert await balances(casino, casino.alice, casino.bob) == [1000, 1000]
    assert len(casino.dump()["tournaments"]) == 1


async def test_one_who_played_is_too_few(casino, stack):
    stack(WIN)
    await start(casino, entry="100")
    await join(casino, casino.alice, casino.bob)
    await bet(casino, casino.alice, 500)
    await casino.admin("tournament finish")
    assert "enough players" in text_of(card(casino))
    assert await casino.chips(casino.alice) == await casino.chips(casino.bob) == (1000, 0)


@pytest.mark.parametrize("how", ["ban", "break"])
async def test_before_a_first_hand_the_fee_goes_back_and_after_it_stays_in(casino, stack, how):
    stack(WIN)
    dave = casino.member("Dave")
    await start(casino, entry="100", prize="0", final=0)
    await join(casino, casino.alice, casino.bob, casino.carol, dave)
    await bet(casino, casino.bob, 500)
    await play_a_hand(casino, stack, casino.carol, dave)
    for who in (casino.alice, casino.bob):
        await (
            take_a_break(casino, who)
            if how == "break"
            else casino.admin("ban", member=who, reason="1")
        )
    assert how in said(await casino.slash(casino.bob, "tournament play", bet="10"))
    await casino.admin("tournament finish")
    expected = [1000, 900, 1110, 990] if how == "ban" else [1000, 1050, 990, 960]
    assert await balances(casino, casino.alice, casino.bob, casino.carol, dave) == expected


async def test_nobody_on_a_break_is_called_to_the_final(casino, stack):
    stack(WIN)
    await start(casino)
    await join(casino, casino.alice, casino.bob)
    await bet(casino, casino.carol, 500)
    await play_a_hand(casino, stack, casino.alice, casino.bob)
    await take_a_break(casino, casino.carol)
    await casino.admin("tournament finish")
    assert {each.id for each in casino.pings()[-1].mentions} == {casino.alice.id, casino.bob.id}


async def test_erasure_is_prompt_keeps_the_fee_in_the_pot_and_is_no_second_entry(casino, stack):
    stack(TO_PLAY)
    await start(casino, entry="100", prize="0", final=0)
    await join(casino, casino.alice, casino.bob, casino.carol)
    await bet(casino, casino.alice, 500)
    await play_a_hand(casino, stack, casino.bob, casino.carol)
    await erase(casino, casino.alice)
    assert str(casino.alice.id) not in str(casino.dump())
    assert "Alice" not in text_of(card(casino))
    await casino.slash(casino.alice, "daily")
    assert "already joined" in said(await casino.slash(casino.alice, "tournament play"))
    await casino.admin("tournament finish")
    assert await balances(casino, casino.bob, casino.carol) == [1110, 990]
    await erase(casino, casino.bob)
    assert "Bob" not in text_of(card(casino)) + text_of(result(casino))


async def test_a_finalists_erasure_waits_for_the_final_and_wins_nothing(casino, stack):
    await reach_the_final(casino, stack, final=1)
    await erase(casino, casino.alice)
    await casino.wait(200)
    assert str(casino.alice.id) not in str(casino.dump())
    assert "Alice" not in "".join(map(text_of, casino.public()))
    assert await casino.chips(casino.bob) == (2100, 0)


async def test_an_unban_does_not_undo_an_erasure(casino, stack):
    await reach_the_final(casino, stack, final=1)
    await erase(casino, casino.alice)
    await casino.admin("ban", member=casino.alice, reason="1")
    await casino.admin("unban", member=casino.alice)
    await casino.wait(200)
    assert await casino.chips(casino.bob) == (2100, 0)


async def test_a_break_is_no_way_to_win_without_the_final(casino, stack):
    stack(WIN)
    await start(casino)
    await join(casino, casino.bob)
    await bet(casino, casino.alice, 500)
    await play_a_hand(casino, stack, casino.bob)
    await take_a_break(casino, casino.alice)
    await casino.admin("tournament finish")
    places = (
        "🥇 Bob wins **700 chips**\n-# stack 800\n"
        "🥈 Alice wins **300 chips**\n-# didn't play the final"
    )
    assert places in text_of(result(casino))


async def test_a_break_that_ends_before_the_start_keeps_the_entry(casino):
    await start(casino, starts="in 3 days", entry="100")
    await join(casino, casino.alice)
    await take_a_break(casino, casino.alice)
    assert "1 player" in text_of(card(casino))


async def test_a_final_that_cannot_be_shown_is_cancelled(casino, stack):
    await start(casino, entry="100", minutes=1)
    await join(casino, casino.alice, casino.bob)
    await play_a_hand(casino, stack, casino.alice, casino.bob)
    await casino.deny("send_messages")
    await casino.wait(300)
    assert "in this channel. All entry fees were refunded" in text_of(card(casino))
    assert await balances(casino, casino.alice, casino.bob) == [1000, 1000]


async def test_cancelling_a_final_is_tried_again_after_a_failed_write(
    casino, stack, errors, monkeypatch
):
    submit, failures = play.submit, [sqlite3.OperationalError("database or disk is full")]

    def fail_once(tx, table_id, place, command):
        if isinstance(command, Close) and failures:
            raise failures.pop()
        return submit(tx, table_id, place, command)

    monkeypatch.setattr(play, "submit", fail_once)
    await start(casino, entry="100", minutes=1)
    await join(casino, casino.alice, casino.bob)
    await play_a_hand(casino, stack, casino.alice, casino.bob)
    await casino.deny("send_messages")
    await casino.wait(300)
    assert len(errors) == 1
    errors.clear()
    assert await balances(casino, casino.alice, casino.bob) == [1000, 1000]


async def test_advice_to_a_finalist_leads_to_no_other_table(casino, stack):
    await reach_the_final(casino, stack)
    for who in (casino.alice, casino.bob):
        await casino.click(who, "I'm here")
    assert "from 10 to 500" in said(await casino.click(casino.alice, "Help"))
    assert "has its own rules" in said(await casino.slash(casino.alice, "rules"))
    assert "whose turn it is to bet" in said(await casino.slash(casino.alice, "hit"))
    assert "can't leave a final" in said(await casino.slash(casino.alice, "leave"))


async def test_a_hidden_member_is_not_named_among_the_leaders(casino, stack):
    await start(casino)
    await play_a_hand(casino, stack, casino.alice)
    await casino.admin("board hide", member=casino.alice, reason="1")
    assert "`1` A former player" in text_of(card(casino))


async def test_a_new_season_wipes_no_prize(casino, stack):
    await start(casino, prize="200", final=0)
    await play_a_hand(casino, stack, casino.alice, cards=WIN)
    await play_a_hand(casino, stack, casino.bob)
    stack(TO_PLAY)
    hand = await casino.solo(casino.alice, 100)
    await reset(casino, "season")
    await casino.admin("tournament finish")
    await casino.tap(casino.alice, hand, "Stand")
    assert await balances(casino, casino.alice, casino.bob) == [1140, 1060]


async def test_a_prize_that_waited_for_a_reset_leaves_the_pot_on_erasure(casino, stack):
    await start(casino, prize="200", final=0)
    await play_a_hand(casino, stack, casino.alice, cards=WIN)
    await play_a_hand(casino, stack, casino.bob)
    stack(TO_PLAY)
    hand = await casino.solo(casino.alice, 100)
    await reset(casino, "season")
    await casino.admin("tournament finish")
    await erase(casino, casino.alice)
    await casino.tap(casino.alice, hand, "Stand")
    await casino.wait(5)
    assert str(casino.alice.id) not in str(casino.dump())
    with snapshot_of(casino.path) as db:
        assert db.execute("SELECT sum(owed) FROM entrants").fetchone() == (0,)


async def test_time_that_the_bot_was_down_is_given_back(casino, monkeypatch):
    monkeypatch.setattr(scheduler, "TICK_SECONDS", 97)
    await start(casino, minutes=10)
    await casino.wait(300)
    await casino.stop()
    await casino.env.advance_time(5000)
    await casino.restart()
    ends_at = int(text_of(card(casino)).split("<t:")[1].split(":")[0])
    assert 300 <= ends_at - casino.env.now().timestamp() <= 300 + 97
    await casino.wait(250)
    assert "Play now" in text_of(card(casino))
    await casino.wait(200)
    assert "enough players" in text_of(card(casino))


async def test_a_deleted_message_comes_back(casino, stack):
    await reach_the_final(casino, stack, final=1)
    for message in (card(casino), casino.table()):
        casino.env.backend.delete_message(casino.channel.id, message.id)
    await casino.restart()
    assert "The final is on" in text_of(card(casino))
    assert "I'm here" in casino.enabled()


async def test_standings_are_painted_no_more_than_every_few_seconds(casino, monkeypatch):
    await start(casino)
    monkeypatch.setattr(scheduler, "PAINT_SECONDS", 5)
    await join(casino, casino.alice, casino.bob, casino.carol)
    assert len(casino.requests("PATCH", "/channels/")) == 1
    await casino.wait(11)
    assert len(casino.requests("PATCH", "/channels/")) == 2
    assert "3 players" in text_of(card(casino))


async def test_a_weekly_one_stops_after_three_that_nobody_enters(casino):
    began = int(casino.env.now().timestamp())
    await start(casino, weekly=True, minutes=1)
    await casino.wait(100)
    assert f"<t:{began + WEEK}:F>" in text_of(card(casino))
    await join(casino, casino.alice)
    await casino.wait_days(36)
    assert len(casino.dump()["tournaments"]) == 5
    assert "it won't repeat" in text_of(card(casino))


async def test_one_that_cannot_be_announced_is_off(casino):
    casino.env.inject_error("POST", "/channels/*", status=403, code=50001)
    assert "so I cancelled it" in said(await casino.admin("tournament start"))
    assert "no tournament" in said(await casino.slash(casino.alice, "tournament join"))
