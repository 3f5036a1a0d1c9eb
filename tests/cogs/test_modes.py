"""Pontoon, and everyone playing at once."""

from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import all_rules


async def test_pontoon_from_start_to_finish_with_a_restart(casino, stack):
    stack("2S 10H KC 3D 4H 9C 4S 2H 5D 5H")
    await casino.admin("preset", name="pontoon")
    await casino.deal(casino.alice, casino.bob)
    assert "**Dealer**\n## `??` `??`" in casino.text()
    assert casino.enabled() >= {"Twist", "Buy"}
    assert not {"Hit", "Insure", "Surrender"} & set(buttons_of(casino.table()))
    assert "**Stick** only on 15" in said(await casino.slash(casino.alice, "stand"))
    assert "isn't offered" in said(await casino.slash(casino.alice, "surrender"))
    assert "bought 200" in said(await casino.slash(casino.alice, "double"))
    await casino.restart()
    await casino.click(casino.alice, "Twist")
    assert "Five-card trick!" in said(await casino.slash(casino.alice, "hit"))
    await casino.wait(30)  # Bob's 14 is twisted to 19, and ties the dealer.
    assert await casino.chips(casino.alice) == (1400, 0)
    assert await casino.chips(casino.bob) == (900, 0)


async def test_help_rules_and_the_panel_follow_the_channels_game(casino):
    await casino.admin("preset", name="pontoon", channel=casino.channel)
    guide = said(await casino.slash(casino.alice, "help"))
    assert "**Twist**" in guide
    assert "Insure" not in guide
    assert "Surrender" not in await all_rules(casino)
    panel = private_message(await casino.admin("rules", channel=casino.channel))
    assert "Surrender" not in text_of(panel) + str(panel.components[0]["components"][:-3])
    refusal = await casino.admin("set", rule="peek", value="no", channel=casino.channel)
    assert "no effect on Pontoon" in said(refusal)


async def test_together_from_start_to_finish_with_a_restart(casino, stack):
    stack("10S 5H 2D 9C 9S 6H 3D 9D 10H 2S 2H")
    alice, bob, carol = casino.alice, casino.bob, casino.carol
    await casino.set(turns="together")
    await casino.deal(alice, bob, carol)
    assert casino.text().count("👉") == 3
    await casino.click(bob, "Double")
    await casino.restart()
    await casino.click(carol, "Hit")
    await casino.click(alice, "Stand")
    await casino.slash(carol, "stand")
    assert [(await casino.chips(who))[0] for who in (alice, bob, carol)] == [1100, 1200, 900]


async def test_together_a_player_who_keeps_acting_outlasts_the_shared_clock(casino, stack):
    stack("10S 2H 9C 9S 2D 9D 2S 3S 3H")
    await casino.set(turns="together")
    await casino.deal(casino.alice, casino.bob)
    for _ in range(3):
        await casino.wait(20)
        await casino.click(casino.bob, "Hit")
    assert "Your turn, **Bob**\n" in casino.text()
    assert "`2♥` `2♦` `2♠` `3♠` `3♥` **12**" in casino.text()
    await casino.wait(30)
    assert "Bet again" in casino.enabled()
    assert casino.pings() == []
