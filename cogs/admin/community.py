"""Choosing roles, channels and the time zone for the bot's use, by command or in the panel."""

import asyncio
from collections import defaultdict

import discord
from discord import Interaction, Role, TextChannel, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.engine.time_zones import find_zone
from bot.features.admin import community
from bot.features.admin.access import manages_server
from bot.features.admin.panel import server
from bot.features.admin.panel.pages import PanelPage
from bot.features.admin.panel.server import Use
from bot.features.admin.refusals import AdminWhy
from bot.features.seasons import champion_role, champions
from bot.features.seasons.refusals import RoleWhy
from bot.features.tournaments.start_times import UnknownWords
from bot.features.tournaments.time_words import plainly
from bot.game.refusals import Refusal
from bot.store.community import load, required_role
from bot.ui.discord import permissions
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen, layout
from bot.ui.layout.forms import entered
from bot.ui.words.refusals import explain
from bot.ui.words.text import lines
from cogs.admin.base import WHERE, WHY, AdminCog, AnyChannel, Reason, member_of, place_of
from cogs.admin.pages import page, role_warning

ROLE_OR_SHOW = locale_str("Which role. Leave it out to see the setting, or to switch it off")
CHANNEL_OR_SHOW = locale_str("Which channel. Leave it out to see the setting, or to switch it off")
NEEDS_ANOTHER_ROLE = (
    RoleWhy.MODERATES,
    RoleWhy.NOT_FOR_GIVING,
    AdminWhy.CHAMPION_AS_MANAGER,
    AdminWhy.CHAMPION_AS_MODERATOR,
    AdminWhy.SOLD_IN_THE_SHOP,
)


class CommunityCog(AdminCog):
    """The commands and panel controls for the bot's roles, posting channels and time zone."""

    roles = app_commands.Group(
        name="roles",
        description=locale_str("Roles for players, moderators, the champion and the shop"),
    )
    posts = app_commands.Group(
        name="posts", description=locale_str("Where the admin log and the winners are posted")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(server.CHOICE, self.chosen_in_panel)
        self.add_route(server.SWITCH_OFF, self.switch_off_clicked)
        self.add_route(server.ZONE_FORM, self.zone_clicked)
        self.add_route(server.ZONE_TYPED, self.zone_typed)
        self.add_route(champion_role.CREATE, self.create_role_clicked)
        self.add_route(champion_role.USE_ANYWAY, self.use_role_clicked)
        self._creating_a_role = defaultdict[int, asyncio.Lock](asyncio.Lock)  # For each server.

    @app_commands.command(
        description=locale_str("Let a role use admin commands without Manage Server")
    )
    @app_commands.describe(role=ROLE_OR_SHOW, reason=WHY)
    async def manager(
        self, interaction: Interaction, role: Role | None = None, reason: Reason | None = None
    ) -> None:
        await self._command(interaction, Use.MANAGER, role, reason)

    @roles.command(description=locale_str("Let a role kick and ban, but not change chips or rules"))
    @app_commands.describe(role=ROLE_OR_SHOW, reason=WHY)
    async def moderator(
        self, interaction: Interaction, role: Role | None = None, reason: Reason | None = None
    ) -> None:
        await self._command(interaction, Use.MODERATOR, role, reason)

    @roles.command(description=locale_str("Limit a channel's tables to members with a role"))
    @app_commands.describe(role=ROLE_OR_SHOW, channel=WHERE, reason=WHY)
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
    @app_commands.describe(role=ROLE_OR_SHOW, reason=WHY)
    async def champion(
        self, interaction: Interaction, role: Role | None = None, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            if not role:
                await self._show_setting(reply, Use.CHAMPION, 0)
                return
            try:
                if question := await self._question_about(reply, role.id):
                    await reply.say(question)
                    return
                note = await self._choose_champion_role(reply, admin, role.id)
            except Refusal as refusal:
                if refusal.why not in NEEDS_ANOTHER_ROLE:
                    raise
                current = await self._champion_role_id(admin.server_id)
                await reply.say(champion_role.with_an_offer(explain(refusal), current))
                return
            await reply.say(note)

    @posts.command(description=locale_str("Post each admin action in a channel as it happens"))
    @app_commands.describe(channel=CHANNEL_OR_SHOW, reason=WHY)
    async def log(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._command(interaction, Use.LOG, channel, reason)

    @posts.command(description=locale_str("Post the week's winners in a channel each Monday"))
    @app_commands.describe(channel=CHANNEL_OR_SHOW, reason=WHY)
    async def winners(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._command(interaction, Use.WINNERS, channel, reason)

    async def chosen_in_panel(self, reply: Reply, admin: Admin, use: Use, scope: int) -> None:
        """Save a role or channel that was picked in the panel, and redraw the page."""
        choice = int(chosen(reply.interaction) or 0)
        try:
            if use is Use.CHAMPION and (question := await self._question_about(reply, choice)):
                await reply.replace(question)
                return
            note = await self._choose(reply, admin, use, choice, scope)
        except Refusal as refusal:  # Redraw anyway, or the menu would keep showing the choice.
            note = f"❌ {explain(refusal)}"
        which = PanelPage.TABLE if use is Use.REQUIRED else PanelPage.SERVER
        await reply.replace(await page(self.bot, admin, which, scope, note=note))

    async def switch_off_clicked(
        self, reply: Reply, admin: Admin, use: Use, shown: int, channel_id: int
    ) -> None:
        """Switch a setting off. If it has changed since the button was drawn, show it instead."""
        current = await self._current_choice(reply, use, channel_id)
        if not current or current != shown:
            await reply.replace(server.current_setting(use, current, channel_id))
        elif use is Use.CHAMPION:
            await reply.replace(layout(await self._choose_champion_role(reply, admin, 0)))
        else:
            await reply.replace(layout(await self._choose(reply, admin, use, 0, channel_id)))

    async def zone_clicked(self, reply: Reply, admin: Admin, scope: int) -> None:
        await reply.show_form(server.zone_form(scope))

    async def zone_typed(self, reply: Reply, admin: Admin, scope: int) -> None:
        reply.require_bot()
        typed = entered(reply.interaction)["zone"].strip()
        zone = find_zone(plainly(typed))
        if typed and not zone:
            raise Refusal(UnknownWords(typed))
        await self.engine.write(community.set_time_zone, admin, zone)
        note = server.zone_changed(zone, self.engine.now())
        await reply.replace(await page(self.bot, admin, PanelPage.SERVER, scope, note=note))

    async def create_role_clicked(self, reply: Reply, admin: Admin, role_when_drawn: int) -> None:
        """Create a champion's role, unless another has been set since the button was drawn."""
        reply.require_bot()
        async with self._creating_a_role[admin.server_id]:
            role_id = await self._champion_role_id(admin.server_id)
            if role_id in (0, role_when_drawn):
                with reply.in_public():
                    role_id = await champions.create_role(self.bot, member_of(reply))
                await self.engine.write(community.set_champion_role, admin, role_id)
        note = server.what_changed(Use.CHAMPION, role_id, 0)
        await reply.replace(layout(await self._with_role_trouble(admin.server_id, note)))

    async def use_role_clicked(self, reply: Reply, admin: Admin, role_id: int) -> None:
        await reply.replace(layout(await self._choose_champion_role(reply, admin, role_id)))

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        if isinstance(interaction.user, discord.Member):
            await self.bot.announcer.restore_role(interaction.user)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: Role, after: Role) -> None:
        self._access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != after.overwrites:
            self._access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Notice a change to the bot's roles.

        Without the members intent, Discord reports only the bot's own changes.
        """
        if after == after.guild.me and before.roles != after.roles:
            self._access_changed(after.guild.id)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.bot.tournament_scheduler.access_changed(thread.guild.id)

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
            if choice:
                await reply.say(await self._choose(reply, admin, use, choice.id, channel_id))
            else:
                await self._show_setting(reply, use, channel_id)

    async def _show_setting(self, reply: Reply, use: Use, channel_id: int) -> None:
        current = await self._current_choice(reply, use, channel_id)
        await reply.say(server.current_setting(use, current, channel_id))

    async def _current_choice(self, reply: Reply, use: Use, channel_id: int) -> int:
        """The role or channel now chosen for a use. Only a required role depends on the channel."""
        _check_may_choose(reply, use)
        server_id, read = reply.place.server_id, self.bot.database.read
        if use is Use.REQUIRED:
            return await read(lambda db: required_role(db, server_id, channel_id))
        now = await read(lambda db: load(db, server_id))
        return {
            Use.MANAGER: now.manager_role_id,
            Use.MODERATOR: now.moderator_role_id,
            Use.CHAMPION: now.champion_role_id,
            Use.LOG: now.log_channel_id,
            Use.WINNERS: now.winners_channel_id,
        }[use]

    async def _question_about(self, reply: Reply, role_id: int) -> Layout | None:
        """The question to ask first if the bot cannot fully check a new champion's role."""
        reply.require_bot()
        member = member_of(reply)
        if not (role_id and (hidden := champions.count_hidden_channels(member.guild))):
            return None
        champions.check_choice(member, role_id, reply.interaction.application_id)
        current = await self._champion_role_id(member.guild.id)
        return champion_role.cannot_check(role_id, hidden, current)

    async def _choose_champion_role(self, reply: Reply, admin: Admin, role_id: int) -> str:
        note = await self._choose(reply, admin, Use.CHAMPION, role_id, 0)
        return await self._with_role_trouble(admin.server_id, note)

    async def _with_role_trouble(self, server_id: int, note: str) -> str:
        """Wait for the champion's role to be moved, and add anything that went wrong."""
        await self.bot.announcer.settle(server_id)
        return lines(note, role_warning(self.bot, server_id, 0))

    async def _champion_role_id(self, server_id: int) -> int:
        return (await self.bot.database.read(lambda db: load(db, server_id))).champion_role_id

    def _access_changed(self, server_id: int) -> None:
        """Try again whatever may have been waiting for a permission."""
        self.bot.announcer.wake(server_id)
        self.bot.tournament_scheduler.access_changed(server_id)

    async def _choose(
        self, reply: Reply, admin: Admin, use: Use, choice: int, channel_id: int
    ) -> str:
        """Check and save the role or channel chosen for a use, and return what changed."""
        interaction, write = reply.interaction, self.engine.write
        _check_may_choose(reply, use)
        reply.require_bot()
        member = member_of(reply)
        is_channel = choice and use in (Use.LOG, Use.WINNERS)
        if is_channel and (refusal := permissions.obstacle_to_posting(member.guild, choice)):
            raise refusal
        match use:
            case Use.MANAGER:
                await write(community.set_manager_role, admin, choice)
            case Use.MODERATOR:
                await write(community.set_moderator_role, admin, choice)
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
                action = await write(community.set_log_channel, admin, choice)
                await self.bot.announcer.say_farewell(admin.server_id, action)
        return server.what_changed(use, choice, channel_id)


def _check_may_choose(reply: Reply, use: Use) -> None:
    if use in server.SENSITIVE and not manages_server(reply.interaction.permissions):
        raise Refusal(AdminWhy.MANAGE_SERVER_ONLY)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(CommunityCog(bot), bot.admin_commands)
