"""A solo player at a real process, over the loopback Discord."""

import asyncio
import re
import time

from bot.store import audit
from bot.store.schema import snapshot_of
from bot.ui.discord.taps import CHANGED_BUTTON_SECONDS, Tap, pause_between
from bot.ui.layout.components import rows_of, version_of
from tests.support.stored import tables_by_channel
from tests.wire.messages import buttons_of, name_of, text_of
from tests.wire.servers import MANAGE_SERVER, PRIVATE

TAP_SECONDS = 0.55
SURE_TAP_SECONDS = CHANGED_BUTTON_SECONDS + 0.05  # Whichever button is now under the finger.
USUAL_LABELS = ("No insurance", "Deal", "Bet again", "Bet 10", "Hit", "Stand")


async def until(condition, seconds=20):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (it watches another process)
            await asyncio.sleep(0.005)


def tap_on(components, name):
    """A tap on the button that has this label or id, as the guard against double taps sees it."""
    rows = rows_of(components)
    buttons = (each for row in rows for each in row.buttons)
    button = next((each for each in buttons if name in (*each, name_of(each.label))), None)
    return button and Tap(0, 0, rows, button)


def pause_before(tap, last):
    """The seconds after a player's last tap at which this one is sure to count."""
    return max(TAP_SECONDS, pause_between(last, tap) + 0.05 if tap and last else 0)


async def lift_finger(fake, table, user=1, label=None):
    """Wait until a tap on that button, or on any that `next_label` picks, would count."""
    finger = user, int(table["channel_id"])
    while last := fake.tapped.get(finger):
        shown = table["components"]
        taps = (tap_on(shown, each) for each in ([label] if label else USUAL_LABELS))
        pause = max(pause_before(each, tap_on(*last)) for each in taps)
        await asyncio.sleep(fake.tapped_at[finger] + pause - time.monotonic())
        if table["components"] == shown:  # Or another button may be under the finger by now.
            return


async def tap(fake, table, label, **who):
    """Click, and wait for the table to show the outcome."""
    await lift_finger(fake, table, who.get("user", 1), label)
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
    """One at which Hit and Stand are both taken at their word."""
    while not (
        "Hit" in buttons_of(table) and may_hit(text_of(table)) and may_stand(text_of(table))
    ):
        await tap(fake, table, next_label(table), **who)


async def in_mid_hand(fake, **who):
    table = await open_table(fake, **who)
    await reach_a_decision(fake, table, **who)
    await lift_finger(fake, table)
    return table


def next_label(table, chance=None):
    """Stand unless a card cannot hurt, or with `chance` hit one time in three."""
    buttons, hands = buttons_of(table), text_of(table)
    if "Hit" in buttons:
        gambles = chance and may_hit(hands) and chance.random() < 1 / 3
        return "Hit" if gambles or not may_stand(hands) else "Stand"
    return next(label for label in USUAL_LABELS if label in buttons)


def may_hit(hands):
    """Without being asked whether it is meant."""
    return not re.search(r"\*\*(19|20)\*\*", hands)


def may_stand(hands):
    """Without being asked whether it is meant."""
    return not re.search(r"[`>] \*\*(\d|1[01]|soft 1[2-6])\*\*", hands)


def version_shown(table):
    return version_of(table["components"])


def tables_in(fake, channel):
    ours = (m for m in fake.messages.values() if int(m["channel_id"]) == channel)
    public = (m for m in ours if not m["flags"] & PRIVATE and not is_moved_notice(m))
    return [message for message in public if version_shown(message) is not None]


def is_moved_notice(message):
    return "has moved down" in text_of(message)


def table_in(fake, channel):
    return tables_in(fake, channel)[-1]


def stored_tables(folder):
    """By channel, after checking the ledger."""
    with snapshot_of(folder / "blackjack.db") as db:
        assert list(audit.problems(db)) == []
        return {channel: stored.table for channel, stored in tables_by_channel(db).items()}
