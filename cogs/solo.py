"""Opening a player's own table, and sharing its rounds. Its moves are those of any table."""

from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import solo
from bot.features.history import service
from bot.game.chips import Chips
from bot.game.records.archive import RoundId
from bot.game.refusals import Refusal, Why
from bot.game.rules import Look
from bot.game.side_bets import Bets
from bot.game.table.commands import Bet, SetLook
from bot.session.ports import Undelivered
from bot.session.refusals import SessionWhy
from bot.session.sharing import SharedRound, ShareLimit
from bot.ui.discord.reply import Reply
from bot.ui.table.offers import PLAY_SOLO
from bot.ui.table.solo import LOOK, NEXT_LOOK, SHARE, finished_round, shared_round
from cogs.bets import BET_OPTION, typed_bet
from cogs.taps import Tapper


class SoloCog(commands.Cog):
    """`/blackjack solo`, and the buttons that open, restyle and share a solo table."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.tapper = bot.engine, bot.sessions, Tapper(bot)
        self._shares = ShareLimit()
        bot.router.add(PLAY_SOLO, self.offer_taken)
        bot.router.add(LOOK, self.look_clicked)
        bot.router.add(SHARE, self.share_clicked)

    @app_commands.command(
        name="solo", description=locale_str("Play at your own table, where only you can see it")
    )
    @app_commands.describe(bet=BET_OPTION)
    async def play_solo(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            reply.require_bot()
            command = typed_bet(reply.person, bet)
            with await self.sessions.open_solo(reply.place, reply.person.id) as session:
                await self.tapper.bet_privately(reply, session, command)

    async def offer_taken(self, reply: Reply, bet: Chips, pairs: Chips, three_card: Chips) -> None:
        """Place at the player's solo table the bet for which they were refused a seat."""
        reply.require_bot()
        with await self.sessions.open_solo(reply.place, reply.person.id) as session:
            await session.tap(Bet.of(reply.person, Bets.of(bet, pairs, three_card)), reply)

    async def look_clicked(self, reply: Reply, look: Look) -> None:
        if look == "felt" and not reply.may_upload:  # It would look no different.
            look = NEXT_LOOK[look]
        with await self.sessions.open_solo(reply.place, reply.person.id) as session:
            await session.click(SetLook(reply.person, look), reply)

    async def share_clicked(self, reply: Reply, number: int) -> None:
        """Post the player's latest round in the channel, and let every member review it."""
        reply.require_permissions()
        player = reply.person.id
        await self.engine.write(solo.rules_for, reply.place, player)
        with await self.sessions.solo_of(reply.place.server_id, player) as session:
            dealt = finished_round(session.view) if session.view else None
            if not (dealt and dealt.number == number):
                await session.show(reply)
                raise Refusal(Why.STALE)
        round_id = RoundId(session.where.table_id, number)
        share = SharedRound(reply.sent_at, reply.place.channel_id, player, round_id)
        self._shares.take(share)
        try:
            await reply.publish_round(
                dealt, partial(shared_round, round_id, dealt, reply.styles("cards")[0])
            )
        except Undelivered:
            self._shares.give_back(share)
            raise Refusal(SessionWhy.NOT_POSTED) from None
        await self.engine.write(service.make_public, round_id)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(SoloCog(bot), bot.player_commands)
