"""Commands that only look: balances, rules and help."""

from discord import Interaction, Member, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import channels, wallets
from bot.ui.discord.reply import Reply, player_of
from bot.ui.player import guide, receipts


class InfoCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.bot, self.engine = bot, bot.engine

    @app_commands.command(description=locale_str("See how many chips you or someone else has"))
    @app_commands.describe(member=locale_str("Whose chips to show, if not yours"))
    async def balance(self, interaction: Interaction, member: Member | None = None) -> None:
        async with Reply(interaction) as reply:
            person = player_of(member) if member else reply.person
            held = await self.engine.read(wallets.balance, reply.place.server_id, person.id)
            view = await self.engine.read(channels.look, reply.place)
            home, own = view.home if view else None, person.id == reply.person.id
            await reply.say(receipts.balance(person, held, home, own=own))

    @app_commands.command(description=locale_str("See the rules of this channel's table"))
    async def rules(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            rules, home = await self.engine.read(channels.game_at, reply.place)
            await reply.say(guide.rules_layout(rules, await self.bot.house_edge(rules), home=home))

    @app_commands.command(description=locale_str("Learn the game in a minute"))
    async def help(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            rules, home = await self.engine.read(channels.game_at, reply.place)
            await reply.say(guide.help_layout(rules, home=home))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(InfoCog(bot), bot.player_commands)
