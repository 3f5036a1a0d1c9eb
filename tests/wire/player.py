"""A solo player at a real process, over the loopback Discord."""

import asyncio

from tests.wire.fake_discord import buttons_of


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)


async def tap(fake, table, label, **who):
    """Click, and wait for the table to show the outcome."""
    button = buttons_of(table)[label]
    click = await fake.click(table, button, **who)
    await until(lambda: button not in buttons_of(table).values())
    return click


async def open_table(fake, **who):
    table = (await fake.slash("blackjack play", {"bet": "5"}, **who)).message
    await tap(fake, table, "Deal", **who)
    return table


async def reach_a_decision(fake, table, **who):
    while "Hit" not in (buttons := buttons_of(table)):
        await tap(fake, table, "No insurance" if "Insure" in buttons else "Bet again", **who)
