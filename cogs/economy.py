"""The command for gifts, and the buttons for the daily and the rescue."""

from discord import Interaction, Member, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import gate
from bot.features.economy import messages, service
from bot.ui.discord.reply import Reply, party_of
from bot.ui.words.typed import read_amount
from cogs.free_chips import back_to_the_table


class EconomyCog(commands.Cog):
    """`/blackjack give`, and the buttons that claim free chips for a player who is broke."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot, self.engine = bot, bot.engine
        bot.router.add(messages.RESCUE, self.rescue_clicked)
        bot.router.add(messages.DAILY, self.daily_clicked)

    @app_commands.command(description=locale_str("Give some of your chips to a friend"))
    @app_commands.describe(
        member=locale_str("Who gets the chips"),
        amount=locale_str("How many: 100, 25%, half or max"),
    )
    async def give(self, interaction: Interaction, member: Member, amount: str) -> None:
        async with Reply(interaction) as reply:
            giver, taker = party_of(interaction.user), party_of(member)
            gift = await self.engine.write(
                service.give, reply.place.server_id, giver, taker, read_amount(amount)
            )
            # Only a first gift is announced, or one chip at a time could be used to pester someone.
            if gift.is_first and await self.engine.read(
                gate.may_post, reply.place, reply.person.id
            ):
                with reply.in_public():
                    news = messages.gift_news(giver.person, taker.person, gift)
                await reply.tell(taker.person.id, news)
            await reply.say(messages.gift(taker.person, gift))

    async def rescue_clicked(self, reply: Reply) -> None:
        server_id = reply.place.server_id
        claimed = await self.engine.write(service.claim_rescue, server_id, reply.person)
        await back_to_the_table(self.bot, reply, messages.claimed_in_words(claimed))

    async def daily_clicked(self, reply: Reply) -> None:
        server_id = reply.place.server_id
        claimed = await self.engine.write(service.claim_daily, server_id, reply.person)
        await back_to_the_table(self.bot, reply, messages.claimed_in_words(claimed))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(EconomyCog(bot), bot.player_commands)
