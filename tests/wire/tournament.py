"""Entrants play a tournament to its end, while the real process is killed in each stage.

python -m tests.wire.tournament [ENTRANTS] [HANDS] [FINAL_HANDS]
"""

import asyncio
import random
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.features.tournaments import store
from bot.game.tournament import Stage
from bot.store import history
from bot.store.schema import snapshot_of
from tests.simulation.tournaments import Tournaments
from tests.wire.fake_discord import FakeDiscord
from tests.wire.members import TapDropped
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import next_label, stored_tables, switch_off_the_reveal, tables_in, until
from tests.wire.servers import CHANNEL_ID, MANAGE_SERVER, PRIVATE

FEE, PRIZE, FIRST_USER = 7, 1001, 100
ADMIN = {"user": 1, "permissions": MANAGE_SERVER}
LOST = (TimeoutError, TapDropped, ConnectionError)  # Discord tells the member, who tries again.


def posts(fake, words):
    public = (each for each in fake.messages.values() if not each["flags"] & PRIVATE)
    return [message for message in public if words in text_of(message)]


def state_in(folder):
    with snapshot_of(folder / "blackjack.db") as db:
        return store.load(db, 1).state


def choose(table, chance):
    buttons = buttons_of(table)
    if "Hit" in buttons:
        return buttons[next_label(table, chance)]
    labels = ("No insurance", "Bet again", chance.choice(["Bet 10", "Bet 100"]))
    return next((buttons[label] for label in labels if label in buttons), None)


async def enter(fake, user, chance):
    answer = ""
    while not re.search("You're in|already joined", answer):
        await asyncio.sleep(chance.uniform(0.1, 4))
        with suppress(*LOST):
            (card,) = posts(fake, "## 🏆 Tournament")
            answer = text_of((await fake.click(card, buttons_of(card)["Join"], user=user)).message)


async def qualify(fake, user, chance):
    table = None
    while not (table and re.search("Finished|out of chips|don't have enough", text_of(table))):
        await asyncio.sleep(chance.uniform(1.6, 2.6))
        with suppress(*LOST):
            if not (table and (button := choose(table, chance))):
                table = (await fake.slash("blackjack tournament play", user=user)).message
            elif "more than your" in str((await fake.click(table, button, user=user)).data):
                await fake.slash("blackjack tournament play", {"bet": "min"}, user=user)
                table = None


async def play_the_final(fake, user, chance):
    while True:
        await asyncio.sleep(chance.uniform(0.6, 0.9))
        table = next(reversed(tables_in(fake, CHANNEL_ID)), None)
        text = text_of(table) if table else ""
        with suppress(*LOST):
            if f"user{user}\n" in text and "I'm here" in buttons_of(table):
                await fake.click(table, buttons_of(table)["I'm here"], user=user)
            elif f"Your bet, **user{user}**" in text:
                bet = {"bet": chance.choice(["min", "10%", "half"])}
                await fake.slash("blackjack tournament play", bet, user=user)
            elif f"Your turn, **user{user}**" in text or "Insurance?" in text:
                await fake.click(table, choose(table, chance), user=user)


async def play(folder, entrants, hands, final_hands, kills_a_stage=3):
    """Returns how many kills fell in each stage, and how many rounds were played."""
    chance, kills = random.Random(0), Counter()
    users = range(FIRST_USER, FIRST_USER + entrants)
    async with FakeDiscord(limits=True) as fake:
        fake.fail("POST", "*/emojis", 403, times=10**6)  # So that cards stay text.

        def start():
            return fake.spawn("-m", "bot", cwd=folder, stderr=subprocess.DEVNULL)

        async def kill(after=0.0):
            nonlocal bot
            await asyncio.sleep(after)
            bot.kill()
            await bot.wait()
            stored_tables(folder)  # Audits the ledger.
            kills[state_in(folder).stage] += 1
            bot = await start()

        async def all_do(part, pause):
            async with asyncio.TaskGroup() as group:
                for user in users:
                    group.create_task(part(fake, user, random.Random(user)))
                for _ in range(kills_a_stage):
                    await kill(chance.uniform(*pause))

        bot = await start()
        await switch_off_the_reveal(fake)
        await fake.slash(
            "blackjack-admin economy", {"setting": "gift_account_days", "value": "0"}, **ADMIN
        )
        terms = {"hands": hands, "entry": str(FEE), "prize": str(PRIZE), "final": final_hands}
        terms["starts"] = f"in {4 + 3 * kills_a_stage} seconds"
        preview = (await fake.slash("blackjack-admin tournament start", terms, **ADMIN)).message
        await fake.click(preview, buttons_of(preview)["Announce"], **ADMIN)
        await until(lambda: posts(fake, "## 🏆 Tournament"))
        await all_do(enter, (0.5, 1.5))
        await all_do(qualify, (4, 4 + hands))

        await fake.slash("blackjack-admin tournament finish", **ADMIN)
        await kill()
        await until(lambda: posts(fake, "you're in the final"), 60)
        finalists = re.findall(r"<@(\d+)>", text_of(posts(fake, "you're in the final")[-1]))
        playing = [
            asyncio.create_task(play_the_final(fake, int(each), chance)) for each in finalists
        ]
        for _ in range(kills_a_stage):
            await kill(chance.uniform(1, 2 * final_hands))
        while state_in(folder).stage is not Stage.OVER:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await kill()
        await until(lambda: len(posts(fake, "the tournament!")) == 2, 60)
        for task in playing:
            assert not task.done(), task.exception()
            task.cancel()
        (result,), (_card,) = posts(fake, "Past winners:"), posts(fake, "## 🏆 Tournament")
        assert [file["filename"] for file in result["attachments"]] == ["stacks.png"]
    return kills, check_the_books(folder, entrants, hands)


def check_the_books(folder, entrants, hands):
    stored_tables(folder)
    with snapshot_of(folder / "blackjack.db") as db:
        auditor = Tournaments(db)
        assert (auditor.fault(), auditor.fault_at_rest()) == (None, None)
        assert auditor.seen["finals"] == 1
        query = "SELECT sum(balance) FROM accounts WHERE (pool_id, kind) = (0, 'wallet')"
        assert db.execute(query).fetchone() == ((1000 * entrants + PRIZE) * 100,)
        rounds = list(history.everything(db, None))
    assert not any(past.archive.void for past in rounds)
    played = Counter(past.people[0].id for past in rounds if past.pool_kind == "qualifying")
    assert (len(played), max(played.values())) == (entrants, hands)
    return len(rounds)


def main(entrants=300, hands=20, final_hands=10):
    with TemporaryDirectory() as folder:
        kills, rounds = asyncio.run(play(Path(folder), entrants, hands, final_hands))
    stages = ", ".join(f"{count} {stage}" for stage, count in kills.items())
    print(f"{entrants} entrants, {rounds:,} rounds, kills: {stages}. The pool was paid exactly.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
