"""Who may play, and where."""

from discord import Interaction, User, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.admin import access, actions, messages, settings
from bot.features.admin.access import FOR_MODERATORS, Level
from bot.features.tournaments import entry
from bot.store import restrictions
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.forms import entered
from bot.ui.layout.routes import Route
from bot.ui.words.typed import in_english
from cogs.admin.base import WHERE, WHY, AdminCog, AnyChannel, Reason, place_of

# Timers stand still while a host is asleep, so a long wait for a ban's end is taken in steps.
LONGEST_WAIT_SECONDS = 3600


class ModerationCog(AdminCog):
    """The admin commands for allowed channels, kicks, bans, leaderboards and closing a table."""

    channels = app_commands.Group(
        name="channels", description=locale_str("Where blackjack may be played")
    )

    board = app_commands.Group(
        name="board", description=locale_str("Who appears on the leaderboards")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(messages.CANCEL_AND_ADD_CHANNEL, self.adding_confirmed)
        self.add_route(messages.CANCEL_AND_REMOVE_CHANNEL, self.removing_confirmed)

    @channels.command(
        name="add",
        description=locale_str("Allow a channel. Blackjack then works only in allowed channels"),
    )
    @app_commands.describe(channel=WHERE, reason=WHY)
    async def add_channel(
        self,
        interaction: Interaction,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, channel_id = (
                await self.admin(reply, reason),
                place_of(reply, channel).rules_channel,
            )
            allowed = await self.engine.read(settings.list_with, admin.server_id, channel_id)
            if await self._asks_first(
                reply, admin, allowed, messages.CANCEL_AND_ADD_CHANNEL, channel_id
            ):
                return
            allowed = await self.engine.write(settings.allow_channel, admin, channel_id)
            await reply.say(messages.allowed_channels(allowed))

    @channels.command(name="remove", description=locale_str("Take a channel off the allowed list"))
    @app_commands.describe(channel=WHERE, reason=WHY)
    async def remove_channel(
        self,
        interaction: Interaction,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, channel_id = (
                await self.admin(reply, reason),
                place_of(reply, channel).rules_channel,
            )
            allowed = await self.engine.read(settings.list_without, admin.server_id, channel_id)
            if await self._asks_first(
                reply, admin, allowed, messages.CANCEL_AND_REMOVE_CHANNEL, channel_id
            ):
                return
            allowed = await self.engine.write(settings.disallow_channel, admin, channel_id)
            await reply.say(messages.allowed_channels(allowed))

    async def adding_confirmed(
        self, reply: Reply, admin: Admin, channel_id: int, agreed: int
    ) -> None:
        """Allow a channel, once the admin agrees to cancel the tournaments that this shuts out."""
        admin = admin._replace(reason=entered(reply.interaction)["reason"].strip())
        allowed = await self.engine.write(settings.allow_channel, admin, channel_id, agreed)
        await reply.say(messages.allowed_after_cancelling(allowed))

    async def removing_confirmed(
        self, reply: Reply, admin: Admin, channel_id: int, agreed: int
    ) -> None:
        """Remove a channel, once the admin agrees to cancel the tournaments that this shuts out."""
        admin = admin._replace(reason=entered(reply.interaction)["reason"].strip())
        allowed = await self.engine.write(settings.disallow_channel, admin, channel_id, agreed)
        await reply.say(messages.allowed_after_cancelling(allowed))

    async def _asks_first(
        self,
        reply: Reply,
        admin: Admin,
        allowed: list[int],
        route: Route[int, int],
        channel_id: int,
    ) -> bool:
        """Open a form if the new list would shut out a tournament, and return whether it did."""
        shut_out = await self.engine.read(settings.tournaments_outside, admin.server_id, allowed)
        if shut_out:
            await reply.show_form(messages.channels_form(route, channel_id, shut_out, admin.reason))
        return bool(shut_out)

    @channels.command(name="clear", description=locale_str("Allow every channel again"))
    @app_commands.describe(reason=WHY)
    async def clear_channels(self, interaction: Interaction, reason: Reason | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            allowed = await self.engine.write(settings.allow_all_channels, admin)
            await reply.say(messages.allowed_channels(allowed))

    @app_commands.command(
        description=locale_str("Kick a member from the tables. They can sit down again"),
        extras=FOR_MODERATORS,
    )
    @app_commands.describe(member=locale_str("Which member"), reason=WHY)
    async def kick(self, interaction: Interaction, member: User, reason: Reason) -> None:
        async with Reply(interaction) as reply:
            admin, person = await self._moderator_of_play(reply, member, reason), player_of(member)
            forfeits = await self.engine.write(actions.kick, admin, person)
            await reply.say(messages.kicked(person, forfeits))

    @app_commands.command(
        description=locale_str("Stop a member from playing in this server"), extras=FOR_MODERATORS
    )
    @app_commands.describe(
        member=locale_str("Which member"),
        reason=WHY,
        duration=locale_str("How long, such as 12 hours or 7 days (default: until you unban them)"),
    )
    async def ban(
        self, interaction: Interaction, member: User, reason: Reason, duration: str | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin, person = await self._moderator_of_play(reply, member, reason), player_of(member)
            seconds = None if duration is None else actions.ban_seconds(in_english(duration))
            until = await self.engine.write(actions.ban, admin, person, seconds)
            self._watch_bans()
            await reply.say(messages.banned(person, until))

    @app_commands.command(
        description=locale_str("Let a banned member play again"), extras=FOR_MODERATORS
    )
    @app_commands.describe(member=locale_str("Which member"), reason=WHY)
    async def unban(
        self, interaction: Interaction, member: User, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin, person = await self._moderator_of_play(reply, member, reason), player_of(member)
            await self.engine.write(actions.unban, admin, person)
            await reply.say(messages.unbanned(person))

    @app_commands.command(description=locale_str("List who is banned"), extras=FOR_MODERATORS)
    async def bans(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            banned = await self.engine.read(lambda tx: restrictions.bans(tx.db, admin.server_id))
            await reply.say(messages.bans_layout(banned))

    @board.command(
        description=locale_str("Keep a member off the leaderboards. They can still play"),
        extras=FOR_MODERATORS,
    )
    @app_commands.describe(
        member=locale_str("Which member. If they have left, paste their id"), reason=WHY
    )
    async def hide(
        self, interaction: Interaction, member: User, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self._moderator(reply, member, reason)
            person = await self.entry_of(admin, member)
            await self.engine.write(actions.hide, admin, person)
            await reply.say(messages.hidden(person))

    @board.command(
        description=locale_str("Put a hidden member back on the leaderboards"),
        extras=FOR_MODERATORS,
    )
    @app_commands.describe(member=locale_str("Which member"), reason=WHY)
    async def show(
        self, interaction: Interaction, member: User, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self._moderator(reply, member, reason)
            person = await self.entry_of(admin, member)
            await self.engine.write(actions.show, admin, person)
            await reply.say(messages.shown(person))

    @app_commands.command(
        description=locale_str("Close a table once the hands in play are over"),
        extras=FOR_MODERATORS,
    )
    @app_commands.describe(channel=WHERE, reason=WHY)
    async def close(
        self,
        interaction: Interaction,
        channel: AnyChannel | None = None,
        reason: Reason | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            admin, place = await self.admin(reply, reason), place_of(reply, channel)
            await self.engine.write(actions.close_table, admin, place)
            await reply.say(messages.closed(place.channel_id))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._watch_bans()

    async def _moderator(self, reply: Reply, member: User, reason: str | None) -> Admin:
        """Return the caller as an `Admin`, or refuse if they may not moderate this member."""
        admin = await self.admin(reply, reason)
        await access.check_may_moderate(self.engine, reply.interaction.user, member)
        return admin

    async def _moderator_of_play(self, reply: Reply, member: User, reason: str | None) -> Admin:
        """Return the caller as an `Admin`, or refuse if they may not decide if this member plays.

        Moderators cannot change chips, so they must not decide who wins a tournament's prizes.
        """
        admin = await self._moderator(reply, member, reason)
        if await access.level_of(self.engine, reply.interaction.user) is Level.MODERATOR:
            await self.engine.read(
                entry.check_no_prize_at_stake, admin.server_id, player_of(member)
            )
        return admin

    def _watch_bans(self) -> None:
        self.engine.scheduler.schedule("ending timed bans", self._end_due_bans)

    async def _end_due_bans(self) -> float | None:
        """End the bans whose time is up, and return the seconds until the next look."""
        while next_end := await self.bot.database.read(restrictions.next_ban_end):
            if (wait := next_end - self.engine.now()) > 0:
                return min(wait, LONGEST_WAIT_SECONDS)
            await self.engine.write(actions.end_due_bans)
        return None


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(ModerationCog(bot), bot.admin_commands)
