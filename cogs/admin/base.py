"""The permission check. Hiding a command is only a default that a server can change."""

from collections.abc import Mapping
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import BlackjackBot, Handler
from bot.engine.admin import Admin
from bot.engine.refusals import EngineWhy
from bot.game.refusals import Refusal
from bot.store import servers
from bot.store.tables import Place
from bot.ui.admin.notes import LONGEST_REASON
from bot.ui.reply import Reply

Reason = app_commands.Range[str, 1, LONGEST_REASON]
# Not categories, which hold no tables.
AnyChannel = (
    discord.TextChannel
    | discord.VoiceChannel
    | discord.StageChannel
    | discord.ForumChannel
    | app_commands.AppCommandThread
)
WHY = "Why, for the admin log"


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.administrator or interaction.permissions.manage_guild


def place_of(reply: Reply, channel: AnyChannel | None) -> Place:
    if channel is None:
        return reply.place
    parent_id = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else None
    return Place(reply.place.server_id, channel.id, parent_id)


class AdminCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.engine = bot.engine

    async def admin(self, reply: Reply, reason: str | None = None) -> Admin:
        """The caller as an admin, or a refusal."""
        server_id, member = reply.place.server_id, reply.interaction.user
        if not manages_server(reply.interaction):
            role_id = await self.engine.read(lambda tx: servers.manager_role(tx.db, server_id))
            if not (role_id and isinstance(member, discord.Member) and member.get_role(role_id)):
                raise Refusal(EngineWhy.NOT_AN_ADMIN)
        return Admin(server_id, reply.person, (reason or "").strip())

    def add_routes(self, handlers: Mapping[str, Handler]) -> None:
        """Each handler is checked at every click, and is passed the `Admin` after the reply."""
        self.bot.routes |= {name: partial(self._checked, each) for name, each in handlers.items()}

    async def _checked(self, handler: Handler, reply: Reply, *arguments: str) -> None:
        await handler(reply, await self.admin(reply), *arguments)
