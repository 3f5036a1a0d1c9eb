"""`blackjack-bot run`"""

import asyncio
import logging
import signal
import sys
from argparse import Namespace

import aiohttp
import discord

from bot.cli.status import FAILED, SUCCESS
from bot.client import BlackjackBot
from bot.config import BadSettings, Settings, load_settings

log = logging.getLogger(__name__)

NEW_TOKEN = "Get one at https://discord.com/developers/applications under Bot, Reset Token."


def main(args: Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        raise BadSettings(f"DISCORD_TOKEN is not set, in the environment or in .env. {NEW_TOKEN}")
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise BadSettings(f"DISCORD_TOKEN holds characters that no token has. {NEW_TOKEN}")
    _start_logging()
    try:
        asyncio.run(_serve(settings, settings.token))
    except discord.LoginFailure:
        raise BadSettings(f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}") from None
    except (OSError, aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed) as error:
        print(f"Cannot connect to Discord: {error}", file=sys.stderr)
        return FAILED
    return SUCCESS


def _start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def _serve(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Unlike the loop's own add_signal_handler, this also works on Windows.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    bot = BlackjackBot(settings.database)
    async with bot:
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            running.result()
        log.info("Shutting down")
        if not bot.is_ready():
            running.cancel()
            await asyncio.wait([running])
