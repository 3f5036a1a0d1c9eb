"""A round at a private table opens only for its player and the admins, until it is shared."""

import pytest

from tests.support.casino import private_message, said, text_of
from tests.support.members import erase
from tests.support.tournaments import bet, start

LOSS = "10S 10H 8D 10C"
CLOSED = "played in private"


async def lose_a_solo_round(casino, stack):
    stack(LOSS)
    table = await casino.solo(casino.alice, 137)
    await casino.tap(casino.alice, table, "Stand")
    return table


async def answers_to(casino, who, round_id):
    """What every way of reaching a round by its id says."""
    with casino.patience(12):
        answers = [
            said(await casino.slash(who, command, round=round_id))
            for command in ("history", "fair verify")
        ]
        for custom_id in (f"review:{round_id}", f"round:{round_id}:0"):
            message = await casino.post_button(custom_id)
            result = await casino.tap(who, message, "Tap")
            answers.append(text_of(result.response))
    return answers


async def opens_for(casino, who, round_id="1-1"):
    answers = await answers_to(casino, who, round_id)
    if any(CLOSED in answer for answer in answers):
        assert all(CLOSED in answer and "137" not in answer for answer in answers)
        return False
    assert all(f"Round {round_id}" in answer for answer in answers)
    return True


async def test_a_solo_round_opens_for_its_player_and_admins_until_it_is_shared(casino, stack):
    role = casino.guild.create_role("Pit boss")
    manager = casino.member("Max", roles=[role])
    await casino.admin("manager", role=role)
    table = await lose_a_solo_round(casino, stack)
    for who in (casino.alice, casino.ada, manager):
        assert await opens_for(casino, who)
    assert not await opens_for(casino, casino.bob)

    await casino.tap(casino.alice, table, "Share")
    await lose_a_solo_round(casino, stack)
    await casino.restart()
    assert await opens_for(casino, casino.bob)
    assert not await opens_for(casino, casino.bob, "1-2")


async def test_a_share_that_discord_refuses_opens_nothing(casino, stack):
    table = await lose_a_solo_round(casino, stack)
    casino.env.inject_error("POST", "*/callback", status=503)
    await casino.tap(casino.alice, table, "Share")
    assert casino.public() == []
    assert not await opens_for(casino, casino.bob)


async def test_erasure_leaves_a_private_round_closed(casino, stack):
    await lose_a_solo_round(casino, stack)
    await erase(casino, casino.alice)
    assert not await opens_for(casino, casino.bob)


async def test_a_qualifying_round_is_private(casino, stack):
    stack(LOSS)
    await start(casino)
    table = await bet(casino, casino.alice, 137)
    await casino.tap(casino.alice, table, "Stand")
    assert "Round 1-1" in said(await casino.tap(casino.alice, table, "Review"))
    assert not await opens_for(casino, casino.bob)


async def test_a_round_at_the_channels_table_is_public(casino, stack):
    stack(LOSS)
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Stand")
    assert await opens_for(casino, casino.bob)


@pytest.mark.parametrize("reason", ["closed channel", "ban"])
async def test_the_leaderboard_is_private_where_a_member_may_not_play(casino, reason):
    await casino.slash(casino.alice, "daily")
    if reason == "ban":
        await casino.admin("ban", member=casino.bob, reason="spam")
    else:
        await casino.admin("channels add", channel=casino.guild.create_text_channel("casino"))
    assert "Alice" in text_of(private_message(await casino.slash(casino.bob, "leaderboard")))
    await casino.slash(casino.bob, "give", member=casino.alice, amount="5")
    assert casino.public() == []


async def test_a_gift_in_a_closed_channel_is_made_without_being_announced(casino):
    await casino.economy(gift_account_days=0)
    await casino.admin("channels add", channel=casino.guild.create_text_channel("casino"))
    assert "Alice" in said(await casino.slash(casino.bob, "give", member=casino.alice, amount="5"))
    assert await casino.chips(casino.alice) == (1005, 0)
    assert casino.public() == []
