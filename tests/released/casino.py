"""What is asked of a released database's casino, alike by the release and by every later commit."""

import asyncio
import json
import subprocess
import sys

from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import lift_finger, table_in, until
from tests.wire.servers import CHANNEL_ID, MANAGE_SERVER

SPLIT, INSURANCE, HELD_BET, PONTOON, HOME, QUIET = range(CHANNEL_ID, CHANNEL_ID + 6)
PLAYER_AT = {SPLIT: 1, INSURANCE: 2, HELD_BET: 3, PONTOON: 4, HOME: 5, QUIET: 6}
HOLDING, HOST, BANNED, RESTING, ERASED, ADMIN = range(7, 13)
LEAVING = PLAYER_AT[HOME]  # Their erasure waits for the home game to end.
AS_ADMIN = {"user": ADMIN, "permissions": MANAGE_SERVER}
CAUTIOUS_MOVES = ("No insurance", "Stand", "Stick", "Twist")

QUESTIONS = {
    **{
        f"{name} of {user}": (f"blackjack {name}", {}, {"user": user})
        for user in (*PLAYER_AT.values(), HOLDING)
        for name in ("balance", "history")
    },
    **{f"stats of {user}": ("blackjack stats", {}, {"user": user}) for user in (1, 2, 6)},
    **{
        f"rules at {number}": ("blackjack rules", {}, {"channel": channel})
        for number, channel in enumerate(PLAYER_AT)
    },
    **{f"admin {name}": (f"blackjack-admin {name}", {}, AS_ADMIN) for name in ("economy", "log")},
    "bans": ("blackjack-admin bans", {}, AS_ADMIN),
    "ledger": ("blackjack-admin ledger", {"member": PLAYER_AT[QUIET]}, AS_ADMIN),
    "winnings": ("blackjack leaderboard", {"by": "winnings"}, {}),
    "seed": ("blackjack fair seed", {}, {"user": 1, "channel": SPLIT}),
    "second daily": ("blackjack daily", {}, {"user": PLAYER_AT[QUIET]}),
    "banned bet": ("blackjack play", {"bet": "5"}, {"user": BANNED, "channel": QUIET}),
    "resting bet": ("blackjack play", {"bet": "5"}, {"user": RESTING, "channel": QUIET}),
    "erased balance": ("blackjack balance", {}, {"user": ERASED}),
}


def new_discord():
    fake = FakeDiscord(channels=len(PLAYER_AT))
    fake.fail("POST", "*/emojis", 403, times=1000)  # So that cards stay text.
    return fake


def start(fake, folder):
    return fake.spawn("-m", "bot", cwd=folder, stderr=subprocess.DEVNULL)


def command_line(folder, *argv):
    done = subprocess.run(
        [sys.executable, "-m", "bot", *argv], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def records(lines):
    return {record["id"]: record for record in map(json.loads, lines.splitlines())}


async def ask(fake, command, options, who):
    asked = await fake.slash(command, options, **who)
    await until(lambda: text_of(asked.message))
    return asked.message


async def answers(fake):
    return {name: await settled_answer(fake, *each) for name, each in QUESTIONS.items()}


async def settled_answer(fake, *question):
    """Statistics do not wait for a batch of rounds that is already being graded."""
    async with asyncio.timeout(60):
        while "still to be graded" in (text := text_of(await ask(fake, *question))):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    return text


async def press(fake, table, label, user):
    await lift_finger(fake, table, user)
    before = text_of(table)
    await fake.click(table, buttons_of(table)[label], user=user)
    await until(lambda: text_of(table) != before)


def cautious_move(table):
    return next((label for label in CAUTIOUS_MOVES if label in buttons_of(table)), None)


async def play_out(fake, table, user):
    while label := cautious_move(table):
        await press(fake, table, label, user)


async def finish_everything(fake, tables):
    await asyncio.gather(*(play_out(fake, tables[each], PLAYER_AT[each]) for each in tables))
    await until(lambda: cautious_move(table_in(fake, HELD_BET)))
    await play_out(fake, table_in(fake, HELD_BET), HOLDING)  # It may move for that deal.
    await ask(fake, "blackjack home end", {}, {"user": HOST, "channel": HOME})
