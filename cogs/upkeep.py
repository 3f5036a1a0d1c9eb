"""Follows channels and servers as they go, and does the regular clearing up."""

import logging

import discord
from discord.ext import commands, tasks

from bot.client import BlackjackBot
from bot.engine import upkeep
from bot.store import servers

log = logging.getLogger("bot.upkeep")


class UpkeepCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.engine = bot.engine

    async def cog_unload(self) -> None:
        self.tidy.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self.tidy.is_running():
            self.tidy.start()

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
        await self.engine.write(lambda tx: servers.save_removal_time(tx.db, guild.id, None))

    @tasks.loop(hours=6)
    async def tidy(self) -> None:
        # A server in an outage stays in this list. One that left while the bot was off does not.
        present = {guild.id for guild in self.bot.guilds}
        try:
            for server_id in await self.engine.write(upkeep.reconcile, present):
                await self.engine.write(upkeep.purge, server_id)
                log.info("server=%d: purged, 30 days after it removed the bot", server_id)
            await self.engine.write(upkeep.drop_expired)
            await self.bot.database.flush_log()
        except Exception:  # Any that escaped would end this loop for good.
            log.exception("Could not tidy the database; trying again in 6 hours")


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(UpkeepCog(bot))
