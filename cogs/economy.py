"""Daily chips, the rescue, gifts and the leaderboard."""

from collections.abc import Awaitable
from typing import Literal

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import gate, handouts, reports, winners
from bot.store.scores import Order
from bot.ui.discord.reply import Reply, party_of
from bot.ui.layout.components import Layout
from bot.ui.player import boards, economy, offers
from bot.ui.words.typed import read_amount

ORDERS = {"balance": Order.BALANCE, "winnings": Order.NET, "accuracy": Order.ACCURACY}


class EconomyCog(commands.Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.grader = bot.engine, bot.grader
        bot.router.add(offers.RESCUE, self.rescue_clicked)
        bot.router.add(offers.DAILY, self.daily_clicked)
        bot.router.add(boards.BOARD, self.page_clicked)
        bot.router.add(boards.SEASON, self.season_clicked)

    @app_commands.command(description=locale_str("Collect your free daily chips"))
    async def daily(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            server_id = reply.place.server_id
            claimed = await self.engine.write(handouts.claim_daily, server_id, reply.person)
            await reply.say(economy.daily(claimed))

    @app_commands.command(description=locale_str("Give some of your chips to a friend"))
    @app_commands.describe(
        member=locale_str("Who gets them"), amount=locale_str("How many: 100, 25%, half or max")
    )
    async def give(self, interaction: Interaction, member: Member, amount: str) -> None:
        async with Reply(interaction) as reply:
            giver, taker = party_of(interaction.user), party_of(member)
            gift = await self.engine.write(
                handouts.give, reply.place.server_id, giver, taker, read_amount(amount)
            )
            # Only the first is announced, or one chip at a time would be a way to pester them.
            if gift.is_first and await self._may_post(reply):
                with reply.in_public():
                    news = economy.gift_news(giver.person, taker.person, gift)
                await reply.tell(taker.person.id, news)
            await reply.say(economy.gift(taker.person, gift))

    @app_commands.command(description=locale_str("Show this server's best players"))
    @app_commands.describe(
        by=locale_str("What to rank by"),
        period=locale_str("Weeks start on Monday, in UTC"),
        season=locale_str("The number of a past season, to see its winners"),
    )
    @app_commands.choices(
        by=[
            Choice(name=locale_str("balance"), value="balance"),
            Choice(name=locale_str("winnings"), value="winnings"),
            Choice(name=locale_str("accuracy"), value="accuracy"),
        ],
        period=[
            Choice(name=locale_str("all time"), value="all time"),
            Choice(name=locale_str("this week"), value="this week"),
        ],
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        by: Literal["balance", "winnings", "accuracy"] | None = None,
        period: Literal["all time", "this week"] = "all time",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            weekly = period == "this week"
            order = ORDERS[by or ("winnings" if weekly else "balance")]
            if order is Order.ACCURACY and not season:
                await self.grader.freshen()
            is_public = await self._may_post(reply)
            with reply.in_public() if is_public else reply.in_private():
                if season:
                    page = await self._season(reply, season, order if by else None)
                else:
                    page = await self._board(reply, order, weekly, 0)
            await (reply.announce(page) if is_public else reply.say(page))

    async def rescue_clicked(self, reply: Reply) -> None:
        server_id = reply.place.server_id
        claimed = await self.engine.write(handouts.claim_rescue, server_id, reply.person)
        await reply.replace(economy.back_to_the_table(claimed))

    async def daily_clicked(self, reply: Reply) -> None:
        server_id = reply.place.server_id
        claimed = await self.engine.write(handouts.claim_daily, server_id, reply.person)
        await reply.replace(economy.back_to_the_table(claimed))

    async def page_clicked(
        self, reply: Reply, caller: int, order: Order, weekly: bool, page: int
    ) -> None:
        await _turn_page(reply, caller, self._board(reply, order, weekly, page))

    async def season_clicked(
        self, reply: Reply, caller: int, number: int, order: Order | None
    ) -> None:
        await _turn_page(reply, caller, self._season(reply, number, order))

    async def _may_post(self, reply: Reply) -> bool:
        return await self.engine.read(gate.may_post, reply.place, reply.person.id)

    async def _season(self, reply: Reply, number: int, order: Order | None) -> Layout:
        past = await self.engine.read(winners.past_season, reply.place.server_id, number)
        return boards.past_season(past, order, reply.person.id)

    async def _board(self, reply: Reply, order: Order, weekly: bool, page: int) -> Layout:
        board = await self.engine.read(
            reports.leaderboard, reply.place.server_id, reply.person.id, order, weekly, page
        )
        return boards.leaderboard(board, reply.person.id)


async def _turn_page(reply: Reply, caller: int, page: Awaitable[Layout]) -> None:
    """Anyone else gets a copy of their own, rather than turning the caller's pages."""
    if caller != reply.person.id:
        await reply.say(await page)
        return
    with reply.in_private() if reply.clicked_privately else reply.in_public():
        await reply.replace(await page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(EconomyCog(bot), bot.player_commands)
