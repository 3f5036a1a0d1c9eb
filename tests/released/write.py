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
    ABROAD,
    AS_ADMIN,
    BANNED,
    ERASED,
    EXPOSURE,
    FINAL,
    FINALISTS,
    FINISHER,
    FREE_BET,
    HELD_BET,
    HOLDING,
    HOME,
    HOST,
    IMPORTED,
    INSURANCE,
    LATECOMER,
    LEARNER,
    LEAVING,
    LINE,
    NEWER_PLAYER_AT,
    PLAYER_AT,
    PONTOON,
    QUALIFIER,
    QUALIFYING,
    QUIET,
    RESTING,
    SCHEDULED,
    SIDE_BETS,
    SOLOIST,
    SPANISH,
    SPLIT,
    WAITING,
    ask,
    cautious_move,
    play_out,
    press,
)
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import TAP_SECONDS, lift_finger, table_in, tables_in, until
from tests.wire.servers import PRIVATE

PRESET_AT = {
    PONTOON: "pontoon",
    SPANISH: "spanish",
    FREE_BET: "free-bet",
    EXPOSURE: "double-exposure",
}
ADMIN_ACTIONS = [
    ("economy", {"setting": "starting_chips", "value": "2500"}),
    ("economy", {"setting": "gift_account_days", "value": "0"}),
    ("set", {"rule": "turn_seconds", "value": "300"}),
    ("set", {"rule": "bet_seconds", "value": "5"}),
    ("set", {"rule": "hit_soft_17", "value": "yes", "channel": INSURANCE}),
    ("set", {"rule": "blackjack_pays", "value": "6:5", "channel": INSURANCE, "reason": "A trial"}),
    ("set", {"rule": "turns", "value": "together", "channel": HELD_BET}),
    *(("preset", {"name": name, "channel": each}) for each, name in PRESET_AT.items()),
    *(("set", {"rule": "turn_seconds", "value": "300", "channel": each}) for each in PRESET_AT),
    ("set", {"rule": "seats", "value": "1", "channel": LINE}),
    ("set", {"rule": "bet_seconds", "value": "300", "channel": FINAL}),
    ("set", {"rule": "insurance", "value": "no", "channel": FINAL}),
    ("set", {"rule": "reveal", "value": "no"}),
    *(("set", {"rule": "reveal", "value": "no", "channel": each}) for each in PRESET_AT),
    *(("channels add", {"channel": channel}) for channel in range(SPLIT, ABROAD)),
    ("grant", {"member": PLAYER_AT[QUIET], "amount": "777", "reason": "A prize"}),
    ("take", {"member": PLAYER_AT[QUIET], "amount": "7", "reason": "Too much"}),
    ("ban", {"member": BANNED, "reason": "Spam"}),
]


async def play_until(fake, channel, wanted, table=None, rounds=3, user=None):
    """At least `rounds` rounds, and then on until the buttons are as `wanted`."""
    user = user or (PLAYER_AT | NEWER_PLAYER_AT)[channel]
    who = {"user": user, "channel": channel}
    if not table:
        await ask(fake, "blackjack play", {"bet": "15"}, who)
        await asyncio.sleep(1)  # For the table to show the bet, in whichever message.
    while True:
        if not (table and table["flags"] & PRIVATE):  # A buried table moves for the deal.
            table = table_in(fake, channel)
        if rounds <= 0 and wanted(buttons_of(table)):
            return table
        label = cautious_move(table) or ("Deal" if "Deal" in buttons_of(table) else "Bet again")
        rounds -= label == "Bet again"
        await press(fake, table, label, user)


def can_hit(buttons):
    return "Hit" in buttons


async def confirm(fake, user, command, options, label):
    question = await ask(fake, f"blackjack account {command}", options, {"user": user})
    await press(fake, question, label, user)


async def home_game(fake):
    options = {"dealer": HOST, "rounds": 50, "stack": "500", "blackjack_deals": False}
    table = await ask(fake, "blackjack home start", options, {"user": HOST, "channel": HOME})
    await press(fake, table, "Join", LEAVING)
    await press(fake, table, "Start", HOST)
    return await play_until(fake, HOME, can_hit, rounds=1)


async def newer_tables(fake):
    """A hand in each of the later games, one with side bets, and one with someone in line."""
    playing = (play_until(fake, each, can_hit, rounds=1) for each in NEWER_PLAYER_AT)
    tables = dict(zip(NEWER_PLAYER_AT, await asyncio.gather(*playing), strict=True))
    table, user = tables[SIDE_BETS], NEWER_PLAYER_AT[SIDE_BETS]
    await play_out(fake, table, user)
    await lift_finger(fake, table, user)
    form, before = await fake.click(table, buttons_of(table)["Bet…"], user=user), text_of(table)
    await fake.submit(form, {"amount": "20", "pairs": "3", "three_card": "4"}, user=user)
    await until(lambda: text_of(table) != before)
    tables[SIDE_BETS] = await play_until(fake, SIDE_BETS, can_hit, table, rounds=1)
    offer = await ask(fake, "blackjack play", {"bet": "25"}, {"user": WAITING, "channel": LINE})
    await fake.click(offer, buttons_of(offer)["Wait for a seat"], user=WAITING)
    await until(lambda: f"user{WAITING}" in text_of(tables[LINE]))
    return tables


async def tournament_bet(fake, channel, user, bet):
    who = {"user": user, "channel": channel}
    return await ask(fake, "blackjack tournament play", {"bet": str(bet)}, who)


async def start_tournament(fake, channel, entrants, **terms):
    await ask(fake, "blackjack-admin tournament start", terms, AS_ADMIN | {"channel": channel})
    for user in entrants:
        await ask(fake, "blackjack tournament join", {}, {"user": user, "channel": channel})


async def tournament_in_qualifying(fake):
    """One entrant has finished, one is in mid-hand, and one has yet to play."""
    entrants = (FINISHER, QUALIFIER, LATECOMER)
    await start_tournament(fake, QUALIFYING, entrants, hands=3, entry="30", minutes=600)
    for _ in range(3):
        await play_out(fake, await tournament_bet(fake, QUALIFYING, FINISHER, 40), FINISHER)
    table = await tournament_bet(fake, QUALIFYING, QUALIFIER, 50)
    return await play_until(fake, QUALIFYING, can_hit, table, rounds=0, user=QUALIFIER)


async def tournament_in_its_final(fake):
    await start_tournament(fake, FINAL, FINALISTS, hands=1, entry="50", final=1)
    for user in FINALISTS:
        await play_out(fake, await tournament_bet(fake, FINAL, user, user), user)
    await ask(fake, "blackjack-admin tournament finish", {}, AS_ADMIN | {"channel": FINAL})
    await until(lambda: tables_in(fake, FINAL))
    for user in FINALISTS:
        await ask(fake, "blackjack tournament play", {}, {"user": user, "channel": FINAL})
    for _ in FINALISTS:
        await until(lambda: "Your bet" in text_of(table_in(fake, FINAL)))
        before = text_of(table_in(fake, FINAL))
        (user,) = (each for each in FINALISTS if f"Your bet, **user{each}**" in before)
        await tournament_bet(fake, FINAL, user, 3 * user)
        await until(lambda before=before: text_of(table_in(fake, FINAL)) != before)
    assert cautious_move(table_in(fake, FINAL)), "the final finished by itself; run this again"
    return table_in(fake, FINAL)


async def drill_in_progress(fake):
    """The daily puzzle is begun, and three strategy questions have been answered."""
    for name, answers in (("daily", 2), ("strategy", 3)):
        drill = await ask(fake, "blackjack train", {"drill": name}, {"user": LEARNER})
        await asyncio.sleep(TAP_SECONDS)
        for _ in range(answers):
            await press(fake, drill, "Stand", LEARNER)
    return drill


async def solo_hand(fake):
    table = await ask(fake, "blackjack solo", {"bet": "35"}, {"user": SOLOIST})
    return await play_until(fake, SPLIT, can_hit, table, rounds=5, user=SOLOIST)


async def past_winners_and_a_language(fake):
    admin = AS_ADMIN | {"channel": ABROAD}
    for user in (1, 2):
        hand = await ask(fake, "blackjack solo", {"bet": "60"}, {"user": user, "channel": ABROAD})
        await play_out(fake, hand, user)
    await asyncio.sleep(3)  # For the dealer's cards to turn.
    form = await fake.slash("blackjack-admin reset season", **admin)
    ended = await fake.submit(form, {"reason": "A new year"}, **AS_ADMIN)
    await until(lambda: text_of(ended.message))
    await ask(fake, "blackjack-admin language", {"name": "de"}, admin)


async def begin_an_import(fake):
    rows = "".join(f"{user},{chips}\n" for chips, user in enumerate(IMPORTED, 1))
    file = {"file": f"user id,balance\n{rows}".encode()}
    preview = await ask(fake, "blackjack-admin import", file, AS_ADMIN | {"channel": ABROAD})
    (button,) = buttons_of(preview).values()
    await fake.click(preview, button, **AS_ADMIN)


async def set_the_scene(fake):
    """Returns the channels' own tables by channel, and the other messages in play by name."""
    for name, options in ADMIN_ACTIONS:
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
    tables |= await newer_tables(fake)
    await start_tournament(fake, SCHEDULED, [LEARNER], starts="in 3 days", entry="9", weekly=True)
    await past_winners_and_a_language(fake)
    others = {
        "solo": await solo_hand(fake),
        "qualifying": await tournament_in_qualifying(fake),
        "final": await tournament_in_its_final(fake),
        "drill": await drill_in_progress(fake),
    }
    tables[HOME] = await home_game(fake)
    await ask(fake, "blackjack stats", {}, {})  # Grades the rounds so far, but not the next.
    tables[QUIET] = await play_until(fake, QUIET, lambda buttons: "Hit" not in buttons, rounds=2)
    await begin_an_import(fake)
    return tables, others


def save_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


async def record(scratch):
    async with casino.new_discord() as fake:
        bot = await casino.start(fake, scratch)
        tables, others = await set_the_scene(fake)
        bot.kill()
        await bot.wait()
        with closing(sqlite3.connect(scratch / "blackjack.db")) as db:
            assert db.execute("SELECT 1 FROM ungraded").fetchall(), "all was graded; run this again"
            assert db.execute("SELECT 1 FROM import_parts").fetchall(), "run this again"
            (version,) = db.execute("PRAGMA user_version").fetchone()
        folder = Path(__file__).with_name(f"format-{version}")
        folder.mkdir()
        shutil.copy(scratch / "blackjack.db", folder)
        cards = [each for each in fake.messages.values() if "## 🏆 Tournament" in text_of(each)]
        left = {
            "time": time.time(),
            "tables": [*tables.values()],
            "others": others,
            "cards": [card for card in cards if not card["flags"] & PRIVATE],
            "commands": fake.commands,
        }
        save_json(folder / "discord.json", left)
        (folder / "rounds.jsonl").write_text(casino.command_line(scratch, "export", "rounds"))

        await casino.start(fake, scratch)
        await casino.wait_for_the_import(fake)
        save_json(folder / "answers.json", await casino.answers(fake))
        await casino.finish_everything(fake, tables)
        await casino.finish_the_rest(fake, others)
        (folder / "finished.jsonl").write_text(casino.command_line(scratch, "export", "rounds"))
        save_json(folder / "finished.json", await casino.answers(fake))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(record(Path(scratch)))
