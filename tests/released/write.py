"""Run on a released commit, this records its database: `python -m tests.released.write`.

It plays until the database holds one of everything, and kills the bot in mid-hand. It then starts
the bot on a copy, to record what that release shows, and how it finishes the hands.
"""

import asyncio
import json
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import casino
from tests.released.casino import (
    AS_ADMIN,
    BANNED,
    ERASED,
    HELD_BET,
    HOLDING,
    HOME,
    HOST,
    INSURANCE,
    LEAVING,
    PLAYER_AT,
    PONTOON,
    QUIET,
    RESTING,
    SPLIT,
    ask,
    cautious_move,
    press,
)
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import until

ADMIN_ACTS = [
    ("economy", {"setting": "starting_chips", "value": "2500"}),
    ("economy", {"setting": "gift_account_days", "value": "0"}),
    ("set", {"rule": "turn_seconds", "value": "300"}),
    ("set", {"rule": "bet_seconds", "value": "5"}),
    ("set", {"rule": "hit_soft_17", "value": "yes", "channel": INSURANCE}),
    ("set", {"rule": "blackjack_pays", "value": "6:5", "channel": INSURANCE, "reason": "A trial"}),
    ("set", {"rule": "turns", "value": "together", "channel": HELD_BET}),
    ("preset", {"name": "pontoon", "channel": PONTOON}),
    ("set", {"rule": "turn_seconds", "value": "300", "channel": PONTOON}),
    *(("channels add", {"channel": channel}) for channel in PLAYER_AT),
    ("grant", {"member": PLAYER_AT[QUIET], "amount": "777", "reason": "A prize"}),
    ("take", {"member": PLAYER_AT[QUIET], "amount": "7", "reason": "Too much"}),
    ("ban", {"member": BANNED, "reason": "Spam"}),
]


async def play_until(fake, channel, wanted, table=None, rounds=3):
    """At least `rounds` rounds, and then on until the buttons are as `wanted`."""
    user = PLAYER_AT[channel]
    who = {"user": user, "channel": channel}
    table = table or await ask(fake, "blackjack play", {"bet": "15"}, who)
    while rounds > 0 or not wanted(buttons_of(table)):
        label = cautious_move(table) or ("Deal" if "Deal" in buttons_of(table) else "Bet again")
        rounds -= label == "Bet again"
        await press(fake, table, label, user)
    return table


async def confirm(fake, user, command, options, label):
    question = await ask(fake, f"blackjack account {command}", options, {"user": user})
    await press(fake, question, label, user)


async def home_game(fake):
    options = {"dealer": HOST, "rounds": 50, "stack": "500"}
    table = await ask(fake, "blackjack home start", options, {"user": HOST, "channel": HOME})
    await press(fake, table, "Join", LEAVING)
    await press(fake, table, "Begin", HOST)
    await ask(fake, "blackjack play", {"bet": "15"}, {"user": LEAVING, "channel": HOME})
    await until(lambda: "bet 15" in text_of(table))
    return await play_until(fake, HOME, lambda buttons: "Hit" in buttons, table, rounds=1)


async def set_the_scene(fake):
    for name, options in ADMIN_ACTS:
        await ask(fake, f"blackjack-admin {name}", options, AS_ADMIN)
    await ask(fake, "blackjack fair seed", {"seed": "Lucky7"}, {"user": 1, "channel": SPLIT})
    await ask(fake, "blackjack daily", {}, {"user": PLAYER_AT[QUIET]})
    for member in (ERASED, RESTING):
        gift = {"member": member, "amount": "20"}
        await ask(fake, "blackjack give", gift, {"user": PLAYER_AT[QUIET]})
    await confirm(fake, ERASED, "forget", {}, "Erase here")
    await confirm(fake, RESTING, "break", {"duration": "30 days"}, "Start my break")

    wanted = {SPLIT: "Split", INSURANCE: "Insure", HELD_BET: "Hit", PONTOON: "Twist"}
    playing = (play_until(fake, each, lambda b, w=wanted[each]: w in b) for each in wanted)
    tables = dict(zip(wanted, await asyncio.gather(*playing), strict=True))
    await ask(fake, "blackjack hint", {}, {"user": PLAYER_AT[SPLIT], "channel": SPLIT})
    await press(fake, tables[SPLIT], "Split", PLAYER_AT[SPLIT])
    assert cautious_move(tables[SPLIT]), "the split finished by itself; run this again"
    await ask(fake, "blackjack play", {"bet": "40"}, {"user": HOLDING, "channel": HELD_BET})
    tables[HOME] = await home_game(fake)
    await confirm(fake, LEAVING, "forget", {}, "Erase here")
    await ask(fake, "blackjack stats", {}, {})  # Grades the rounds so far, but not the next.
    tables[QUIET] = await play_until(fake, QUIET, lambda buttons: "Hit" not in buttons, rounds=2)
    return tables


def save_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


async def record(scratch):
    async with casino.new_discord() as fake:
        bot = await casino.start(fake, scratch)
        tables = await set_the_scene(fake)
        bot.kill()
        await bot.wait()
        with closing(sqlite3.connect(scratch / "blackjack.db")) as db:
            assert db.execute("SELECT 1 FROM ungraded").fetchall(), "all was graded; run this again"
            (version,) = db.execute("PRAGMA user_version").fetchone()
        folder = Path(__file__).with_name(f"format-{version}")
        folder.mkdir()
        shutil.copy(scratch / "blackjack.db", folder)
        left = {"time": time.time(), "tables": [*tables.values()], "commands": fake.commands}
        save_json(folder / "discord.json", left)
        (folder / "rounds.jsonl").write_text(casino.command_line(scratch, "export", "rounds"))

        await casino.start(fake, scratch)
        save_json(folder / "answers.json", await casino.answers(fake))
        await casino.finish_everything(fake, tables)
        (folder / "finished.jsonl").write_text(casino.command_line(scratch, "export", "rounds"))
        save_json(folder / "finished.json", await casino.answers(fake))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(record(Path(scratch)))
