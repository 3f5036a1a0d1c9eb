"""No hand runs out of time while Discord is out of reach."""

import asyncio

TWENTY_AGAINST_SEVENTEEN = "10S 9H 10D 8C"
TURN_SECONDS, SOLO_SECONDS, OUTAGE_SECONDS = 30, 3600, 92
STILL_STAKED, WON = (900, 100), (1100, 0)


async def sit_out_a_gateway_outage(casino):
    """Drop the gateway, and let time pass until the moment that it is back.

    A listener does it, because SimCord's clock holds only inside the bot's own tasks.
    """

    async def on_guild_role_create(_):
        shard = casino.bot.get_shard(0)
        await shard.disconnect()
        await asyncio.sleep(OUTAGE_SECONDS)
        await shard.reconnect()

    casino.bot.add_listener(on_guild_role_create)
    casino.guild.create_role("Sets off the listener")
    await casino.env.settle()
    await casino.wait(OUTAGE_SECONDS)


async def test_a_turn_waits_for_the_gateway_and_then_has_all_its_time_again(casino, stack):
    stack(TWENTY_AGAINST_SEVENTEEN)
    await casino.deal(casino.alice)

    await sit_out_a_gateway_outage(casino)
    assert await casino.chips(casino.alice) == STILL_STAKED
    assert casino.pings() == []

    await casino.wait(TURN_SECONDS - 1)
    assert await casino.chips(casino.alice) == STILL_STAKED
    await casino.wait(10)
    assert await casino.chips(casino.alice) == WON


async def test_a_turn_waits_while_discord_fails_to_edit_the_table(casino, stack):
    stack(TWENTY_AGAINST_SEVENTEEN)
    await casino.deal(casino.alice)

    casino.env.inject_error("PATCH", "*", status=503, times=None)
    await casino.wait(OUTAGE_SECONDS)

    assert await casino.chips(casino.alice) == STILL_STAKED


async def test_a_solo_hand_waits_for_the_gateway(casino, stack):
    stack(TWENTY_AGAINST_SEVENTEEN)
    await casino.solo(casino.alice, 100)
    await casino.wait(SOLO_SECONDS - 10)

    await sit_out_a_gateway_outage(casino)
    assert await casino.chips(casino.alice) == STILL_STAKED

    await casino.wait(SOLO_SECONDS + 10)
    assert await casino.chips(casino.alice) == WON
