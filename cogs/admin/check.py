"""Finding out whether the bot works in a channel."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.store import servers
from bot.ui.discord import permissions, trial
from bot.ui.discord.reply import Reply
from cogs.admin.base import WHERE, AdminCog, AnyChannel, place_of


class CheckCog(AdminCog):
    @app_commands.command(
        description=locale_str("Post and delete a test message, to find what would stop a table")
    )
    @app_commands.describe(channel=WHERE)
    async def check(self, interaction: Interaction, channel: AnyChannel | None = None) -> None:
        async with Reply(interaction) as reply:
            admin, place = await self.admin(reply), place_of(reply, channel)
            allowed = await self.engine.read(
                lambda tx: servers.allowed_channels(tx.db, admin.server_id)
            )
            if refusal := permissions.absence(interaction):
                raise refusal
            await reply.acknowledge()
            await reply.say(trial.report(await trial.run(reply, place), place, allowed))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(CheckCog(bot), bot.admin_commands)
