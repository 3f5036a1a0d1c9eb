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
from bot.game.side_bets import Bets
from bot.game.table.commands import Bet
from bot.game.table.view import DealtView
from bot.session.ports import Undelivered
from bot.session.refusals import SessionWhy
from bot.session.session import Session
from bot.session.sharing import SharedRound, ShareLimit
from bot.ui.discord.reply import Reply
from bot.ui.discord.router import NOT_YOUR_TABLE
from bot.ui.table.house import small_bet
from bot.ui.table.offers import PLAY_SOLO
from bot.ui.table.solo import (
    FRONT_DOOR,
    SHARE,
    TOO_MANY_TABLES,
    finished_for_you,
    finished_round,
    offer_to_a_bystander,
    shared_round,
)
from cogs.bets import BET_OPTION, typed_bet
from cogs.taps import Tapper


class BjCog(commands.Cog):
    """`/bj`, which is a command of its own so that it is quick to type."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.tapper = bot.engine, bot.sessions, Tapper(bot)

    @app_commands.command(description=locale_str("Play blackjack, where your friends can watch"))
    @app_commands.describe(bet=BET_OPTION)
    async def bj(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            reply.require_bot()
            command, person = typed_bet(reply.person, bet), reply.person
            with await self.sessions.open_solo(reply.place, person.id) as session:
                is_allowed = reply.may_post_a_table and await self.engine.read(
                    solo.may_play_in_public, reply.place, person.id, reply.roles
                )
                reply.for_the_channel = is_public = is_allowed and session.may_post(reply)
                last = session.view.on_show if session.view else None
                await session.welcome(reply, person, with_a_bet=bool(command))
                await self.tapper.show_or_bet(reply, session, command)
            if is_allowed and not is_public:
                await reply.say(str(TOO_MANY_TABLES))
            # A public table and the front door leave out the last round, so tell of it here.
            if is_public or not command:
                await _tell_of_a_timeout(reply, session, last)


class SoloCog(commands.Cog):
    """`/blackjack solo`, and the buttons that open and share a solo table."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.tapper = bot.engine, bot.sessions, Tapper(bot)
        self._shares = ShareLimit()
        bot.router.add(PLAY_SOLO, self.offer_taken)
        bot.router.add(FRONT_DOOR, self.play_clicked)
        bot.router.add(NOT_YOUR_TABLE, self.bystander_clicked)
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
                await self.tapper.show_or_bet(reply, session, command)

    async def offer_taken(self, reply: Reply, bet: Chips, pairs: Chips, three_card: Chips) -> None:
        """Place at the player's solo table the bet that a private message has offered.

        The offer is of one bet, so a player who has chosen several hands is only shown their table.
        """
        reply.require_bot()
        with await self.sessions.open_solo(reply.place, reply.person.id) as session:
            if session.view and session.view.hands > 1:
                await self.play_clicked(reply)
            else:
                await session.tap(Bet.of(reply.person, Bets.of(bet, pairs, three_card)), reply)

    async def play_clicked(self, reply: Reply) -> None:
        """Show the player their own table, ready for a bet, in place of a private message."""
        reply.require_bot()
        with await self.sessions.open_solo(reply.place, reply.person.id) as session:
            last = session.view.on_show if session.view else None
            await session.welcome(reply, reply.person, with_a_bet=False)
            await session.show(reply)
        await _tell_of_a_timeout(reply, session, last)

    async def bystander_clicked(self, reply: Reply) -> None:
        """Offer a hand of their own to a member who has tapped someone else's public table."""
        reply.require_member_permissions()
        rules = await self.engine.write(solo.rules_for_a_bet, reply.place, reply.person.id)
        await reply.say(offer_to_a_bystander(small_bet(rules)))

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


async def _tell_of_a_timeout(reply: Reply, session: Session, last: DealtView | None) -> None:
    """Tell the player how a round that has just left their table ended, if it timed out."""
    if last and last.timed_out:
        await reply.say(finished_for_you(last.net, RoundId(session.where.table_id, last.number)))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(BjCog(bot))
    await bot.add_subcommands(SoloCog(bot), bot.player_commands)
