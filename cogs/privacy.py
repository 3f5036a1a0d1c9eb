"""Players' rights: taking a break, and being forgotten."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import membership
from bot.features.privacy import messages
from bot.ui.discord.reply import Reply
from bot.ui.words.typed import in_english


class PrivacyCog(commands.Cog):
    """`/blackjack account` and the buttons that confirm its commands."""

    group = app_commands.Group(
        name="account", description=locale_str("Take a break, or erase your data")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine = bot.engine
        bot.router.add(messages.BREAK, self.break_confirmed)
        bot.router.add(messages.FORGET, self.forget_confirmed)

    @group.command(name="break", description=locale_str("Lock yourself out of betting for a while"))
    @app_commands.describe(
        duration=locale_str("How long, such as 12 hours or 7 days. From 1 hour to 1 year")
    )
    async def take_break(self, interaction: Interaction, duration: str) -> None:
        async with Reply(interaction) as reply:
            seconds = membership.break_seconds(in_english(duration))
            await reply.say(messages.confirm_break(seconds, self.engine.now()))

    @group.command(description=locale_str("Erase your chips, name and history"))
    async def forget(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.say(messages.confirm_forget())

    async def break_confirmed(self, reply: Reply, seconds: int) -> None:
        until = await self.engine.write(membership.take_break, reply.person.id, seconds)
        await reply.replace(messages.on_break(until))

    async def forget_confirmed(self, reply: Reply, where: messages.Where) -> None:
        server_id, everywhere = reply.place.server_id, where == "everywhere"
        done = await self.engine.complete(
            membership.forget, reply.person.id, server_id, everywhere=everywhere
        )
        await reply.replace(messages.forgotten(done=done))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(PrivacyCog(bot), bot.player_commands)
