"""The leaderboard command, and its pages of past seasons."""

from collections.abc import Awaitable
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import gate, reports
from bot.features.seasons import boards, winners
from bot.store.scores import Order
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout

ORDERS = {"balance": Order.BALANCE, "winnings": Order.NET, "accuracy": Order.ACCURACY}


class SeasonsCog(commands.Cog):
    """`/blackjack leaderboard` and its buttons."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.grader = bot.engine, bot.grader
        bot.router.add(boards.BOARD, self.page_clicked)
        bot.router.add(boards.SEASON, self.season_clicked)

    @app_commands.command(description=locale_str("Show this server's best players"))
    @app_commands.describe(
        by=locale_str("What to rank the players by"),
        period=locale_str("All time, or this week. Weeks start on Monday, in UTC"),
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
            is_public = await self.engine.read(gate.may_post, reply.place, reply.person.id)
            with reply.in_public() if is_public else reply.in_private():
                if season:
                    page = await self._season(reply, season, order if by else None)
                else:
                    page = await self._board(reply, order, weekly, 0)
            await (reply.announce(page) if is_public else reply.say(page))

    async def page_clicked(
        self, reply: Reply, caller: int, order: Order, weekly: bool, page: int
    ) -> None:
        await _turn_page(reply, caller, self._board(reply, order, weekly, page))

    async def season_clicked(
        self, reply: Reply, caller: int, number: int, order: Order | None
    ) -> None:
        await _turn_page(reply, caller, self._season(reply, number, order))

    async def _season(self, reply: Reply, number: int, order: Order | None) -> Layout:
        past = await self.engine.read(winners.past_season, reply.place.server_id, number)
        return boards.past_season(past, order, reply.person.id)

    async def _board(self, reply: Reply, order: Order, weekly: bool, page: int) -> Layout:
        board = await self.engine.read(
            reports.leaderboard, reply.place.server_id, reply.person.id, order, weekly, page
        )
        return boards.leaderboard(board, reply.person.id)


async def _turn_page(reply: Reply, caller: int, page: Awaitable[Layout]) -> None:
    """Turn the page for the member who ran the command. Anyone else gets a private copy."""
    if caller != reply.person.id:
        await reply.say(await page)
        return
    with reply.in_private() if reply.clicked_privately else reply.in_public():
        await reply.replace(await page)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(SeasonsCog(bot), bot.player_commands)
