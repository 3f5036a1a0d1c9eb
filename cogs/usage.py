"""The command that shows admins how their server uses the bot."""

from contextlib import suppress

from discord import Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.usage import messages, service
from bot.features.usage.store import Day
from bot.game.refusals import Refusal
from bot.ui.discord.reply import Reply
from bot.worker import pictures
from bot.worker.pool import Priority
from cogs.admin.base import AdminCog


class UsageCog(AdminCog):
    """`/blackjack-admin usage` and its buttons."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(messages.BY_DAY, self.by_day_clicked)
        self.add_route(messages.ALL_TIME, self.all_time_clicked)

    @app_commands.command(description=locale_str("See who plays, and where chips come from and go"))
    async def usage(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            await reply.acknowledge()
            await self.bot.grader.freshen()  # Expected winnings come from graded rounds.
            usage = await self.engine.read(service.report, admin.server_id)
            await reply.say(messages.report(usage, await self._chart(reply, usage.days)))

    async def by_day_clicked(self, reply: Reply, admin: Admin) -> None:
        days = await self.engine.read(service.recent_days, admin.server_id)
        await reply.say(messages.by_day(days))

    async def all_time_clicked(self, reply: Reply, admin: Admin) -> None:
        await reply.say(messages.all_time(await self.engine.read(service.supply, admin.server_id)))

    async def _chart(self, reply: Reply, days: list[Day]) -> bytes | None:
        """Draw the chart, unless it would be empty, cannot be uploaded, or the worker is busy."""
        if reply.may_upload and messages.has_play(days):
            with suppress(Refusal):
                return await self.bot.worker.run(
                    pictures.daily_picture,
                    messages.chart(days),
                    priority=Priority.CHART,
                    asker=reply.person.id,
                )
        return None


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(UsageCog(bot), bot.admin_commands)
