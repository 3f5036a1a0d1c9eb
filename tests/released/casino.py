"""What is asked of a released database's casino, alike by the release and by every later commit."""

import asyncio
import json
import re
import subprocess
import sys

from bot.ui.discord.taps import CHANGED_BUTTON_SECONDS
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import lift_finger, table_in, until
from tests.wire.servers import CHANNEL_ID, MANAGE_SERVER

SPLIT, INSURANCE, HELD_BET, PONTOON, HOME, QUIET = range(CHANNEL_ID, CHANNEL_ID + 6)
PLAYER_AT = {SPLIT: 1, INSURANCE: 2, HELD_BET: 3, PONTOON: 4, HOME: 5, QUIET: 6}
HOLDING, HOST, BANNED, RESTING, ERASED, ADMIN = range(7, 13)
LEAVING = PLAYER_AT[HOME]  # In format 3, their erasure waits for the home game to end.
AS_ADMIN = {"user": ADMIN, "permissions": MANAGE_SERVER}

# Format 20 added these. The last channel is in a second server, which speaks German.
SPANISH, FREE_BET, EXPOSURE, SIDE_BETS, LINE = range(CHANNEL_ID + 6, CHANNEL_ID + 11)
QUALIFYING, FINAL, SCHEDULED, ABROAD = range(CHANNEL_ID + 11, CHANNEL_ID + 15)
NEWER_PLAYER_AT = {SPANISH: 21, FREE_BET: 22, EXPOSURE: 23, SIDE_BETS: 24, LINE: 25}
WAITING, SOLOIST, LEARNER, QUALIFIER, FINISHER, LATECOMER = range(26, 32)
FINALISTS = (32, 33)
IMPORTED = range(500_000_000_000_000_001, 500_000_000_000_000_601)

CAUTIOUS_MOVES = ("No insurance", "Stand", "Stick", "Twist")
CONFIRM = "Do it anyway"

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
QUESTIONS |= {
    **{
        f"{name} of {user}": (f"blackjack {name}", {}, {"user": user})
        for user in (*NEWER_PLAYER_AT.values(), SOLOIST, QUALIFIER, FINISHER, *FINALISTS)
        for name in ("balance", "history")
    },
    **{f"stats of {user}": ("blackjack stats", {}, {"user": user}) for user in (24, SOLOIST)},
    **{
        f"rules at {channel - CHANNEL_ID}": ("blackjack rules", {}, {"channel": channel})
        for channel in NEWER_PLAYER_AT
    },
    **{
        f"standings at {channel - CHANNEL_ID}": (
            "blackjack tournament standings",
            {},
            {"user": user, "channel": channel},
        )
        for channel, user in [(QUALIFYING, FINISHER), (SCHEDULED, ADMIN)]
    },
    "mistakes": ("blackjack train", {"drill": "mistakes"}, {"user": SOLOIST}),
    "past season": ("blackjack leaderboard", {"season": 1}, {"channel": ABROAD}),
    "imported leaders": ("blackjack leaderboard", {}, {"channel": ABROAD}),
    "last imported": ("blackjack balance", {"member": IMPORTED[-1]}, {"channel": ABROAD}),
}


class TwoServers(FakeDiscord):
    def guild_of(self, channel_id):
        return self.guilds[channel_id == ABROAD]


def new_discord():
    fake = TwoServers(guilds=2, channels=ABROAD - CHANNEL_ID + 1)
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


async def answers(fake, names=QUESTIONS):
    return {name: await settled_answer(fake, *QUESTIONS[name]) for name in names}


async def settled_answer(fake, *question):
    """Statistics do not wait for rounds that are being graded, nor rules for a slow house edge."""
    unsettled = re.compile("will be added soon|still being worked out")
    async with asyncio.timeout(60):
        while unsettled.search(text := text_of(answer := await ask(fake, *question))):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    if all_rules := buttons_of(answer).get("All rules"):  # Earlier releases showed them at once.
        await fake.click(answer, all_rules)
        await until(lambda: text_of(answer) != text)
        return f"{text}\n{text_of(answer)}"
    return text


async def press(fake, table, label, user):
    await lift_finger(fake, table, user, label)
    before = text_of(table)
    click = await fake.click(table, buttons_of(table)[label], user=user)

    def question():
        """Standing on a low total asks first, in the table's place or in a private message."""
        shown = filter(None, (table, click.message, *click.followups))
        return next((each for each in shown if CONFIRM in buttons_of(each)), None)

    await until(lambda: question() or text_of(table) != before)
    if asked := question():
        await asyncio.sleep(CHANGED_BUTTON_SECONDS + 0.05)
        await fake.click(asked, buttons_of(asked)[CONFIRM], user=user)
        await until(lambda: not question() and text_of(table) != before)


def cautious_move(table):
    return next((label for label in CAUTIOUS_MOVES if label in buttons_of(table)), None)


async def play_out(fake, table, user):
    while label := cautious_move(table):
        await press(fake, table, label, user)


async def finish_everything(fake, tables):
    """Plays out the hands at the channels' own tables, which `tables` holds by channel."""
    players = PLAYER_AT | NEWER_PLAYER_AT
    await asyncio.gather(*(play_out(fake, tables[each], players[each]) for each in tables))
    await until(lambda: cautious_move(table_in(fake, HELD_BET)))
    await play_out(fake, table_in(fake, HELD_BET), HOLDING)  # It may move for that deal.
    await ask(fake, "blackjack home end", {}, {"user": HOST, "channel": HOME})


async def finish_the_rest(fake, messages):
    """Plays out the solo hand, the qualifying hand and the final, each from its own message."""
    await play_out(fake, messages["solo"], SOLOIST)
    await play_out(fake, messages["qualifying"], QUALIFIER)
    final = messages["final"]
    while label := cautious_move(final):
        (turn,) = (each for each in FINALISTS if f"Your turn, **user{each}**" in text_of(final))
        await press(fake, final, label, turn)
        final = table_in(fake, FINAL)  # It may have moved down for the next turn.
    await until(lambda: any("Past winners:" in text_of(m) for m in fake.messages.values()))


async def wait_for_the_import(fake):
    """The member with the highest id is set last, and is given as many chips as there are rows."""
    async with asyncio.timeout(60):
        while str(len(IMPORTED)) not in text_of(await ask(fake, *QUESTIONS["last imported"])):  # noqa: ASYNC110
            await asyncio.sleep(0.5)
