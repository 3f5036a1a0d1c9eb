"""Faults that players report of other blackjack bots."""

import asyncio
import json

import pytest

from bot.game.parsing.amounts import Word
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.table.commands import Bet
from bot.store.displays import Place
from tests.support.casino import said
from tests.support.stored import submit


async def test_nothing_sent_holds_the_hole_card_or_the_dealers_total(casino, stack, caplog):
    caplog.set_level("INFO")
    stack("2S 9H 3D QC 2H 4H")
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Hit")
    await casino.slash(casino.alice, "hit")
    sent = json.dumps([r.json for r in casino.env.http_requests], ensure_ascii=False) + caplog.text
    assert "9♥" in sent
    assert not any(secret in sent for secret in ("Q♣", "QC", "**19**"))


@pytest.mark.parametrize(
    ("label", "cards"),
    [("Double", "8S 9H 8D 7C 5D"), ("Split", "8S 9H 8D 7C 5D"), ("Insure", "8S AH 8D 7C 5D")],
)
async def test_an_all_in_player_cannot_stake_more(casino, stack, label, cards):
    stack(cards)
    await casino.deal(casino.alice, bet="all")
    before = casino.text()
    if label == "Insure":
        assert "can't afford insurance" in before
        assert "can't afford insurance" in said(await casino.slash(casino.alice, "insurance"))
    else:
        assert "and you have 0" in said(await casino.click(casino.alice, label))
    assert casino.text() == before
    assert await casino.chips(casino.alice) == (0, 1000)


async def test_going_all_in_at_two_tables_at_once_places_one_bet(casino):
    bet = Bet(Person(casino.alice.id, "Alice"), Word.MOST)
    places = [Place(casino.guild.id, channel.id) for channel in (casino.channel, casino.thread())]
    submitted = (casino.bot.engine.write(submit, place, bet) for place in places)
    outcomes = await asyncio.gather(*submitted, return_exceptions=True)
    assert [isinstance(outcome, Refusal) for outcome in outcomes] == [False, True]
    assert await casino.chips(casino.alice) == (0, 1000)


async def test_someone_elses_button_gets_a_private_answer(casino, stack):
    stack("10S 10H 9C 2D 3H 10C")
    await casino.deal(casino.alice, casino.bob)
    assert "isn't your turn" in said(await casino.click(casino.bob, "Hit"))
    assert "no hand in play" in said(await casino.click(casino.carol, "Hit"))
    assert "`10♥` `3♥` **13**" in casino.text()


async def test_a_deleted_table_comes_back_with_the_same_cards(casino, stack):
    stack("2S 9H 3D 8C 2H")
    await casino.deal(casino.alice)
    casino.env.backend.delete_message(casino.channel.id, casino.table().id)
    await casino.slash(casino.alice, "hit")
    assert "`2♠` `3♦` `2♥`" in casino.text()


async def test_a_round_settles_without_permissions_and_the_next_command_names_them(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice)
    await casino.deny("view_channel", "send_messages")
    assert "**View Channel**" in said(await casino.slash(casino.alice, "double"))
    await casino.wait(30)
    assert await casino.chips(casino.alice) == (1100, 0)
    assert "**View Channel**" in said(await casino.slash(casino.alice, "balance"))
    assert "**Send Messages**" in said(await casino.play(casino.alice, 100))
    assert await casino.chips(casino.alice) == (1100, 0)


async def test_a_thread_needs_its_own_permission(casino):
    await casino.deny("send_messages_in_threads")
    refusal = said(await casino.play(casino.alice, 100, casino.thread()))
    assert "**Send Messages in Threads**" in refusal


async def test_when_nobody_acts_the_hand_is_paid_and_the_channel_goes_quiet(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.alice, bet=20)
    before = len(casino.env.http_requests)
    await casino.wait(3600)
    # Two looks at whether it is there, one at whether it is buried, and the result.
    assert len(casino.env.http_requests) == before + 4
    assert "**+20** · 20 beats 17\n-# balance 1,020" in casino.text()
    assert "+40" not in casino.text()
    await casino.restart()
    assert casino.bot.sessions.active == {}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", r"**\@everyone**"),
        ("# **x**", r"**\# \*\*x\*\***"),
        ("\u202eevil\u200f", "**evil**"),
        ("שרה", "**\u2068שרה\u2069**"),
        ("<@1> [a](http://b.c)", r"**\<\@1\> \[a\]\(http\://b\.c\)**"),
    ],
)
async def test_a_display_name_stays_text(casino, stack, name, shown):
    stack("10S 9H 10D 8C")
    await casino.deal(casino.member("plain", nick=name))
    assert f"👉 {shown} · bet" in casino.text()
    bodies = [r.json.get("data", r.json) for r in casino.requests("POST", "/callback")]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)
