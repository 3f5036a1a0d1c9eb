"""The panel's line about card counters."""

from bot.engine.rulebook import rulebook
from bot.game.table.modes.solo import games_offered
from tests.support.casino import said


async def counters_line(casino, **options):
    panel = said(await casino.admin("rules", **options))
    return next((line for line in panel.splitlines() if "card counter" in line), None)


async def test_following_the_advice_leaves_no_shoe_that_lasts(casino):
    await casino.set(solo_shoe="yes")
    await casino.admin("preset", name="downtown", channel=casino.channel)
    assert "set **Shuffle after** to 0" in await counters_line(casino)
    await casino.admin("set", rule="Shuffle after", value="0")
    assert f"can still win in {casino.channel.mention}" in await counters_line(casino)
    assert "can beat this table" in await counters_line(casino, channel=casino.channel)
    await casino.admin("set", rule="Shuffle after", value="0", channel=casino.channel)
    assert await counters_line(casino) is None
    rules = (await casino.bot.engine.read(rulebook, casino.guild.id)).rules(casino.channel.id)
    assert {each.penetration for each in (rules, *games_offered(rules).values())} == {0}


async def test_narrow_limits_get_no_line(casino):
    await casino.set(max_bet=9)
    assert await counters_line(casino) is None
    await casino.set(max_bet=10)
    assert await counters_line(casino)
