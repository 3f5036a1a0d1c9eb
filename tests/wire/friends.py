"""Seven players tap at random, 250 ms from Discord: `python -m tests.wire.friends [ROUNDS]`.

Each taps the button that they saw a moment ago, and sometimes twice. What the records say that they
did must be just what they meant to do.
"""

import asyncio
import random
import re
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import history
from bot.store.schema import snapshot_of
from tests.wire.fake_discord import FakeDiscord
from tests.wire.members import TapDropped
from tests.wire.messages import buttons_of, text_of
from tests.wire.player import (
    lift_finger,
    make_players_rich,
    may_hit,
    may_stand,
    set_rule,
    stored_tables,
    table_in,
    until,
)
from tests.wire.servers import CHANNEL_ID

USERS = range(1, 8)
MOVES = {"Hit": "hit", "Stand": "stand", "Split": "split", "No insurance": "decline"}


class Friend:
    def __init__(self, fake, user, rounds, counts, seed):
        self._fake, self.user, self._rounds, self._counts = fake, user, rounds, counts
        self._chance = random.Random(f"{seed} {user}")
        self._bets = 1
        self.meant, self.taps, self.waits = [], [], []

    async def play(self, may_split):
        while self._playing():
            await until(lambda: self._question() or not self._playing(), 120)
            if self._question() == "bet":
                await (
                    self._bet_ahead() if self._is_live() else self._tap("Bet again", self._has_bet)
                )
                self._bets += 1
            elif question := self._question():
                label = self._choose(may_split)
                self.meant.append((self._round(), MOVES[label]))
                await self._tap(label, lambda question=question: self._question() != question)

    def _playing(self):
        return self._round() < self._rounds or self._is_live()

    def _choose(self, may_split):
        buttons = buttons_of(self._table())
        if "No insurance" in buttons:
            return "No insurance"
        if may_split and "Split" in buttons and "`A" not in self._question()[-1]:
            return "Split"
        hands = self._question()[-1].splitlines()
        if not may_stand(next((hand for hand in hands if "👈" in hand), "\n".join(hands))):
            return "Hit"
        return (
            self._chance.choice(["Hit", "Stand", "Stand"])
            if may_hit(self._question()[-1])
            else "Stand"
        )

    async def _bet_ahead(self):
        await lift_finger(self._fake, self._table(), self.user, "Bet…")
        table = self._table()
        form = await self._fake.click(table, buttons_of(table)["Bet…"], user=self.user)
        await self._fake.submit(form, {"amount": "5"}, user=self.user, wait=False)
        await self._time_until(self._has_bet)

    async def _tap(self, label, is_shown):
        message = self._table()
        seen = buttons_of(message)[label]
        await lift_finger(self._fake, self._table(), self.user, label)
        await asyncio.sleep(self._chance.uniform(0.125, 2 if label == "Bet again" else 0.8))
        self.taps.append(await self._fake.click(message, seen, user=self.user, wait=False))
        shown = asyncio.create_task(self._time_until(is_shown))
        self._counts["taps"] += 1
        if len(self.taps) == 1 or self._chance.random() < 0.25:  # So that any game has some.
            await asyncio.sleep(self._chance.uniform(0.05, 0.35))
            drawn_since = buttons_of(self._table()).get(label, seen)
            await self._tap_again(self._chance.choice([seen, drawn_since]))
        await shown

    async def _time_until(self, is_shown):
        began = time.monotonic()
        await until(is_shown)
        self.waits.append(time.monotonic() - began)

    async def _tap_again(self, custom_id):
        self._counts["double taps"] += 1
        try:
            await self._fake.click(self._table(), custom_id, user=self.user, wait=False)
        except TapDropped:
            self._counts["of which Discord dropped"] += 1

    def _question(self):
        """Something that differs for each decision of theirs, or "bet", or None."""
        text = text_of(self._table())
        mine = rf"👉 \*\*user{self.user}\*\*"
        if hands := re.search(rf"(?m)^`.* · {mine}|^{mine}(?:\n`(?!.*user).*)+", text):
            return self._round(), "Insurance?" in text, hands[0]
        eager = self.user % 2 and "Insurance?" not in text  # They bet ahead, while others play.
        may_bet = self._bets == self._round() < self._rounds and (eager or not self._is_live())
        return "bet" if may_bet else None

    def _has_bet(self):
        lines = re.findall(r"(?m)^(?:Bets|Next round): .*", text_of(self._table()))
        return f"user{self.user} 5" in "".join(lines) or self._round() > self._bets

    def _round(self):
        number = re.search(r"Round \d+-(\d+)", text_of(self._table()))
        return int(number[1]) if number else 0

    def _is_live(self):
        return "👉" in text_of(self._table())

    def _table(self):
        return table_in(self._fake, CHANNEL_ID)


async def start(fake, folder, turns):
    fake.fail("POST", "*/emojis", 403, times=1000)  # So that cards stay text.
    await fake.spawn("-m", "bot", cwd=folder, stderr=subprocess.DEVNULL)
    await make_players_rich(fake)
    await set_rule(fake, "turns", turns)
    await set_rule(fake, "bet_seconds", "10")


async def share_the_table(fake, turns, rounds, counts, seed=0):
    # With a seed at the table, it shows the round's id, by which the friends tell rounds apart.
    seeded = await fake.slash("blackjack fair seed", {"seed": "Lucky7"}, user=USERS[0])
    await until(lambda: text_of(seeded.message))
    for user in USERS:
        await fake.slash("blackjack play", {"bet": "5"}, user=user)
    await until(lambda: "user7 5" in text_of(table_in(fake, CHANNEL_ID)))
    table = table_in(fake, CHANNEL_ID)
    await asyncio.gather(*(fake.click(table, buttons_of(table)["Deal"], user=u) for u in USERS))
    friends = [Friend(fake, user, rounds, counts, seed) for user in USERS]
    await asyncio.gather(*(friend.play(may_split=turns == "in-order") for friend in friends))
    await until(lambda: all(tap.type for friend in friends for tap in friend.taps))
    return friends


async def play(folder, turns, rounds, seed=0):
    counts = Counter()
    async with FakeDiscord(limits=True) as fake:
        await start(fake, folder, turns)
        fake.latency = 0.25
        friends = await share_the_table(fake, turns, rounds, counts, seed)
    check_records(folder, friends, rounds)
    return counts


def check_records(folder, friends, rounds):
    assert not stored_tables(folder)[CHANNEL_ID].staked()
    with snapshot_of(folder / "blackjack.db") as db:
        played = [past for past in history.everything(db, None) if past.people[0].id in USERS]
    assert [len(past.people) for past in played] == [len(USERS)] * rounds
    assert not any(action.timeout for past in played for action in past.archive.actions)
    for friend in friends:
        assert all(tap.type in (6, 7) and not tap.followups for tap in friend.taps), "a refusal"
        assert friend.meant == [
            (past.id.number, action.move)
            for past in played
            for action in past.archive.actions
            if past.people[action.seat].id == friend.user
        ]


async def main(rounds):
    async def report(turns):
        with TemporaryDirectory() as folder:
            counts = await play(Path(folder), turns, rounds)
        figures = ", ".join(f"{number:,} {what}" for what, number in counts.items())
        print(f"{turns}: {rounds} rounds, {figures}; none lost, and none acted twice", flush=True)

    await asyncio.gather(report("in-order"), report("together"))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
