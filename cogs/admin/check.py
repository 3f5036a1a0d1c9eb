"""Finding out whether the bot works in a channel: a quick check, and then a full test."""

import asyncio

from discord import Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.admin import channel_check
from bot.features.admin import full_test_messages as messages
from bot.features.admin.channel_check import RequiredRole
from bot.features.admin.full_test import FullTest
from bot.features.admin.full_test_messages import FAILED, PASSED, QUESTIONS, FullTestStep
from bot.store import community, servers
from bot.store.displays import Place
from bot.ui.discord.reply import Reply
from bot.ui.discord.router import OUT_OF_DATE
from bot.ui.layout.components import layout
from cogs.admin.base import WHERE, AdminCog, AnyChannel, place_of

TEST_SECONDS = 900


class CheckCog(AdminCog):
    """`/blackjack-admin check` and the buttons of the full test."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._tests: dict[int | None, FullTest] = {}  # By the message that each is shown in.
        self.add_route(messages.START, self.start_clicked)
        self.add_route(messages.ANSWER, self.answered)
        self.add_route(messages.OPEN_FORM, self.open_clicked)
        self.add_route(messages.SAMPLE, self.sample_used)

    @app_commands.command(
        description=locale_str("Check that the bot works in a channel, with a test message")
    )
    @app_commands.describe(channel=WHERE)
    async def check(self, interaction: Interaction, channel: AnyChannel | None = None) -> None:
        async with Reply(interaction) as reply:
            admin, place = await self.admin(reply), place_of(reply, channel)
            allowed = await self.engine.read(
                lambda tx: servers.allowed_channels(tx.db, admin.server_id)
            )
            reply.require_bot()
            await reply.acknowledge()
            required = await required_role(self.bot, place)
            checked = await channel_check.run(reply, place)
            report = channel_check.report(checked, place, allowed, required)
            await reply.say(layout(report, *messages.offer() if place == reply.place else ()))

    async def start_clicked(self, reply: Reply, admin: Admin) -> None:
        """Start the full test, and ask its first question."""
        message_id = reply.clicked_message
        if message_id in self._tests:  # A double tap.
            return
        test = self._tests[message_id] = FullTest(self.bot.worker)
        asyncio.get_running_loop().call_later(TEST_SECONDS, self._tests.pop, message_id)
        await reply.replace(messages.under_way())
        await test.send_everything(reply)
        await test.ask(reply, QUESTIONS[0])

    async def answered(self, reply: Reply, admin: Admin, step: FullTestStep, worked: bool) -> None:
        """Record whether a step worked, then ask the next question or show the report."""
        test = self._tests.get(reply.clicked_message)
        if not (test and step in QUESTIONS):
            await reply.replace(layout(str(OUT_OF_DATE)))
            return
        if test.results.get(step, PASSED) == PASSED:  # Keep Discord's own error, which says more.
            test.results[step] = PASSED if worked else FAILED
        later = QUESTIONS[QUESTIONS.index(step) + 1 :]
        if not later:
            await reply.replace(messages.report(test.results))
        else:
            await test.ask(reply, later[0])

    async def open_clicked(self, reply: Reply, admin: Admin, step: FullTestStep) -> None:
        await reply.show_form(messages.sample_form(step))

    async def sample_used(self, reply: Reply, admin: Admin, number: int) -> None:
        await reply.say(messages.sample_title())


async def required_role(bot: BlackjackBot, place: Place) -> RequiredRole | None:
    role_id = await bot.engine.read(
        lambda tx: community.required_role(tx.db, place.server_id, place.rules_channel)
    )
    guild = bot.get_guild(place.server_id)
    return RequiredRole(role_id, not (guild and guild.get_role(role_id))) if role_id else None


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(CheckCog(bot), bot.admin_commands)
