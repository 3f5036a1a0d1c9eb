"""The discord.py client: loads the cogs, routes clicks, resumes tables and shuts down in order."""

import logging
import secrets
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import AppCommandError, TransformerError, locale_str
from discord.ext import commands

from bot.engine import recovery
from bot.engine.core import Engine
from bot.engine.refusals import EngineWhy
from bot.features import FEATURES, subscribed_hooks
from bot.features.admin import access
from bot.features.admin.announcer import Announcer
from bot.features.coaching.grader import Grader
from bot.features.tournaments.channel import DiscordTournamentChannel
from bot.features.tournaments.scheduler import TournamentScheduler
from bot.game.fairness import SECRET_BYTES
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.session.flood import FloodGuard
from bot.session.health import Health
from bot.session.names import Names
from bot.session.refusals import SessionWhy
from bot.session.registry import Sessions
from bot.store.database import Database
from bot.ui.discord import installation, registration, shortcuts
from bot.ui.discord.clock import DiscordClock
from bot.ui.discord.delivery import NO_PINGS, DiscordChannel
from bot.ui.discord.emojis import Deck
from bot.ui.discord.gateway import Gateway
from bot.ui.discord.languages import Languages, Translator
from bot.ui.discord.renderer import TableRenderer
from bot.ui.discord.reply import Reply
from bot.ui.discord.router import Router
from bot.ui.words.language import speak
from bot.worker.edges import HouseEdges
from bot.worker.pool import Worker

log = logging.getLogger(__name__)

# Each feature has a cog of its name too.
CORE_COGS = ("solo", "options", "menu", "table", "moves", "seats", "home", "upkeep")
EXTENSIONS = tuple(f"cogs.{name}" for name in (*CORE_COGS, *FEATURES))


class _Tree(app_commands.CommandTree["BlackjackBot"]):
    """The command tree, which sets the language and admits each slash command before it runs."""

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        suggesting = interaction.type is discord.InteractionType.autocomplete
        client = self.client
        speak(client.languages.of_reader(interaction))
        return suggesting or (
            await client.is_alive(interaction)
            and await client.admit(interaction)
            and await self._is_allowed(interaction)
        )

    async def _is_allowed(self, interaction: discord.Interaction) -> bool:
        """Check the sender of any admin command, so that no command can forget to."""
        if getattr(interaction.command, "root_parent", None) is not self.client.admin_commands:
            return True
        try:
            await access.require(self.client.engine, interaction)
        except Exception:
            async with Reply(interaction):  # It answers the refusal or the error.
                raise
            return False
        return True

    async def on_error(self, interaction: discord.Interaction, error: AppCommandError, /) -> None:
        """Answer an error that is raised before a command's own `Reply` exists."""
        async with Reply(interaction):
            if (
                isinstance(error, TransformerError)
                and error.type is discord.AppCommandOptionType.user
            ):
                raise Refusal(EngineWhy.NOT_A_MEMBER)
            raise error


class BlackjackBot(commands.AutoShardedBot):
    """The bot, which holds the database, the engine and every service that the cogs use."""

    def __init__(self, database_path: Path, worker: Worker | None = None) -> None:
        clock = DiscordClock()
        connections = aiohttp.TCPConnector(limit=0)  # As discord.py's own, but shared.
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            tree_cls=_Tree,
            max_messages=None,
            connector=connections,
            http_trace=clock.trace,
            allowed_mentions=NO_PINGS,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        shortcuts.parse_only_what_is_needed(self)
        self.quick_edits = shortcuts.QuickEdits(connections)
        self.database = Database(database_path)
        self.gateway = gateway = Gateway(self, clock)
        entropy = partial(secrets.token_bytes, SECRET_BYTES)
        self.engine = Engine(self.database, clock.now, entropy, subscribed_hooks())
        self.languages = Languages(self, self.database)
        self.deck = Deck()
        self.renderer = TableRenderer(self.deck)
        channel_parts = (self, self.renderer, gateway, self.languages)
        self.sessions = Sessions(self.engine, partial(DiscordChannel, *channel_parts))
        self.tournament_scheduler = TournamentScheduler(
            self.engine, partial(DiscordTournamentChannel, *channel_parts)
        )
        self.flood_guard = FloodGuard()
        self.health = Health(clock.now)
        self._names = Names(self.engine)
        self.worker = worker or Worker()
        self.house_edges = HouseEdges(self.worker)
        self.grader = Grader(self.engine, self.worker)
        self.announcer = Announcer(self, self.engine, self.worker, self.grader, self.languages)
        self.player_commands = app_commands.Group(
            name="blackjack", description=locale_str("Play blackjack")
        )
        self.admin_commands = app_commands.Group(
            name="blackjack-admin",
            description=locale_str("Run this server's blackjack tables"),
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self.router = Router(self.sessions)
        self._resumed = False

    async def login(self, token: str) -> None:
        # First, so that a second process is refused before it spends one of the day's logins.
        await self.database.open()
        await super().login(token)

    async def setup_hook(self) -> None:
        log.info("Using the database %s", self.database.path)
        self.router.database_since = await self.engine.write(recovery.at_start)
        await self.languages.load()
        await self.tree.set_translator(Translator())
        self.tree.add_command(self.player_commands)
        self.tree.add_command(self.admin_commands)
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        assert self.application
        for warning in installation.warnings(self.application):
            log.warning(warning)
        await registration.sync_changed_commands(self.tree, self.database)
        log.info("Add the bot to a server: %s", installation.invite_link(self.application.id))
        self.engine.scheduler.schedule("uploading the card emojis", partial(self.deck.upload, self))

    async def add_subcommands(self, cog: commands.Cog, parent: app_commands.Group) -> None:
        """Add a cog and move its commands under `parent`, which cogs cannot share by themselves."""
        await self.add_cog(cog)
        for command in cog.get_app_commands():
            self.tree.remove_command(command.name)
            parent.add_command(command)

    async def on_ready(self) -> None:
        if not self._resumed:
            self._resumed = True
            log.info("Connected as %s", self.user)
            self.grader.start_soon()
            self.announcer.start()
            await self.sessions.resume()
            await self.tournament_scheduler.resume()

    async def is_alive(self, interaction: discord.Interaction) -> bool:
        """Whether the interaction's sender is still waiting. A late one is acknowledged first."""
        return await self.gateway.is_alive(interaction, lambda: Reply(interaction).acknowledge())

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Whether to handle the interaction.

        It is refused, with a reply, if the member is flooding the bot or the server is being
        purged.
        """
        server_id, user = interaction.guild_id or 0, interaction.user
        purging = self.engine.batch_jobs.is_purging(server_id)
        if not purging and await self.flood_guard.admit(user.id):
            self._names.note(server_id, Person(user.id, user.display_name))
            return True
        async with Reply(interaction):
            raise Refusal(EngineWhy.SERVER_PURGING if purging else SessionWhy.FLOODING)
        return False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a tap on a button or menu, or a submitted form, to its handler."""
        data: Any = interaction.data
        if not (custom_id := data.get("custom_id")):
            self.router.taps.lift_finger(interaction.channel_id or 0, interaction.user.id)
            return
        speak(self.languages.of_reader(interaction))
        harmless = self.router.opens_a_form(custom_id)  # It changes nothing, however late it is.
        if (harmless or await self.is_alive(interaction)) and await self.admit(interaction):
            async with Reply(interaction) as reply:
                await self.router.dispatch(reply)

    async def close(self) -> None:
        self.engine.scheduler.stop()
        try:
            await self.sessions.close()
            await self.worker.close_and_let_callers_reply()
            await super().close()
        finally:
            self.worker.close()
            self.renderer.close()
            await self.database.close()
            await self.quick_edits.close()
