"""Logging and shutdown for the long-running commands, `run` and `demo`."""

import asyncio
import logging
import os
import re
import signal
import socket
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from threading import Thread, Timer
from typing import Any

import discord

from bot.cli.exits import SUCCESS

log = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
STOP_SECONDS = 4.2
RECANCEL_SECONDS = 0.1


class RedactingFormatter(logging.Formatter):
    """A log formatter that hides interaction tokens.

    A library's error may quote a URL, and an interaction's URL holds its token.
    """

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"(/(?:interactions|webhooks)/\d+/)[^/\s]+", r"\1…", super().format(record))


def start_logging(level: int) -> None:
    """Log the bot's own lines from `level` up, and the libraries' warnings and errors.

    No library ever logs at its debug level, where discord.py would write out whole requests and
    events with their tokens and cards, and aiosqlite the arguments of every job.
    """
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING))
    logging.getLogger("bot").setLevel(level)
    if level == logging.DEBUG:
        logging.getLogger("discord.gateway").setLevel(logging.INFO)  # Each connection and resume.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` until it ends, or until Ctrl-C or SIGTERM cancels it.

    From the signal, the process has `STOP_SECONDS` to end, whatever it is waiting for.
    """
    loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
    # A thread hears of the signal, so that a blocked loop cannot hold up the deadline.
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
    cancel = partial(loop.call_soon_threadsafe, task.cancel)
    Thread(target=_stop_at_signal, args=(heard, cancel), daemon=True).start()
    await asyncio.wait([task])
    if task.cancelled():
        log.info("Shutting down")
    else:
        task.result()


async def cancel_firmly(work: Coroutine[Any, Any, None]) -> None:
    """Await `work`, and if cancelled, cancel it until it ends.

    discord.py swallows a cancellation while it reconnects, and Python 3.11's `wait_for` may too.
    """
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        while task.cancel():
            await asyncio.wait([task], timeout=RECANCEL_SECONDS)
        if not task.cancelled():
            task.result()
        raise
    task.result()


def _stop_at_signal(heard: socket.socket, cancel: Callable[[], object]) -> None:
    while heard.recv(1)[0] not in STOP_SIGNALS:
        continue
    with suppress(RuntimeError):  # The loop has closed, and the process is on its way out.
        cancel()
    Timer(STOP_SECONDS, os._exit, [SUCCESS]).start()  # A daemon, like this thread.
    time.sleep(STOP_SECONDS - 0.1)
    log.warning("Stopping without waiting any longer. Every move that was shown is saved")
