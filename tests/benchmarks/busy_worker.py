"""Whether one member's drills delay other servers, with the real process. It takes about a minute.

python -m tests.benchmarks.busy_worker
"""

import asyncio
import itertools
import random
import statistics
import sys
import time

from bot.game.variants import PRESETS
from bot.ui.discord import emojis
from tests.benchmarks.small_host import MOST_DRAWING, megabytes
from tests.benchmarks.speed import loopback, start
from tests.wire.messages import buttons_of, text_of, walk
from tests.wire.player import SURE_TAP_SECONDS, set_rule, until
from tests.wire.servers import MANAGE_SERVER

TRAIN_EVERY = 0.7  # Seconds.
HINT_SECONDS, CHART_SECONDS, ANSWER_MS = 1.5, 4, 50
ANSWERS, ANSWERS_A_SECOND = 8, 10  # For each learner, and for all of them together.
RUSH_A_SECOND = 20
CHANGES = {
    "hit_soft_17": "yes",
    "surrender": "no",
    "double_after_split": "no",
    "double_on": "10-11",
    "max_hands": "2",
}
CUSTOM = list(itertools.product(CHANGES.items(), range(1, 9)))  # A change, and a number of decks.
# Each server has one channel. The rest of the servers have the custom rules.
TRAINING, PLAYING, ADMINISTERED, FIRST_CUSTOM = range(4)
TRAINER, PLAYER, CHART_READER, RULES_READER, ADMIN, FIRST_LEARNER = range(1, 7)
GALLERY = 12
chance = random.Random(0)
deck_counts = itertools.cycle("345")  # Each `set` must differ from the last, across both passes.


async def ask(fake, command, options=None, **who):
    """The answer, and the seconds that it took."""
    began = time.monotonic()
    asked = await fake.slash(command, options, **who)
    await until(lambda: text_of(asked.message), 60)
    return asked.message, time.monotonic() - began


async def deal_a_hand(fake):
    """Under the slowest game to solve, in a form that the trainer's presets do not warm."""
    where = {"channel": fake.channels[PLAYING]}
    admin = where | {"user": ADMIN, "permissions": MANAGE_SERVER}
    await ask(fake, "blackjack-admin preset", {"name": "double-exposure"}, **admin)
    await set_rule(fake, "decks", "6", user=ADMIN, **where)
    while True:  # A blackjack ends the round with nothing to decide.
        table, _ = await ask(fake, "blackjack solo", {"bet": "5"}, user=PLAYER, **where)
        if "Stand" in buttons_of(table):
            return
        await asyncio.sleep(2)


async def cycle_drills(fake):
    """Go through the presets without waiting for the answers."""
    asked = []
    for preset in PRESETS:
        options, where = {"preset": preset}, fake.channels[TRAINING]
        typed = ask(fake, "blackjack train", options, user=TRAINER, channel=where)
        asked.append(asyncio.create_task(typed))
        await asyncio.sleep(TRAIN_EVERY)
    await asyncio.gather(*asked)


async def measure_other_servers(fake, title):
    """Returns whether the hints and the charts met their targets."""
    training = asyncio.create_task(cycle_drills(fake))
    playing = {"channel": fake.channels[PLAYING]}

    async def hint():
        message, seconds = await ask(fake, "blackjack hint", user=PLAYER, **playing)
        assert "Stand" in text_of(message), text_of(message)
        return seconds

    async def chart():
        message, seconds = await ask(fake, "blackjack strategy", user=CHART_READER, **playing)
        assert any(c["type"] == GALLERY for c in walk(message["components"])), text_of(message)
        return seconds

    async def rules():
        message, seconds = await ask(fake, "blackjack rules", user=RULES_READER, **playing)
        assert "deck" in text_of(message).lower(), text_of(message)
        return seconds

    async def admin_set():
        options = {"rule": "decks", "value": next(deck_counts)}
        where = fake.channels[ADMINISTERED]
        who = {"user": ADMIN, "channel": where, "permissions": MANAGE_SERVER}
        message, seconds = await ask(fake, "blackjack-admin set", options, **who)
        assert "deck" in text_of(message).lower(), text_of(message)
        return seconds

    async def repeat(command):
        waits = []
        while not training.done():
            await asyncio.sleep(0.5 + chance.random() / 2)
            waits.append(await command())
        return waits

    commands = {"hint": hint, "chart": chart, "rules": rules, "set": admin_set}
    waits = dict(zip(commands, await asyncio.gather(*map(repeat, commands.values())), strict=True))
    await training
    for name, own in waits.items():
        median = statistics.median(own)
        print(f"{title}, {name}: median {median:.3f} s, slowest {max(own):.3f} s, of {len(own)}")
    return max(waits["hint"]) < HINT_SECONDS and max(waits["chart"]) < CHART_SECONDS


async def open_drills(fake):
    """A learner's id and first question, for each preset and each custom rule set."""
    users, learners = itertools.count(FIRST_LEARNER), []
    for user, preset in zip(users, PRESETS, strict=False):
        message, _ = await ask(fake, "blackjack train", {"preset": preset}, user=user)
        learners.append((user, message))
    for channel, (change, decks) in zip(fake.channels[FIRST_CUSTOM:], CUSTOM, strict=True):
        who = {"user": next(users), "channel": channel}
        await set_rule(fake, *change, **who)
        await set_rule(fake, "decks", str(decks), **who)
        message, _ = await ask(fake, "blackjack train", **who)
        learners.append((who["user"], message))
    return learners


async def measure_answers(fake, learners, answers_a_second):
    mean_pause = len(learners) / answers_a_second

    async def learn(user, message):
        waits = []
        for _ in range(ANSWERS):
            await asyncio.sleep(chance.uniform(SURE_TAP_SECONDS, 2 * mean_pause - SURE_TAP_SECONDS))
            moves = [each for each in buttons_of(message).values() if each.startswith("drill:")]
            began = time.monotonic()
            await fake.click(message, tapped := chance.choice(moves), user=user)
            await until(lambda: tapped not in buttons_of(message).values())
            waits.append((time.monotonic() - began) * 1000)
        return waits

    waits = [wait for own in await asyncio.gather(*(learn(*e) for e in learners)) for wait in own]
    median, slow = (statistics.quantiles(waits, n=100)[at] for at in (49, 98))
    print(
        f"Warm drill answers, {answers_a_second} a second under {len(learners)} rule sets: "
        f"median {median:.0f} ms, 99% {slow:.0f} ms, of {len(waits)}"
    )
    return slow < ANSWER_MS


async def measure(fake, bot):
    await until(lambda: len(fake.emojis) == len(emojis.pictures()))
    await deal_a_hand(fake)
    for worker in bot.children():  # The next job starts a new one, with nothing cached.
        worker.kill()
    met = [await measure_other_servers(fake, title) for title in ("Cold", "Warm")]
    learners = await open_drills(fake)
    await measure_answers(fake, learners, RUSH_A_SECOND)  # Answers then wait for each other.
    return [*met, await measure_answers(fake, learners, ANSWERS_A_SECOND)]


async def main():
    servers = FIRST_CUSTOM + len(CUSTOM)
    async with loopback(guilds=servers, channels=servers) as fake:
        bot = await start(fake)
        measuring, peak = asyncio.create_task(measure(fake, bot)), [0]
        while not (await asyncio.wait([measuring], timeout=0.05))[0]:
            peak = max(peak, megabytes(bot), key=sum)
        met = measuring.result()
    print(f"Peak memory: {sum(peak):.0f} MB, of which the worker {sum(peak[1:]):.0f}")
    return 0 if all(met) and sum(peak) < MOST_DRAWING else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
