"""A solo player at a real process, over the loopback Discord."""

import asyncio

from bot.store import audit, tables
from bot.store.schema import snapshot_of
from tests.wire.messages import buttons_of
from tests.wire.servers import MANAGE_SERVER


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


async def make_players_rich(fake):
    """So that nobody goes broke in a long run."""
    for number, channel in enumerate(fake.channels[: len(fake.guilds)]):
        setting = {"setting": "starting_chips", "value": "1m"}
        admin = {"user": 10**6 + number, "permissions": MANAGE_SERVER}
        await fake.slash("blackjack-admin economy", setting, channel=channel, **admin)


async def open_table(fake, **who):
    opened = await fake.slash("blackjack play", {"bet": "5"}, **who)
    await tap(fake, opened.message, "Deal", **who)
    return opened.message


async def reach_a_decision(fake, table, **who):
    while "Hit" not in buttons_of(table):
        await tap(fake, table, next_label(table), **who)


def next_label(table, chance=None):
    """Stand, or with `chance` hit one time in three."""
    buttons = buttons_of(table)
    if "Hit" in buttons:
        return "Hit" if chance and chance.random() < 1 / 3 else "Stand"
    return next(label for label in ("No insurance", "Deal", "Bet again") if label in buttons)


def version_shown(table):
    return int(buttons_of(table)["Bet…"].split(":")[1])


def table_in(fake, channel):
    """The newest message there that is a table."""
    ours = (m for m in reversed(fake.messages.values()) if int(m["channel_id"]) == channel)
    return next(message for message in ours if "Bet…" in buttons_of(message))


def stored_tables(folder):
    """By channel, after checking the ledger."""
    with snapshot_of(folder / "blackjack.db") as db:
        assert list(audit.problems(db)) == []
        return {place.channel_id: tables.load(db, place).table for place in tables.places(db)}
