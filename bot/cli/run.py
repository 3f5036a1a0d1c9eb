"""`blackjack-bot run`"""

import asyncio
import gc
import logging
import sqlite3
import sys
from argparse import Namespace

import aiohttp
import discord

from bot.cli.first_run import ask_for_token
from bot.cli.process import run_until_stopped, start_logging
from bot.cli.status import FAILED, SUCCESS
from bot.client import BlackjackBot
from bot.config import NEW_TOKEN, BadSettings, Settings, check_token, load_settings
from bot.store.schema import UnusableDatabase


def main(args: Namespace) -> int:
    settings = load_settings()
    if not (settings.token or (sys.stdin and sys.stdin.isatty())):
        raise BadSettings(
            "DISCORD_TOKEN is not set, in the environment or in .env. Run this in a terminal to be "
            "shown how, or try `blackjack-bot demo`, which needs no token."
        )
    start_logging(logging.INFO)
    try:
        token = check_token(settings.token) if settings.token else ask_for_token()
        asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise BadSettings(f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}") from None
    except sqlite3.Error as error:
        advice = "Run `blackjack-bot audit`; if it is damaged, restore a backup."
        raise UnusableDatabase(f"Cannot use {settings.database}: {error}. {advice}") from None
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        print(f"Cannot use Discord: {error}", file=sys.stderr)
        return FAILED
    return SUCCESS


async def _serve(settings: Settings, token: str) -> None:
    bot = BlackjackBot(settings.database)
    # A click makes hundreds of short-lived objects, so by default it would set off a collection.
    gc.freeze()
    gc.set_threshold(20_000)
    async with bot:
        await run_until_stopped(bot.start(token))
