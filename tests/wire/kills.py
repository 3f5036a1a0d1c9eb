"""Kills the real process at random moments of play: `python -m tests.wire.kills [KILLS]`."""

import asyncio
import random
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.game.variants import PRESETS
from bot.store import audit, history
from bot.store.schema import snapshot_of
from bot.ui.words.text import signed
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    is_moved_notice,
    lift_finger,
    make_players_rich,
    table_in,
    until,
    version_shown,
)
from tests.wire.servers import MANAGE_SERVER

GAMES = list(PRESETS)
CONFIRM = "Do it anyway"
RESULT = re.compile(r"(?s)-# (?:balance|stack) \d.*\breview:(?P<id>\d+-\d+)")
SOLO_VERSION = "SELECT version FROM tables WHERE owner = ?"
CHANNEL_VERSION = "SELECT version FROM tables JOIN displays ON table_id = id WHERE channel_id = ?"
HOST = 1000  # Added to a player's id, it is that of the friend who deals their home game.
SOLO, PUBLIC, HOME = "blackjack solo", "bj", "blackjack home start"


def command_of(user):
    """The command with which this player sits down."""
    return [SOLO, "blackjack play", HOME, PUBLIC][user % 4]


class Player:
    """One to a channel: at its table, solo, by `/bj` or against a friend, under each preset."""

    def __init__(self, fake, user, chance, seen):
        self._fake, self._user, self._chance, self._seen = fake, user, chance, seen
        self._channel, self._game = fake.channels[user - 1], GAMES[user % len(GAMES)]
        self._command = command_of(user)

    async def sit_down(self):
        host = {"user": HOST + self._user, "permissions": MANAGE_SERVER}
        await self._ask(
            "blackjack-admin preset", {"name": self._game, "channel": self._channel}, **host
        )
        if self._command != HOME:
            self._message = await self._ask(self._command, {"bet": "5"})
        else:
            terms = {"stack": "1m", "rounds": 500, "preset": self._game, "blackjack_deals": False}
            self._message = await self._ask(HOME, terms | {"dealer": host["user"]}, **host)
            await self._ask("blackjack home join")
            await self._ask("blackjack home begin", **host)
            await until(lambda: "Bet 5" in buttons_of(self.table))

    @property
    def table(self):
        if is_moved_notice(self._message) or int(self._message["id"]) not in self._fake.messages:
            self._message = table_in(self._fake, self._channel)
        return self._message

    def stored_version(self, db):
        if self._command in (SOLO, PUBLIC):
            return db.execute(SOLO_VERSION, (self._user,)).fetchone()[0]
        return db.execute(CHANNEL_VERSION, (self._channel,)).fetchone()[0]

    async def play(self):
        await asyncio.sleep(self._chance.uniform(0, 0.2))
        while True:
            if CONFIRM in buttons_of(self.table):  # At a solo table, it takes the table's place.
                choice = buttons_of(self.table)[CONFIRM]
            else:
                ids = buttons_of(self.table).values()
                # The id of the Review button says which round a result belongs to.
                shown = "\n".join([text_of(self.table), *ids])
                self._seen[self._user, version_shown(self.table)] = shown
                usable = [
                    each for each in ids if re.match("move:|seat:(again|deal)|first-bet:", each)
                ]
                choice = self._chance.choice(usable) if usable[0].startswith("move") else usable[0]
            await lift_finger(self._fake, self.table, self._user, choice)
            is_a_bet = not choice.startswith("move")
            if self._command == PUBLIC and is_a_bet and self._chance.random() < 0.3:
                self._message = await self._ask(PUBLIC, {"bet": "5"})
            elif choice in buttons_of(self.table).values():
                await self._fake.click(self.table, choice, user=self._user)

    async def _ask(self, command, options=None, **who):
        who = {"user": self._user, "channel": self._channel} | who
        asked = await self._fake.slash(command, options, **who)
        await until(lambda: text_of(asked.message), 60)
        return asked.message


async def survive_kills(folder, kills, players=48, seed=0):
    """Returns how many states were shown, how many were results, and the rounds played."""
    chance, seen = random.Random(seed), {}
    async with FakeDiscord(channels=players, guilds=2, keep=500) as fake:

        def start():
            return fake.spawn("-m", "bot", cwd=folder, stderr=subprocess.DEVNULL)

        bot = await start()
        await make_players_rich(fake)
        everyone = [Player(fake, user, chance, seen) for user in range(1, players + 1)]
        for player in everyone:
            await player.sit_down()
        for _ in range(kills):
            playing = [asyncio.create_task(player.play()) for player in everyone]
            shown = version_shown(everyone[0].table)
            await until(lambda shown=shown: version_shown(everyone[0].table) > shown)
            await asyncio.sleep(chance.uniform(0.01, 0.15))
            bot.kill()
            await bot.wait()
            for task in playing:
                assert not task.done(), task.exception()
                task.cancel()
            with snapshot_of(folder / "blackjack.db") as db:
                assert not list(audit.problems(db))
                for player in everyone:
                    if CONFIRM not in buttons_of(player.table):
                        assert player.stored_version(db) >= version_shown(player.table)
            bot = await start()

    with snapshot_of(folder / "blackjack.db") as db:
        played = list(history.everything(db, None))
    assert all(past.is_private == (command_of(past.people[0].id) == SOLO) for past in played)
    rounds = {str(past.id): past.archive for past in played}
    assert not any(archive.void for archive in rounds.values())
    results = list(filter(None, map(RESULT.search, seen.values())))
    for result in results:
        (net,), text = rounds[result["id"]].nets, result.string
        assert f"**{signed(net)}**" in text if net else re.search("push|even", text)
    return len(seen), len(results), len(rounds)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder:
        states, results, rounds = asyncio.run(survive_kills(Path(folder), kills))
    print(
        f"{kills:,} kills in {rounds:,} rounds; {states:,} states shown, {results:,} of them"
        " results: none lost, audit clean"
    )
