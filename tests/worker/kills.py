"""Kills or freezes the worker at random moments: `python -m tests.worker.kills [FAULTS]`.

Each fault has a process of its own in the bot's place, so that its exit can be timed and its
standard error read. It keeps real strategy charts going to and from the worker. Drawing is slow,
so only every tenth trial draws them; the others have a drawn one sent back.
"""

import asyncio
import json
import logging
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC
from bot.ui.words.charts import strategy_labels
from bot.worker import pictures, pool

CLIENTS = 4
LABELS = strategy_labels(CLASSIC)
PATIENCE_SECONDS = 300


async def suffer_one_fault(number, chart):
    chance, counts, worker = random.Random(number), Counter(), pool.Worker()
    drawing = number % 10 == 9
    request = (pictures.strategy_pictures, CLASSIC, LABELS) if drawing else (list, [chart])
    pool.LONGEST_JOB_SECONDS = 15 if drawing else 1
    stopping = False

    def note_replacement(_):
        counts["replacements logged"] += 1
        pool.LONGEST_JOB_SECONDS *= 4  # On a loaded machine, the short deadline is too short.

    # Without a handler, the one expected line would go to standard error.
    handler = logging.Handler()
    handler.emit = note_replacement
    pool.log.addHandler(handler)

    async def keep_asking():
        while not stopping:
            counts["requests"] += 1
            try:
                assert await worker.run(*request) == [chart]
                counts["right answers"] += 1
            except Refusal:
                counts["refused by the stop" if stopping else "refused before it"] += 1

    async def until(condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (found := condition()):
                assert not any(client.done() and client.exception() for client in clients), clients
                await asyncio.sleep(0.002)
        return found

    def signal_worker(signal_number):
        for child in psutil.Process().children():
            with suppress(psutil.NoSuchProcess):
                if "bot.worker.serve" in child.cmdline():
                    child.send_signal(signal_number)
                    return child
        return None

    clients = [asyncio.create_task(keep_asking()) for _ in range(CLIENTS)]
    if chance.random() < 0.75:
        await until(lambda: counts["right answers"])
    await until(psutil.Process().children)
    await asyncio.sleep(chance.uniform(0, 1 if drawing else 0.03))
    fault = chance.choice([signal.SIGKILL, signal.SIGSTOP])
    victim = await until(partial(signal_worker, fault))
    counts[f"{fault.name} {'in traffic' if counts['right answers'] else 'while starting'}"] += 1
    if chance.random() < 0.5:
        enough = counts["right answers"] + 3 * CLIENTS
        await until(lambda: counts["right answers"] >= enough)
        assert not victim.is_running()
        counts["recoveries before the stop"] += 1
    else:
        await asyncio.sleep(chance.uniform(0, 0.03))
    stopping, stopped_at = True, time.time()
    worker.close()
    await asyncio.wait_for(asyncio.gather(*clients), PATIENCE_SECONDS)
    print(json.dumps([counts, stopped_at]))


def trial(chart, number):
    """The worker shares the standard error, so this returns only when both have ended."""
    done = subprocess.run(
        [sys.executable, "-X", "dev", "-m", "tests.worker.kills", "--trial", str(number)],
        cwd=Path(__file__).parents[2],
        input=chart,
        capture_output=True,
        timeout=2 * PATIENCE_SECONDS,
    )
    assert (done.returncode, done.stderr.decode()) == (0, ""), (number, done.stderr.decode())
    counts, stopped_at = json.loads(done.stdout)
    return Counter(counts), time.time() - stopped_at


def survive_faults(faults):
    """Returns the sum of the trials' counts, and the seconds that each stop took."""
    with ThreadPoolExecutor(2) as threads:
        trials = threads.map(
            partial(trial, *pictures.strategy_pictures(CLASSIC, LABELS)), range(faults)
        )
        counts, stops = zip(*trials, strict=True)
    total = sum(counts, Counter())
    answers = total["right answers"] + total["refused by the stop"] + total["refused before it"]
    assert answers == total["requests"]
    return total, stops


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--trial", number]:
            asyncio.run(suffer_one_fault(int(number), sys.stdin.buffer.read()))
        case arguments:
            total, stops = survive_faults(int(arguments[0]) if arguments else 200)
            for name, count in sorted(total.items()):
                print(f"{count:>8,} {name}")
            print(f"{len(stops)} stops, the slowest in {max(stops):.2f} s; standard error empty")
            assert max(stops) < 5
