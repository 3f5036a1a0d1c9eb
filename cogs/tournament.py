"""Entering and leaving a tournament, going to one's table in it, and its standings."""

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import standings
from bot.engine.refusals import EngineWhy
from bot.engine.tournaments import entry, seats
from bot.engine.tournaments.common import nearest_for
from bot.engine.tournaments.seats import Destination
from bot.game.chips import TournamentId
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import Arrive, Bet
from bot.session.refusals import FinalIsElsewhere
from bot.ui.discord.reply import Reply, party_of
from bot.ui.player import receipts
from bot.ui.player import tournament as messages
from bot.ui.player.tournament_results import past_winners
from bot.ui.table.tournament import ARRIVE, STANDINGS
from bot.ui.words.typed import read_amount
from cogs.taps import Tapper


class TournamentCog(commands.Cog):
    group = app_commands.Group(
        name="tournament", description=locale_str("Play in this server's tournament")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot, self.engine, self.sessions = bot, bot.engine, bot.sessions
        self.tapper = Tapper(bot)
        bot.router.add(messages.JOIN, self.join_clicked)
        bot.router.add(messages.PLAY, self.play_clicked)
        bot.router.add(messages.PAST_WINNERS, self.show_past_winners)
        bot.router.add(STANDINGS, self.show_standings)
        bot.router.add(ARRIVE, self.arrive_clicked)

    @group.command(description=locale_str("Enter the tournament, and pay any fee"))
    async def join(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self._join(reply, await self._nearest(reply))

    @group.command(description=locale_str("Withdraw before your first hand, and get any fee back"))
    async def leave(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            server_id, tournament_id = reply.place.server_id, await self._nearest(reply)
            fee = await self.engine.write(entry.leave, server_id, tournament_id, reply.person.id)
            await reply.say(messages.withdrawn(fee))

    @group.command(description=locale_str("Go to your table in the tournament"))
    @app_commands.describe(bet=locale_str("Tournament chips to bet, from 10 to 500"))
    async def play(self, interaction: Interaction, bet: str | None = None) -> None:
        async with Reply(interaction) as reply:
            command = None if bet is None else Bet(reply.person, read_amount(bet))
            await self._play(reply, await self._nearest(reply), command)

    @group.command(name="standings", description=locale_str("See who leads, or the past winners"))
    async def ask_for_standings(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            try:
                tournament_id = await self._nearest(reply)
            except Refusal as refusal:
                if refusal.why is not EngineWhy.NO_TOURNAMENT:
                    raise
                await self.show_past_winners(reply)
                return
            self.bot.director.wake(tournament_id)  # In case they ask because its message has gone.
            await self.show_standings(reply, tournament_id)

    async def join_clicked(self, reply: Reply, tournament_id: TournamentId) -> None:
        reply.require_member_permissions()
        await self._join(reply, tournament_id)

    async def play_clicked(self, reply: Reply, tournament_id: TournamentId) -> None:
        reply.require_member_permissions()
        await self._play(reply, tournament_id, None)

    async def arrive_clicked(self, reply: Reply) -> None:
        await self.tapper.tap(reply, Arrive(reply.person))

    async def show_standings(self, reply: Reply, tournament_id: TournamentId) -> None:
        overview = await self.engine.read(standings.overview, tournament_id)
        if not (overview and overview.tournament.place.server_id == reply.place.server_id):
            raise Refusal(Why.TOURNAMENT_OVER)
        standing = await self.engine.read(standings.standing_of, tournament_id, reply.person.id)
        await reply.say(messages.own_card(overview, standing))

    async def show_past_winners(self, reply: Reply) -> None:
        results = await self.engine.read(standings.past_results, reply.place.server_id)
        await reply.say(past_winners(results))

    async def _nearest(self, reply: Reply) -> TournamentId:
        return await self.engine.read(nearest_for, reply.place, reply.person.id)

    async def _join(self, reply: Reply, tournament_id: TournamentId) -> None:
        who = party_of(reply.interaction.user)
        tournament = await self.engine.write(
            entry.enter, reply.place.server_id, tournament_id, who, reply.roles
        )
        joined = messages.joined(tournament)
        await (reply.replace(joined) if reply.clicked_privately else reply.say(joined))

    async def _play(self, reply: Reply, tournament_id: TournamentId, bet: Bet | None) -> None:
        server_id, who = reply.place.server_id, party_of(reply.interaction.user)
        seat = await self.engine.write(seats.take_seat, server_id, tournament_id, who, reply.roles)
        if seat.public:
            await self._go_to_the_final(reply, seat, bet)
            return
        with await self.sessions.qualifying(server_id, reply.person.id, seat.pool) as session:
            await self.tapper.bet_privately(reply, session, bet)

    async def _go_to_the_final(self, reply: Reply, seat: Destination, bet: Bet | None) -> None:
        """A finalist who comes here has arrived."""
        with await self.sessions.final(seat.place, seat.pool) as session:
            view, player = session.view, reply.person.id
            assert view
            if (seated := view.player(player)) and reply.place == seat.place:
                if seated.away or not bet:  # Even if the bet is then refused as out of turn.
                    view = await session.command(Arrive(reply.person), reply)
                if bet:
                    view = await session.command(bet, reply)
            elif bet:
                raise Refusal(
                    FinalIsElsewhere(seat.place.channel_id)
                    if view.player(player)
                    else Why.NOT_A_FINALIST
                )
            table = await session.link()
        if bet:
            await reply.say(receipts.after_bet(view, player, reply.styles(view.look), table))
        else:
            await reply.say(messages.final_is_on(table))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(TournamentCog(bot), bot.player_commands)
