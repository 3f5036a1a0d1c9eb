"""A solo player at a real process, over the loopback Discord."""

import asyncio
import re
import time

from bot.session.taps import SAME_SPOT_SECONDS
from bot.store import audit
from bot.store.schema import snapshot_of
from bot.ui.layout.components import version_of
from tests.support.stored import tables_by_channel
from tests.wire.messages import buttons_of, text_of
from tests.wire.servers import MANAGE_SERVER, PRIVATE

TAP_SECONDS = 0.55


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)


async def lift_finger(fake, table, user=1):
    """Wait until this player's next tap there would not be the second of a double tap."""
    finger = user, int(table["channel_id"])
    was_a_bet = fake.tapped.get(finger, "").startswith(("seat:again", "first-bet"))
    bets_again = was_a_bet and "Bet again" in buttons_of(table)
    pause = SAME_SPOT_SECONDS + 0.05 if bets_again else TAP_SECONDS
    await asyncio.sleep(fake.tapped_at.get(finger, 0) + pause - time.monotonic())


async def tap(fake, table, label, **who):
    """Click, and wait for the table to show the outcome."""
    await lift_finger(fake, table, who.get("user", 1))
    version = version_shown(table)
    click = await fake.click(table, buttons_of(table)[label], **who)
    await until(lambda: version_shown(table) > version)
    return click


async def make_players_rich(fake):
    """So that nobody goes broke in a long run."""
    for number, channel in enumerate(fake.channels[: len(fake.guilds)]):
        setting = {"setting": "starting_chips", "value": "1m"}
        admin = {"user": 10**6 + number, "permissions": MANAGE_SERVER}
        await fake.slash("blackjack-admin economy", setting, channel=channel, **admin)


async def switch_off_the_reveal(fake):
    for number, channel in enumerate(fake.channels[: len(fake.guilds)]):
        await set_rule(fake, "reveal", "no", user=10**6 + number, channel=channel)


async def set_rule(fake, rule, value, **who):
    """The answer waits for the worker. Were it to come during play, it would bury the table."""
    options = {"rule": rule, "value": value}
    asked = await fake.slash("blackjack-admin set", options, permissions=MANAGE_SERVER, **who)
    await until(lambda: text_of(asked.message))


async def open_table(fake, **who):
    opened = await fake.slash("blackjack play", {"bet": "5"}, **who)
    await until(lambda: tables_in(fake, opened.channel_id))
    table = table_in(fake, opened.channel_id)
    await tap(fake, table, "Deal", **who)
    return table


async def reach_a_decision(fake, table, **who):
    """One at which Hit is taken at its word."""
    while not ("Hit" in buttons_of(table) and may_hit(text_of(table))):
        await tap(fake, table, next_label(table), **who)


async def in_mid_hand(fake, **who):
    table = await open_table(fake, **who)
    await reach_a_decision(fake, table, **who)
    await lift_finger(fake, table)
    return table


def next_label(table, chance=None):
    """Stand, or with `chance` hit one time in three."""
    buttons = buttons_of(table)
    if "Hit" in buttons:
        return "Hit" if chance and may_hit(text_of(table)) and chance.random() < 1 / 3 else "Stand"
    return next(
        label for label in ("No insurance", "Deal", "Bet again", "Bet 10") if label in buttons
    )


def may_hit(hands):
    """Without being asked whether it is meant."""
    return not re.search(r"\*\*(19|20)\*\*", hands)


def version_shown(table):
    return version_of(table["components"])


def tables_in(fake, channel):
    ours = (m for m in fake.messages.values() if int(m["channel_id"]) == channel)
    public = (m for m in ours if not m["flags"] & PRIVATE and not is_signpost(m))
    return [message for message in public if version_shown(message) is not None]


def is_signpost(message):
    return "has moved down" in text_of(message)


def table_in(fake, channel):
    return tables_in(fake, channel)[-1]


def stored_tables(folder):
    """By channel, after checking the ledger."""
    with snapshot_of(folder / "blackjack.db") as db:
        assert list(audit.problems(db)) == []
        return {channel: stored.table for channel, stored in tables_by_channel(db).items()}
