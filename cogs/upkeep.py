"""Notes deleted channels and servers that come or go, and regularly tidies the database."""

import discord
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import upkeep
from bot.store import servers

TIDY_SECONDS = 6 * 3600


class UpkeepCog(commands.Cog):
    """The listeners and the scheduled job that keep the database in step with Discord."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.engine = bot.engine

    async def cog_load(self) -> None:
        await self.engine.resume_batch_jobs()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.engine.scheduler.schedule("tidying the database", self._tidy)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.engine.write(upkeep.channel_deleted, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.engine.write(upkeep.channel_deleted, event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.engine.write(upkeep.server_removed, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.engine.write(upkeep.server_returned, guild.id)

    async def _tidy(self) -> float:
        """Tidy the database, and return the seconds until the next time."""
        await self._note_who_has_the_bot()
        await self.engine.write(upkeep.retry_pending)
        await self.engine.write(upkeep.expire)
        await self.engine.write(upkeep.start_purges, {each.id for each in self.bot.guilds})
        await self.bot.database.flush_log()
        return TIDY_SECONDS

    async def _note_who_has_the_bot(self) -> None:
        removal_times = await self.engine.read(lambda tx: servers.removal_times(tx.db))
        for server_id, removed_at in removal_times.items():
            # A server in an outage is still known. One that left while the bot was off is not.
            present = self.bot.get_guild(server_id) is not None
            if present and removed_at is not None:
                await self.engine.write(upkeep.server_returned, server_id)
            elif not present and removed_at is None:
                await self.engine.write(upkeep.server_removed, server_id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(UpkeepCog(bot))
