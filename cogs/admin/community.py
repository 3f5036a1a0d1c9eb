"""Choosing roles and channels for the bot's use, by command or in the panel."""

import discord
from discord import Interaction, Role, TextChannel, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import community
from bot.engine.admin import Admin
from bot.engine.refusals import EngineWhy
from bot.game.refusals import Refusal
from bot.ui.admin.panel import server
from bot.ui.admin.panel.pages import Page
from bot.ui.admin.panel.server import Use
from bot.ui.discord import champions, permissions
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import chosen
from bot.ui.words.refusals import explain
from bot.ui.words.text import lines
from cogs.admin.base import WHERE, WHY, AdminCog, AnyChannel, Reason, manages_server, place_of
from cogs.admin.pages import page, role_warning

OR_NO_ROLE = locale_str("Leave it out to have none")
OR_NO_CHANNEL = locale_str("Leave it out to stop posting")


class CommunityCog(AdminCog):
    roles = app_commands.Group(
        name="roles", description=locale_str("A role to play, and a role for the champion")
    )
    posts = app_commands.Group(
        name="posts", description=locale_str("Where the admin log and the winners are posted")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(server.CHOICE, self.chosen_in_panel)

    @app_commands.command(description=locale_str("Let a role run the tables without Manage Server"))
    @app_commands.describe(role=OR_NO_ROLE, reason=WHY)
    async def manager(
        self, interaction: Interaction, role: Role | None = None, reason: Reason | None = None
    ) -> None:
        await self._command(interaction, Use.MANAGER, role, reason)

    @roles.command(description=locale_str("Keep a channel's tables to members with a role"))
    @app_commands.describe(role=OR_NO_ROLE, channel=WHERE, reason=WHY)
    async def require(
        self,
        interaction: Interaction,
        role: Role | None = None,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._command(interaction, Use.REQUIRED, role, reason, channel)

    @roles.command(
        description=locale_str("Give a role to the last season's or tournament's winner")
    )
    @app_commands.describe(role=OR_NO_ROLE, reason=WHY)
    async def champion(
        self, interaction: Interaction, role: Role | None = None, reason: Reason | None = None
    ) -> None:
        await self._command(interaction, Use.CHAMPION, role, reason)

    @posts.command(description=locale_str("Post each admin act in a channel as it happens"))
    @app_commands.describe(channel=OR_NO_CHANNEL, reason=WHY)
    async def log(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._command(interaction, Use.LOG, channel, reason)

    @posts.command(description=locale_str("Post the week's winners in a channel each Monday"))
    @app_commands.describe(channel=OR_NO_CHANNEL, reason=WHY)
    async def winners(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._command(interaction, Use.WINNERS, channel, reason)

    async def chosen_in_panel(self, reply: Reply, admin: Admin, use: Use, scope: int) -> None:
        try:
            note = await self._choose(reply, admin, use, int(chosen(reply.interaction) or 0), scope)
        except Refusal as refusal:  # Drawn again, or the menu would go on showing the choice.
            note = f"❌ {explain(refusal)}"
        which = Page.TABLE if use is Use.REQUIRED else Page.SERVER
        await reply.replace(await page(self.bot, admin, which, scope, note=note))

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: Role, after: Role) -> None:
        """Like the next, it may be the permission that something has been waiting for."""
        self.bot.herald.wake(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self.bot.herald.wake(after.guild.id)

    async def _command(
        self,
        interaction: Interaction,
        use: Use,
        choice: Role | TextChannel | None,
        reason: str | None,
        where: AnyChannel | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            channel_id = place_of(reply, where).rules_channel
            note = await self._choose(reply, admin, use, choice.id if choice else 0, channel_id)
            if use is Use.CHAMPION:
                await self.bot.herald.settle(admin.server_id)
                note = lines(note, role_warning(self.bot, admin.server_id, 0))
            await reply.say(note)

    async def _choose(
        self, reply: Reply, admin: Admin, use: Use, choice: int, channel_id: int
    ) -> str:
        interaction, write = reply.interaction, self.engine.write
        # A manager must not be able to appoint more, or to act unseen.
        if use in (Use.MANAGER, Use.LOG) and not manages_server(interaction):
            raise Refusal(EngineWhy.MANAGE_SERVER_ONLY)
        reply.require_bot()
        member = interaction.user
        assert isinstance(member, discord.Member)
        is_channel = choice and use in (Use.LOG, Use.WINNERS)
        if is_channel and (refusal := permissions.obstacle_to_posting(member.guild, choice)):
            raise refusal
        match use:
            case Use.MANAGER:
                await write(community.set_manager_role, admin, choice)
            case Use.CHAMPION:
                if choice:
                    champions.check_choice(member, choice, interaction.application_id)
                await write(community.set_champion_role, admin, choice)
            case Use.REQUIRED:
                choice = 0 if choice == admin.server_id else choice  # That is @everyone.
                await write(community.require_role, admin, channel_id, choice)
            case Use.WINNERS:
                await write(community.set_winners_channel, admin, choice)
            case Use.LOG:
                act = await write(community.set_log_channel, admin, choice)
                await self.bot.herald.say_farewell(admin.server_id, act)
        return server.what_changed(use, choice, channel_id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(CommunityCog(bot), bot.admin_commands)
