"""Which taps count. SimCord, like Discord, refuses one whose id has left the message."""

import gc

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import as_another_release_drew_it


async def test_a_neighbours_tap_changes_no_id(casino, stack):
    stack("10S 2H 9D AC 9S 3H 9H 7C 2S 10D")
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await casino.set(turns="together")
    await casino.play(alice, 100)
    betting = casino.ids()

    async def ids_after(*taps):
        for who, label in taps:
            await casino.click(who, label)
        return casino.ids()

    for who in (bob, carol):
        await casino.bet_by_form(who, 100)
    assert await ids_after((alice, "Deal"), (bob, "Deal")) == betting
    insurance = await ids_after((carol, "Deal"))
    assert await ids_after((alice, "Insure"), (bob, "No insurance")) == insurance
    turns = await ids_after((carol, "No insurance"))
    assert "Insure" not in turns
    assert await ids_after((bob, "Hit"), (bob, "Hit"), (alice, "Stand"), (bob, "Stand")) == turns
    results = await ids_after((carol, "Stand"), (alice, "Bet again"))
    assert all(results[label] == betting[label] for label in ("Bet…", "Leave", "Clear bet"))


async def test_in_order_each_decision_has_ids_of_its_own(casino, stack):
    stack("2S 10H 9C 3D 3H 10C 2H")
    await casino.deal(casino.alice, casino.bob)
    first = casino.ids()
    await casino.play(casino.carol, 5)
    await casino.slash(casino.carol, "leave")
    assert casino.ids() == first
    await casino.click(casino.alice, "Hit")
    assert casino.ids()["Hit"] != first["Hit"]


async def test_a_neighbour_leaving_a_home_game_changes_no_id(casino):
    await casino.slash(casino.alice, "home start", dealer=casino.alice)
    for who in (casino.bob, casino.carol):
        await casino.click(who, "Join")
    await casino.click(casino.alice, "Start")
    before = casino.ids()
    await casino.click(casino.carol, "Leave")
    assert casino.ids() == before
    assert "to 250." in str((await casino.click(casino.bob, "Bet…")).modal)


@pytest.mark.parametrize("turns", ["in-order", "together"])
@pytest.mark.parametrize(
    ("cards", "before", "label"),
    [
        ("2S 9H 3D 8C 2H 4H", [], "Hit"),
        ("8S 9H 8D 8C 10H 4H", ["Split"], "Stand"),
        ("AS 9H KD 7C", [], "Bet again"),
    ],
)
async def test_a_tap_within_half_a_second_of_the_last_is_ignored(
    casino, stack, turns, cards, before, label
):
    stack(cards, *["AS 9H KD 7C"] * 2)
    await casino.admin("set", rule="turns", value=turns)
    await casino.deal(casino.alice)
    for each in (*before, label):
        await casino.click(casino.alice, each)
    once = casino.text(), await casino.chips(casino.alice)
    for _ in range(3):
        await casino.wait(0.25)
        again = await casino.alice.click(casino.table(), label=label)
        assert again.acknowledged
        assert not again.followups
        assert (casino.text(), await casino.chips(casino.alice)) == once
    await casino.wait(0.8 if label == "Stand" else 0.55)
    await casino.alice.click(casino.table(), label=label)
    assert casino.text() != once[0]


@pytest.mark.parametrize("turns", ["in-order", "together"])
async def test_a_tap_made_before_the_last_one_was_shown_shows_it_instead(casino, stack, turns):
    stack("2S 9H 3D 8C 2H 4H")
    await casino.admin("set", rule="turns", value=turns)
    await casino.deal(casino.alice)
    casino.env.inject_error("PATCH", "*", status=503, times=None)
    await casino.slash(casino.alice, "hit")
    await casino.wait(5)
    assert "did nothing" in said(await casino.click(casino.alice, "Hit"))
    assert "`2♠` `3♦` `2♥` **7**" in casino.text()


@pytest.mark.parametrize(
    ("permission", "name"),
    [("send_messages", "Send Messages"), ("use_application_commands", "Use Application Commands")],
)
async def test_a_member_who_may_not_write_or_use_commands_cannot_bet_by_button(
    casino, stack, permission, name
):
    stack("10S 9H 10D 8C")
    alice = casino.alice
    await casino.deal(alice)
    form = await casino.click(alice, "Bet…")
    denied = discord.Permissions(**{permission: True})
    overwrite = Overwrite(alice.id, OverwriteType.MEMBER, 0, denied.value)
    casino.env.backend.set_overwrite(casino.channel.id, overwrite)
    assert name in said(await alice.submit_modal(form, {"amount": "5"}))
    await casino.click(alice, "Stand")
    for label in ("Bet…", "Bet again"):
        assert name in said(await casino.click(alice, label))
    assert await casino.chips(alice) == (1100, 0)


@pytest.mark.parametrize("unknown", ["fold:3", "move:forfeit:3", "move:hit", "move:hit:3:4"])
async def test_an_id_from_another_release_brings_the_table_up_to_date(casino, stack, unknown):
    stack("2S 9H 3D 8C 2H")
    await casino.deal(casino.alice)
    before = casino.text(), casino.ids()
    as_another_release_drew_it(casino, casino.table(), "Hit", unknown)
    assert "I've updated the table" in said(await casino.click(casino.alice, "Hit"))
    assert (casino.text(), casino.ids()) == before
    await casino.click(casino.alice, "Hit")
    assert "**7**" in casino.text()


async def test_other_messages_from_another_release_say_what_to_do(casino):
    question = private_message(await casino.slash(casino.alice, "account forget"))
    as_another_release_drew_it(casino, question, "Erase here", "forget:somewhere")
    await casino.alice.click(question, label="Erase here")
    assert "buttons no longer work" in text_of(question)
    assert not buttons_of(question)
    await casino.wait(2)
    public = await casino.post_button("fold")
    assert "buttons no longer work" in said(await casino.alice.click(public, label="Tap"))


async def test_a_tap_is_freed_without_the_garbage_collector(casino, stack):
    stack("2S 9C 3D 10C 2H 2D 2C")
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Hit")
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        for _ in range(2):
            await casino.click(casino.alice, "Hit")
        gc.collect()
        assert not any(isinstance(each, discord.Interaction) for each in gc.garbage)
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
