"""A ban with a duration ends by itself."""

import pytest

from bot.features.admin.actions import ban_seconds
from bot.game.refusals import Refusal
from tests.support.admins import exported
from tests.support.casino import said, text_of
from tests.support.members import erase

BLACKJACK = "AS 9H KD 7C"
HOUR, DAY = 3600, 86_400


async def ban(casino, who, duration=None):
    options = {"duration": duration} if duration else {}
    return said(await casino.admin("ban", member=who, reason="spam", **options))


async def is_banned(casino, who):
    return "banned" in text_of(await casino.solo(who, 5))


async def board(casino):
    return text_of((await casino.slash(casino.bob, "leaderboard")).response)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("10m", 600),
        ("1 minute", 60),
        ("1h30m", 5400),
        ("12 Hours", 12 * HOUR),
        ("7d", 7 * DAY),
        ("1.5 days", 36 * HOUR),
        ("3mo", 90 * DAY),
        ("1 year", 365 * DAY),
    ],
)
def test_durations_are_read_as_moderators_type_them(typed, seconds):
    assert ban_seconds(typed) == seconds


@pytest.mark.parametrize("typed", ["7", "0h", "30s", "-1d", "2 years", "soon", " ", "9" * 5000])
def test_an_unclear_or_extreme_duration_is_refused(typed):
    with pytest.raises(Refusal):
        ban_seconds(typed)


async def test_a_bad_duration_bans_nobody(casino):
    assert "from 1 minute to 1 year" in await ban(casino, casino.alice, "7")
    assert "Nobody is banned" in said(await casino.admin("bans"))


async def test_everything_says_until_when_and_the_ban_ends_then(casino, stack):
    stack(BLACKJACK)
    await casino.solo(casino.alice, 100)
    reply = await ban(casino, casino.alice, "2 hours")
    until = int(reply.partition("<t:")[2].partition(":")[0])
    assert until == pytest.approx(casino.env.now().timestamp() + 2 * HOUR, abs=10)
    for answer in (casino.admin("bans"), casino.admin("log"), casino.play(casino.alice, 5)):
        assert f"until <t:{until}:" in said(await answer)
    assert (await exported(casino, what="log"))[2][0]["detail"].startswith("until 20")

    await casino.wait(2 * HOUR - 60)
    assert await is_banned(casino, casino.alice)
    assert "Alice" not in await board(casino)
    await casino.wait(61)
    assert "Alice" in await board(casino)
    assert "Nobody is banned" in said(await casino.admin("bans"))
    assert not await is_banned(casino, casino.alice)


async def test_bans_end_through_a_restart_and_while_the_bot_is_off(casino):
    await ban(casino, casino.alice, "1h")
    await ban(casino, casino.bob, "3h")
    await casino.stop()
    await casino.wait(2 * HOUR)
    await casino.restart()
    assert not await is_banned(casino, casino.alice)
    assert await is_banned(casino, casino.bob)
    await casino.wait(HOUR + 1)
    assert not await is_banned(casino, casino.bob)


async def test_a_new_ban_replaces_the_last(casino):
    for who, first, then in ((casino.alice, "1h", None), (casino.bob, None, "1h")):
        await ban(casino, who, first)
        await ban(casino, who, then)
    await ban(casino, casino.carol, "1h")
    await casino.admin("unban", member=casino.carol)
    await ban(casino, casino.carol)
    await casino.wait(HOUR + 1)
    banned = [await is_banned(casino, who) for who in (casino.alice, casino.bob, casino.carol)]
    assert banned == [True, False, True]


async def test_erasure_neither_ends_a_timed_ban_nor_makes_it_last(casino):
    await casino.slash(casino.alice, "daily")
    await ban(casino, casino.alice, "1h")
    await erase(casino, casino.alice)
    assert await is_banned(casino, casino.alice)
    await casino.wait(HOUR + 1)
    assert not await is_banned(casino, casino.alice)


async def test_an_entrant_gets_their_place_back_if_the_ban_ends_during_qualifying(casino, stack):
    stack(BLACKJACK)
    await casino.admin("tournament start")
    await casino.slash(casino.alice, "tournament play", bet="100")
    await ban(casino, casino.alice, "5m")
    assert "Alice" not in said(await casino.slash(casino.bob, "tournament standings"))
    await casino.wait(301)
    assert "Alice" in said(await casino.slash(casino.bob, "tournament standings"))
