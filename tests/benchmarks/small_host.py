"""Memory on a small host. Run as `python -m tests.benchmarks.small_host [QUIET_SECONDS]`."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from bot.game.variants import PRESETS
from tests.wire.fake_discord import FakeDiscord
from tests.wire.messages import text_of
from tests.wire.player import until
from tests.wire.servers import MANAGE_SERVER

MOST_DRAWING, MOST_QUIET = 160, 90  # MB


def megabytes(bot):
    """Resident in each process, so what they share counts twice."""
    sizes = []
    for process in (bot, *bot.children()):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 1e6)
    return sizes


async def draw_everything(fake):
    async def ask(command, options, user=1, **who):
        asked = await fake.slash(command, options, user=user, **who)
        await until(lambda: text_of(asked.message), 300)

    await ask(
        "blackjack-admin tournament start",
        {"starts": "friday 20:00 UTC"},
        permissions=MANAGE_SERVER,
    )
    for user, preset in enumerate(PRESETS, 1):
        fake.locales[user] = ("de", "es-ES", "fr", "pt-BR")[user % 4]
        await ask("blackjack-admin preset", {"name": preset}, user, permissions=MANAGE_SERVER)
        await ask(
            "blackjack-admin set",
            {"rule": "look", "value": "felt"},
            user,
            permissions=MANAGE_SERVER,
        )
        for command, options in (
            ("solo", {"bet": "5"}),
            ("stand", {}),
            ("strategy", {}),
            ("train", {}),
            ("stats", {}),
        ):
            await ask(f"blackjack {command}", options, user)


async def main(quiet_seconds=600):
    with TemporaryDirectory() as folder:
        async with FakeDiscord() as fake:
            bot = psutil.Process((await fake.spawn("-m", "bot", cwd=Path(folder))).pid)
            print(f"Started: {sum(megabytes(bot)):.0f} MB", flush=True)
            drawing, peak = asyncio.create_task(draw_everything(fake)), [0]
            while not (await asyncio.wait([drawing], timeout=0.02))[0]:
                peak = max(peak, megabytes(bot), key=sum)
            drawing.result()
            print(
                f"Drawing: {sum(peak):.0f} MB, of which the worker {sum(peak[1:]):.0f}", flush=True
            )
            await asyncio.sleep(quiet_seconds)
            print(f"After {quiet_seconds} quiet seconds: {(quiet := sum(megabytes(bot))):.0f} MB")
    return 0 if sum(peak) < MOST_DRAWING and quiet < MOST_QUIET else 1


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*map(int, sys.argv[1:]))))
