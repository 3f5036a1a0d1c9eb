"""What the admin cogs share: their base class, and common command options."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.engine.core import Engine
from bot.features.admin import access
from bot.features.admin.access import Level
from bot.features.admin.messages import LONGEST_REASON
from bot.features.admin.refusals import AdminWhy
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.store import members
from bot.store.displays import Place
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.routes import Arguments, Route
from bot.ui.words.text import likeness

Reason = app_commands.Range[str, 1, LONGEST_REASON]
# Categories are left out, because they hold no tables.
AnyChannel = (
    discord.TextChannel
    | discord.VoiceChannel
    | discord.StageChannel
    | discord.ForumChannel
    | app_commands.AppCommandThread
)
WHERE = locale_str("Which channel (default: this one)")
WHY = locale_str("Your reason, for the admin log")


async def is_admin(engine: Engine, reply: Reply) -> bool:
    """Whether the caller has Manage Server or the server's manager role."""
    return await access.level_of(engine, reply.interaction.user) is Level.ADMIN


def guild_of(reply: Reply) -> discord.Guild:
    """The server that an interaction came from. Refuses if the bot is not a member of it."""
    reply.require_bot()
    assert reply.interaction.guild
    return reply.interaction.guild


def member_of(reply: Reply) -> discord.Member:
    """The sender of an interaction, with their roles and permissions in its server."""
    assert isinstance(reply.interaction.user, discord.Member)
    return reply.interaction.user


def read_reason(typed: str) -> str:
    """Trim the reason that an admin typed, and refuse a blank one."""
    if not likeness(typed):
        raise Refusal(AdminWhy.REASON_NEEDED)
    return typed.strip()


def place_of(reply: Reply, channel: AnyChannel | None) -> Place:
    """The place of the channel that an admin chose, or else of the current channel."""
    if channel is None:
        return reply.place
    parent_id = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else None
    return Place(reply.place.server_id, channel.id, parent_id)


class AdminCog(commands.Cog):
    """The base class of cogs whose commands and buttons are for admins or moderators."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.engine = bot.engine

    async def admin(self, reply: Reply, reason: str | None = None) -> Admin:
        """Return the caller as an `Admin`, or refuse if they may not use this command."""
        await access.require(self.engine, reply.interaction)
        server_id = reply.place.server_id
        return Admin(server_id, reply.person, "" if reason is None else read_reason(reason))

    async def entry_of(self, admin: Admin, user: discord.abc.User) -> Person:
        """The person whose account an admin wants to change. A bot has one only from an import."""
        if user.bot and await self.engine.read(
            lambda tx: members.name(tx.db, admin.server_id, user.id) is not None
        ):
            return Person(user.id, user.display_name)
        return player_of(user)

    def add_route(
        self,
        route: Route[*Arguments],
        handler: Callable[[Reply, Admin, *Arguments], Awaitable[None]],
        level: Level = Level.ADMIN,
    ) -> None:
        """Connect a route that needs `level`.

        The caller is checked at every click, and passed to the handler after the reply.
        """

        async def checked(reply: Reply, *arguments: *Arguments) -> None:
            await access.require(self.engine, reply.interaction, level)
            await handler(reply, Admin(reply.place.server_id, reply.person), *arguments)

        self.bot.router.add(route, checked)
