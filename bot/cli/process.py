"""What the long-running commands share."""

import asyncio
import logging
import re
import signal
from collections.abc import Coroutine
from typing import Any

import discord

log = logging.getLogger(__name__)


class RedactingFormatter(logging.Formatter):
    """A library's error may quote an address, and an interaction's holds its token."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/(?:interactions|webhooks)/\d+/)[^/\s]+", r"\1…", super().format(record))


def start_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Returns when `work` ends, or once Ctrl-C or SIGTERM has cancelled it."""
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
    for number in (signal.SIGINT, signal.SIGTERM):
        # Unlike the loop's own add_signal_handler, this also works on Windows.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
    await asyncio.wait([task])
    if task.cancelled():
        log.info("Shutting down")
    else:
        task.result()
