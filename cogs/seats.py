"""Giving up a bet or a seat at the channel's table, and waiting for one."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import seats
from bot.game.chips import Chips
from bot.game.refusals import Refusal, Why
from bot.game.side_bets import Bets
from bot.game.table.commands import ClearBet, JoinLine, Leave, LeaveLine
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import layout
from bot.ui.table import offers, receipts


class SeatsCog(commands.Cog):
    """`/blackjack leave`, and the private buttons that leave, clear a bet or join the queue."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions = bot.engine, bot.sessions
        bot.router.add(offers.JOIN_LINE, self.wait_clicked)
        bot.router.add(offers.CLEAR_BET, self.clear_bet_clicked)
        bot.router.add(offers.LEAVE, self.leave_clicked)

    @app_commands.command(
        description=locale_str("Leave the table or the queue. An undealt bet is refunded")
    )
    async def leave(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            try:
                await reply.say(await self._leave(reply, Leave(reply.person)))
            except Refusal as refusal:
                if refusal.why is Why.NOT_SEATED and await self.engine.read(
                    seats.is_in_a_final, reply.place.server_id, reply.person.id
                ):
                    raise Refusal(Why.FINALISTS_STAY) from None
                raise

    async def leave_clicked(self, reply: Reply, round: int) -> None:
        """Give up the hand in `round` and leave the table, or leave the queue if `round` is 0."""
        command = Leave(reply.person, round) if round else LeaveLine(reply.person)
        await reply.replace(layout(await self._leave(reply, command)))

    async def clear_bet_clicked(self, reply: Reply, bet_since: int) -> None:
        try:
            with await self.sessions.at(reply.place, or_else=Why.NO_BET_TO_CLEAR) as session:
                await session.command(ClearBet(reply.person, seen=bet_since), reply)
        except Refusal as refusal:
            if refusal.why is not Why.STALE:
                raise
            await reply.replace(layout(receipts.outdated_bet()))
        else:
            await reply.replace(layout(receipts.taken_back()))

    async def wait_clicked(
        self, reply: Reply, bet: Chips, pairs: Chips, three_card: Chips, asked: int
    ) -> None:
        """Join the queue for a seat."""
        reply.require_permissions()
        with await self.sessions.at(reply.place, or_else=Why.TERMS_CHANGED) as session:
            command = JoinLine(reply.person, Bets.of(bet, pairs, three_card), asked=asked)
            view = await session.command(command, reply)
        await reply.replace(receipts.in_line(view, reply.person.id, await session.link()))

    async def _leave(self, reply: Reply, command: Leave | LeaveLine) -> str:
        with await self.sessions.at(reply.place, or_else=Why.NOT_SEATED) as session:
            before = session.view
            view = await session.command(command, reply)
        return receipts.after_leaving(before or view, view, reply.person.id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(SeatsCog(bot), bot.player_commands)
