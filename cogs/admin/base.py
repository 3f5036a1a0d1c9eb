"""What the admin cogs share: the permission check, and common command options.

The bot checks permissions itself, because hiding a command is only a default that a server can
change.
"""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.engine.core import Engine
from bot.features.admin.messages import LONGEST_REASON
from bot.features.admin.refusals import AdminWhy
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.store import community, members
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


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.administrator or interaction.permissions.manage_guild


async def is_admin(engine: Engine, reply: Reply) -> bool:
    """Whether the caller has Manage Server or the server's manager role."""
    if manages_server(reply.interaction):
        return True
    settings = await engine.read(lambda tx: community.load(tx.db, reply.place.server_id))
    return settings.manager_role_id in reply.roles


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
    """The base class of cogs whose commands and buttons are for admins only."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.engine = bot.engine

    async def admin(self, reply: Reply, reason: str | None = None) -> Admin:
        """Return the caller as an `Admin`, or refuse if they are not one."""
        server_id = reply.place.server_id
        if not await is_admin(self.engine, reply):
            raise Refusal(AdminWhy.NOT_AN_ADMIN)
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
    ) -> None:
        """Connect a route for admins only.

        The caller is checked at every click, and passed to the handler after the reply.
        """

        async def checked(reply: Reply, *arguments: *Arguments) -> None:
            await handler(reply, await self.admin(reply), *arguments)

        self.bot.router.add(route, checked)
