"""What the largest files of balances cost in memory, and whether hints wait for them.

python -m tests.benchmarks.imports [--preview-only] [CASE ...]

The real process runs over the loopback Discord, with its odds worker as large as it gets. While an
admin imports each file, a player in another server asks for a hint every 0.6 s.
"""

import argparse
import asyncio
import gc
import json
import random
import statistics
import sys
import time
from contextlib import suppress

import psutil

from bot.features.imports.parsing.rows import MOST_BYTES, MOST_ROWS
from tests.benchmarks.small_host import draw_everything
from tests.benchmarks.speed import loopback, start
from tests.wire.messages import buttons_of, text_of, walk
from tests.wire.player import next_label, tap, until
from tests.wire.servers import CHANNEL_ID, GUILD_ID, MANAGE_SERVER

MOST_MEGABYTES = 200
ADMIN = {"user": 1, "permissions": MANAGE_SERVER}
PLAYER = {"user": 2, "channel": CHANNEL_ID + 1}
ID = b"412345678901234567,"
ROW = b"id,balance\n" + ID + b"5\n"


def members(seed):
    return enumerate(random.Random(seed).sample(range(10**17, 10**18), MOST_ROWS))


def largest_csv():
    """It has the longest names that fit, and raises both questions."""
    rows = (f"{user};{'🃏' * 23};{n % 999 + 1}.{n % 1000:03};{n}\n" for n, user in members(1))
    return ("id;name;cash;savings\n" + "".join(rows)).encode()


def largest_json():
    """Red's bank."""
    accounts = {
        user: {"name": f"{n:ö>10}".ljust(29, "x"), "balance": n * 7.5, "created_at": 1_500_000_000}
        for n, user in members(2)
    }
    return json.dumps(
        {"384734293238749": {"MEMBER": {GUILD_ID: accounts}}}, ensure_ascii=False
    ).encode()


def filled(start, piece, end=b""):
    return start + piece * ((MOST_BYTES - len(start) - len(end)) // len(piece)) + end


CASES = {
    "csv": largest_csv,
    "json": largest_json,
    "bad-rows": lambda: ROW + (ID + b"=" * 109 + b"x\n") * (MOST_ROWS - 1),
    "one-member": lambda: b"".join(b"%s%d\n" % (ID, n) for n in range(MOST_ROWS)),
    "one-line": lambda: filled(ROW, b"="),
    "one-cell": lambda: filled(ROW + b'"', b"=\n", b'"'),
    "long-cells": lambda: filled(ROW, ID + b"=" * 60_000 + b"x\n"),
    "tiny-cells": lambda: filled(b"", ID + b"1," * 490 + b"\n"),
    "empty-cells": lambda: filled(ROW, b"," * 100_000 + b"\n"),
    "tiny-rows": lambda: filled(ROW, b"1\n"),
    "empty-rows": lambda: filled(ROW, b"\n"),
    "binary": lambda: random.Random(3).randbytes(MOST_BYTES),
    "one-string": lambda: filled(b'{"a": "', b"x", b'"}'),
    "one-number": lambda: filled(b'{"a": ', b"9", b"}"),
    "nesting": lambda: filled(b"", b"["),
    "tiny-values": lambda: filled(b"[", b"{},", b"{}]"),
    "tiny-lists": lambda: filled(b"[", b"[" + b"0," * 999 + b"0],", b"[]]"),
    "tiny-files": lambda: filled(b"", b"{}"),
    "many-keys": lambda: json.dumps(
        {n: dict.fromkeys(range(1000), 0) for n in range(2600)}
    ).encode(),
}


def megabytes(bot):
    """Resident in each process, as `small_host` counts it."""
    sizes = [bot.memory_info().rss / 1e6]
    for child in bot.children():
        with suppress(psutil.Error):
            # Until a new process starts its own program, it reports the bot's memory as its own.
            if "bot.worker.serve" in child.cmdline():
                sizes.append(child.memory_info().rss / 1e6)
    return sizes


async def reach_a_decision(fake):
    dealt = await fake.slash("blackjack solo", {"bet": "5"}, **PLAYER)
    await until(lambda: buttons_of(dealt.message))
    while "Hit" not in buttons_of(dealt.message):
        await tap(fake, dealt.message, next_label(dealt.message), **PLAYER)


async def ask_for_hints(fake, waits):
    await asyncio.sleep(0.02)  # So that the first comes just after the tap on Import.
    while True:
        began = time.monotonic()
        asked = await fake.slash("blackjack hint", {}, **PLAYER)
        await until(lambda: text_of(asked.message), 600)  # noqa: B023
        waits.append(time.monotonic() - began)
        assert "Best move" in text_of(asked.message), text_of(asked.message)
        await asyncio.sleep(0.6)


def unanswered_menu(message):
    menus = (part for part in walk(message["components"]) if "options" in part)
    return next((m for m in menus if not any(o.get("default") for o in m["options"])), None)


async def preview(fake, content):
    """Upload a file, pick the first answers to its questions, and return the message."""
    message = (await fake.slash("blackjack-admin import", {"file": content}, **ADMIN)).message
    await until(lambda: text_of(message), 600)
    while menu := unanswered_menu(message):
        values = [option["value"] for option in menu["options"][: min(menu["max_values"], 2)]]
        data = {"custom_id": menu["custom_id"], "component_type": 3, "values": values}
        before = text_of(message)
        await fake.interact(3, data, message=message, **ADMIN)
        await until(lambda: "Import balances?" in (now := text_of(message)) and now != before, 600)  # noqa: B023
    return message


async def bring_in(fake, message):
    await fake.click(message, buttons_of(message)["Import"], **ADMIN)
    await until(lambda: "Imported" in text_of(message), 1800)


async def measure(fake, bot, name, work):
    """Print what the work cost, and return its result and the peak of memory."""
    waits, peak, began = [], [0], time.monotonic()
    hints, working = asyncio.create_task(ask_for_hints(fake, waits)), asyncio.create_task(work)
    while not (working.done() and waits):
        peak = max(peak, megabytes(bot), key=sum)
        await asyncio.sleep(0.01)
        if hints.done():
            hints.result()
    took = time.monotonic() - began
    hints.cancel()
    print(
        f"{name}: {took:.1f} s; peak {sum(peak):.0f} MB ({' + '.join(f'{mb:.0f}' for mb in peak)});"
        f" {len(waits)} hints took {statistics.median(waits) * 1000:.0f} ms at the median and"
        f" {max(waits) * 1000:.0f} ms at worst",
        flush=True,
    )
    return working.result(), sum(peak)


async def main(names, preview_only):
    async with loopback(channels=2, guilds=2) as fake:
        fake.ack_deadline = 600  # So that a long stall is measured rather than missed.
        bot = await start(fake)
        await draw_everything(fake)
        fake.locales.clear()
        await reach_a_decision(fake)
        gc.disable()  # The stand-in's own pauses are not the bot's.
        peaks = [(await measure(fake, bot, "no import", asyncio.sleep(10)))[1]]
        for name in names:
            content = await asyncio.to_thread(CASES[name])
            assert len(content) <= MOST_BYTES
            label = f"{name} ({len(content) / 2**20:.1f} MB)"
            message, peak = await measure(fake, bot, label, preview(fake, content))
            peaks.append(peak)
            print("   ", text_of(message).replace("\n", " | ")[:150])
            if name in ("csv", "json"):
                assert f"Members: **{MOST_ROWS:,}**" in text_of(message)
                if not preview_only:
                    peaks.append(
                        (await measure(fake, bot, "    import", bring_in(fake, message)))[1]
                    )
    return 0 if max(peaks) < MOST_MEGABYTES else 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--preview-only", action="store_true", help="do not tap Import")
    args = parser.parse_args()
    sys.exit(asyncio.run(main(args.cases, args.preview_only)))
