"""How long a drill takes to answer, from the tap to its response, with the real process.

python -m tests.benchmarks.drills
"""

import asyncio
import random
import statistics
import time

from bot.ui.discord import emojis
from tests.benchmarks.speed import loopback, start
from tests.wire.messages import buttons_of, walk
from tests.wire.player import SURE_TAP_SECONDS, until

LEARNERS, ANSWERS, WARM_UP = 10, 40, 12
RUNS = (("strategy", "classic"), ("count", "classic"), ("strategy", "pontoon"))
chance = random.Random(0)
ANSWERING = ("drill:", "drill-next:")  # The ids of an answer, and of Start under a lesson.


async def learn(fake, user, drill, preset):
    options = {"drill": drill, "preset": preset}
    message = (await fake.slash("blackjack train", options, user=user)).message
    if drill == "count":
        (steps,) = (part for part in walk(message["components"]) if "options" in part)
        choice = {"custom_id": steps["custom_id"], "component_type": 3, "values": ["decisions"]}
        await fake.interact(3, choice, message=message, user=user)
    waits = []
    for _ in range(WARM_UP + ANSWERS):
        await asyncio.sleep(SURE_TAP_SECONDS + chance.random() / 2)
        moves = [each for each in buttons_of(message).values() if each.startswith(ANSWERING)]
        began = time.monotonic()
        await fake.click(message, chance.choice(moves), user=user)
        waits.append((time.monotonic() - began) * 1000)
    return waits[WARM_UP:]


async def main():
    async with loopback() as fake:
        await start(fake)
        await until(lambda: len(fake.emojis) == len(emojis.pictures()))
        for drill, preset in RUNS:
            learners = (learn(fake, 1 + n, drill, preset) for n in range(LEARNERS))
            waits = [wait for own in await asyncio.gather(*learners) for wait in own]
            median, slow = (statistics.quantiles(waits, n=100)[at] for at in (49, 98))
            print(f"{drill}, {preset}: median {median:.0f} ms, 99% {slow:.0f} ms, of {len(waits)}")


if __name__ == "__main__":
    asyncio.run(main())
