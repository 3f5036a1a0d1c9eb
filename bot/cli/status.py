"""`blackjack-bot status`, and the pulse that a running bot keeps for it."""

import asyncio
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from bot.cli.exits import FAILED, SUCCESS
from bot.config import load_settings
from bot.store.locking import is_in_use, pulse_of

PULSE_SECONDS = 5
OVERDUE_SECONDS = 30


def main(args: Namespace) -> int:
    database = load_settings().database
    if not is_in_use(database):
        print(f"No bot is running on {database}.")
        return FAILED
    try:
        silence = abs(time.time() - pulse_of(database).stat().st_mtime)
    except FileNotFoundError:
        print("The bot is running, but is not connected to Discord.")
        return FAILED
    if silence > OVERDUE_SECONDS:
        print(f"The bot is running, but has given no sign of life for {silence:.0f} seconds.")
        return FAILED
    print("The bot is running and connected.")
    return SUCCESS


async def keep_pulse(database: Path, is_connected: Callable[[], bool]) -> None:
    """For the process that holds the database."""
    pulse = pulse_of(database)
    try:
        while True:
            with suppress(OSError):  # As on a full disk, when failing the check is right.
                if connected := is_connected():
                    pulse.touch(mode=0o600)
                else:
                    pulse.unlink(missing_ok=True)
            await asyncio.sleep(PULSE_SECONDS if connected else 0.5)
    finally:
        with suppress(OSError):
            pulse.unlink()
