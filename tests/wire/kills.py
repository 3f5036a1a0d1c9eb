"""Kills the real process at random moments of play: `python -m tests.wire.kills [KILLS]`."""

import asyncio
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import history
from bot.store.schema import snapshot_of
from bot.ui.words.text import signed
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    lift_finger,
    make_players_rich,
    next_label,
    open_table,
    stored_tables,
    until,
    version_shown,
)


async def survive_kills(folder, kills, seed=0):
    """Returns how many states were shown, and how many rounds were finished."""
    chance, results_shown, states_shown = random.Random(seed), {}, set()
    async with FakeDiscord(channels=60, guilds=2, keep=500) as fake:

        def start():
            return fake.spawn("-m", "bot", cwd=folder, stderr=subprocess.DEVNULL)

        async def play(user, table):
            await asyncio.sleep(chance.uniform(0, 0.2))
            while True:
                states_shown.add((user, version_shown(table)))
                if "balance" in (text := text_of(table)):
                    results_shown[text.split("Round ")[1].split()[0]] = text
                await lift_finger(fake, table, user)
                await fake.click(table, buttons_of(table)[next_label(table, chance)], user=user)

        bot = await start()
        await make_players_rich(fake)
        tables = await asyncio.gather(
            *(open_table(fake, user=n, channel=c) for n, c in enumerate(fake.channels, 1))
        )
        for _ in range(kills):
            playing = [asyncio.create_task(play(*each)) for each in enumerate(tables, 1)]
            shown = version_shown(tables[0])
            await until(lambda shown=shown: version_shown(tables[0]) > shown)
            await asyncio.sleep(chance.uniform(0.01, 0.15))
            bot.kill()
            await bot.wait()
            for task in playing:
                assert not task.done(), task.exception()
                task.cancel()
            stored = stored_tables(folder)
            for table in tables:
                assert stored[int(table["channel_id"])].version >= version_shown(table)
            bot = await start()

    with snapshot_of(folder / "blackjack.db") as db:
        rounds = {str(past.id): past.archive for past in history.everything(db, None)}
    assert not any(archive.void for archive in rounds.values())
    for round_id, text in results_shown.items():
        (net,) = rounds[round_id].nets
        assert f"**{signed(net)}**" in text if net else re.search("push|even", text)
    return len(states_shown), len(rounds)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder:
        states, rounds = asyncio.run(survive_kills(Path(folder), kills))
    print(f"{kills} kills, {states:,} states shown, {rounds:,} rounds: none lost, audit clean")
