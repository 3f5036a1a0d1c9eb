"""`blackjack-bot run`, which runs the bot."""

import asyncio
import gc
import logging
import platform
import signal
import sqlite3
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial

import aiohttp
import discord

from bot import __version__
from bot.cli import logins, status
from bot.cli.exits import FAILED, SUCCESS
from bot.cli.first_run import ask_for_token
from bot.cli.process import cancel_firmly, run_until_stopped, start_logging
from bot.client import BlackjackBot
from bot.config import NEW_TOKEN, BadSettings, Settings, check_token, load_settings, why_no_token
from bot.store import daily_backups, meta, old_copies, restoring
from bot.store.integrity import is_passing
from bot.store.locking import pulse_of
from bot.store.schema import UnusableDatabase, mode_of

log = logging.getLogger(__name__)

# These log the start and the stop, which a host needs at any level: the version, the invite link,
# and the "Connected as" that a hosting panel waits for.
ALWAYS_HEARD = ("bot.cli", "bot.client")
WATCH_SECONDS = 2
CERTIFICATE_ADVICE = (
    "On macOS, with Python from python.org, open Applications, then Python {}.{}, and double-click "
    "Install Certificates.command. Elsewhere, check this machine's date and its root certificates. "
    "Then start the bot again."
).format(*sys.version_info[:2])


def main(args: Namespace) -> int:
    settings = load_settings()
    if not (settings.token or (sys.stdin and sys.stdin.isatty())):
        raise BadSettings(
            f"{why_no_token()} Run this in a terminal to be shown how to get one, or try "
            "`blackjack-bot demo`, which needs no token."
        )
    start_logging(settings.log_level)
    for name in ALWAYS_HEARD:
        logging.getLogger(name).setLevel(min(settings.log_level, logging.INFO))
    try:
        token = check_token(settings.token) if settings.token else ask_for_token()
        asyncio.run(run_until_stopped(_serve(settings, token)))
    except discord.LoginFailure:
        raise BadSettings(f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}") from None
    except sqlite3.Error as error:
        trouble = f"Cannot use {settings.database}: {error}."
        advice = "Run `blackjack-bot audit`; if it is damaged, restore a backup."
        raise UnusableDatabase(trouble if is_passing(error) else f"{trouble} {advice}") from error
    except aiohttp.ClientConnectorCertificateError as error:
        cause = error.certificate_error
        print(f"Cannot check Discord's certificate: {cause}. {CERTIFICATE_ADVICE}", file=sys.stderr)
        return FAILED
    except (OSError, aiohttp.ClientError, discord.DiscordException) as error:
        print(f"Cannot use Discord: {error}", file=sys.stderr)
        return FAILED
    return SUCCESS


async def _serve(settings: Settings, token: str) -> None:
    log.info("Starting blackjack-bot %s on Python %s", __version__, platform.python_version())
    await asyncio.to_thread(restoring.before_start, settings.database)
    bot = BlackjackBot(settings.database)
    if log.isEnabledFor(logging.DEBUG):  # A listener costs every click a task.
        bot.add_listener(_log_arrival, "on_interaction")
    # A click makes hundreds of short-lived objects, which by default would set off a collection.
    gc.freeze()
    gc.set_threshold(20_000)
    async with bot:
        await cancel_firmly(_start(bot, settings, token))


async def _start(bot: BlackjackBot, settings: Settings, token: str) -> None:
    await bot.login(token)
    if await bot.database.write(lambda db: meta.remove(db, meta.UNANNOUNCED)):
        log.info(
            "Made a new database, as there was none at %s. If you already had one, stop the bot "
            "and set BLACKJACK_DB to its path",
            bot.database.path,
        )
    _schedule_care_of_the_files(bot, settings)
    try:
        await logins.wait_for_turn(bot)
        await bot.connect()
    finally:
        with suppress(OSError):
            pulse_of(settings.database).unlink()


def _schedule_care_of_the_files(bot: BlackjackBot, settings: Settings) -> None:
    schedule, path, now = bot.engine.scheduler.schedule, settings.database, bot.engine.now
    schedule("the pulse", partial(status.beat, path, bot.gateway.is_connected, bot.health.recent))
    schedule("deleting old copies", partial(old_copies.check_regularly, bot.database, now))
    schedule("watching the database's file", partial(_stop_if_deleted, bot))
    if settings.backups:
        back_up = partial(daily_backups.back_up_if_due, path, settings.backups, now)
        schedule("the daily backup", back_up, daily_backups.FIRST_CHECK_SECONDS)


async def _stop_if_deleted(bot: BlackjackBot) -> float | None:
    """Rescue the data and stop the bot if the database's file has gone.

    Any further play would go into a file that is lost when the bot stops.
    """
    if mode_of(bot.database.path):
        return WATCH_SECONDS
    await restoring.rescue(bot.database)
    signal.raise_signal(signal.SIGTERM)
    return None


async def _log_arrival(interaction: discord.Interaction) -> None:
    """Log that an interaction arrived, but not who sent it or what they typed."""
    command = f" /{interaction.command.qualified_name}" if interaction.command else ""
    where = f"server={interaction.guild_id} channel={interaction.channel_id}"
    log.debug("%s: received %s%s", where, interaction.type.name, command)
