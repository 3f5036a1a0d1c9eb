"""Nobody is dealt in unseen, and nobody loses the table from under their finger."""

import pytest

from tests.support.casino import buttons_of, said, text_of

ONE_SEAT, TWO_SEATS = "10S 9H 2D 8C 2S 2H", "10S 10H 9C 9D 8H 10C"


def is_last_for(casino, who):
    return casino.channel.history(viewer=who)[-1].id == casino.table().id


async def chat(casino, messages=3):
    for _ in range(messages):
        await casino.carol.send(casino.channel, "chatter")


@pytest.mark.parametrize("cover", ["chat", "help"])
async def test_a_table_that_is_covered_after_the_last_tap_comes_down_for_the_deal(
    casino, stack, cover
):
    stack(ONE_SEAT)
    await casino.play(casino.alice, 100)
    await (chat(casino, 40) if cover == "chat" else casino.slash(casino.alice, "help"))
    await casino.wait(15)
    assert "**12**" in casino.text()
    assert is_last_for(casino, casino.alice)


async def test_a_newcomer_who_follows_the_help_is_shown_their_cards(casino, stack):
    stack("AS 9H KD 7C", TWO_SEATS)
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Leave")
    await casino.slash(casino.bob, "help")
    assert casino.table().jump_url in said(await casino.play(casino.bob, 100))
    await casino.bet_by_form(casino.alice, 10)
    await casino.wait(15)
    assert "👉 **Bob**" in casino.text()
    assert is_last_for(casino, casino.bob)


async def test_a_table_that_is_in_sight_stays_where_it_is(casino, stack):
    stack(ONE_SEAT, ONE_SEAT)
    first = (await casino.play(casino.alice, 100)).response
    await casino.wait(15)
    for label in ("Stand", "Bet again"):
        await casino.click(casino.alice, label)
    assert [message.id for message in casino.public()] == [first.id]


async def test_a_tap_on_its_way_to_the_old_message_still_counts(casino, stack):
    stack(ONE_SEAT)
    old = (await casino.play(casino.alice, 100)).response
    form = await casino.click(casino.bob, "Bet…")
    lit = {b["custom_id"] for b in buttons_of(old).values() if not b["disabled"]}
    await chat(casino)
    await casino.click(casino.alice, "Deal")
    table = casino.table()
    assert table.jump_url in text_of(old)
    assert {button["custom_id"] for button in buttons_of(old).values()} == lit
    receipt = said(await casino.bob.submit_modal(form, {"amount": "40"}))
    assert "in for the next round" in receipt
    assert table.jump_url in receipt
    await casino.wait(2)
    assert table.jump_url in said(await casino.tap(casino.alice, old, "Leave"))
    await casino.wait(15)
    await casino.click(casino.alice, "Hit")
    assert old.id not in [message.id for message in casino.public()]


async def test_a_move_on_its_way_to_the_old_message_is_made_and_shown(casino, stack):
    stack("10S 2H 9C 9D 3H 10C 4S")
    await casino.deal(casino.alice, casino.bob)
    await casino.click(casino.alice, "Stand")
    old = casino.table()
    await casino.slash(casino.alice, "play")
    assert "**9**" in said(await casino.tap(casino.bob, old, "Hit"))
    assert "**9**" in casino.text()


@pytest.mark.parametrize("ending", ["a tap", "a command", "time runs out"])
async def test_a_buried_table_comes_down_when_a_turn_starts(casino, stack, ending):
    stack(TWO_SEATS)
    await casino.deal(casino.alice, casino.bob)
    await chat(casino)
    if ending == "a tap":
        await casino.click(casino.alice, "Stand")
    elif ending == "a command":
        await casino.slash(casino.alice, "stand")
    else:
        await casino.wait(30)
    assert "👉 **Bob**" in casino.text()
    assert is_last_for(casino, casino.bob)


async def test_the_table_stays_under_the_finger_during_a_turn(casino, stack):
    stack(ONE_SEAT)
    await casino.deal(casino.alice)
    table = casino.table()
    await chat(casino)
    await casino.click(casino.alice, "Hit")
    assert casino.table().id == table.id


async def test_the_player_whose_turn_it_is_can_always_bring_the_table_down(casino, stack):
    stack(TWO_SEATS)
    await casino.deal(casino.alice, casino.bob)
    await casino.slash(casino.bob, "play")
    await chat(casino)
    assert "just moved" in said(await casino.slash(casino.bob, "play"))
    await casino.slash(casino.alice, "play")
    assert is_last_for(casino, casino.alice)


@pytest.mark.parametrize("is_buried", [True, False])
async def test_a_lone_player_is_pinged_if_the_table_is_buried(casino, stack, is_buried):
    stack(ONE_SEAT)
    await casino.deal(casino.alice)
    await chat(casino, 3 if is_buried else 0)
    await casino.wait(16)
    assert [casino.table().jump_url in ping.content for ping in casino.pings()] == [
        True
    ] * is_buried


async def test_a_bystander_cannot_snatch_the_table_or_use_up_its_edits(casino, stack):
    stack(ONE_SEAT)
    await casino.play(casino.alice, 100)
    table = casino.table()
    for _ in range(20):
        assert table.jump_url in said(await casino.slash(casino.bob, "play"))
        await casino.env.advance_time(0.6)
    assert [message.id for message in casino.public()] == [table.id]
    assert len(casino.requests("PATCH")) <= 3
    await casino.click(casino.alice, "Deal")
    assert is_last_for(casino, casino.bob)


async def test_an_empty_table_moves_once_in_half_a_minute(casino):
    await casino.slash(casino.bob, "play")
    assert casino.table().jump_url in said(await casino.slash(casino.bob, "play"))
    await casino.wait(30)
    assert (await casino.slash(casino.bob, "play")).response.id == casino.public()[0].id


async def test_a_deal_that_an_admin_sets_off_comes_down_too(casino, stack):
    stack("AS AH 9C KD KH 10C", ONE_SEAT)
    await casino.deal(casino.alice, casino.bob)
    await casino.click(casino.alice, "Bet again")
    await chat(casino)
    await casino.admin("kick", member=casino.bob, reason="test")
    assert "**12**" in casino.text()
    assert is_last_for(casino, casino.alice)
