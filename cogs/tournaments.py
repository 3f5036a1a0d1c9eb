"""The tournament commands: entering and playing for members, and organising for admins."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.tournaments import admin_messages, entry, messages, organising, seats, standings
from bot.features.tournaments.admin_messages import Picked, StartPlan
from bot.features.tournaments.common import nearest, nearest_for
from bot.features.tournaments.messages import END_QUALIFYING
from bot.features.tournaments.refusals import FinalIsElsewhere, TournamentWhy
from bot.features.tournaments.results import past_winners
from bot.features.tournaments.seats import Destination
from bot.features.tournaments.start_times import LONGEST, check_in_range, read_start
from bot.features.tournaments.store import Tournament
from bot.game.chips import Chips
from bot.game.parsing.amounts import resolve_number
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import Arrive, Bet
from bot.game.tournament import (
    MOST_CHIPS,
    MOST_FINAL_HANDS,
    MOST_HANDS,
    MOST_MINUTES,
    TournamentId,
    TournamentTerms,
)
from bot.store import servers
from bot.ui.discord.reply import Reply, party_of
from bot.ui.layout.components import chosen, layout
from bot.ui.table import receipts
from bot.ui.table.tournament import ARRIVE, STANDINGS
from bot.ui.words.refusals import explain
from bot.ui.words.typed import read_amount, read_number
from cogs.admin.base import WHY, AdminCog, Reason
from cogs.taps import Tapper

USUAL = TournamentTerms()
TypedStart = Range[str, 1, LONGEST]


class TournamentCog(commands.Cog):
    """`/blackjack tournament` and the entrants' buttons."""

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

    @group.command(description=locale_str("Join the tournament, and pay any entry fee"))
    async def join(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self._join(reply, await self._nearest(reply))

    @group.command(description=locale_str("Leave before your first hand. Any fee is refunded"))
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

    @group.command(
        name="standings", description=locale_str("See the standings, or the past winners")
    )
    async def ask_for_standings(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            try:
                tournament_id = await self._nearest(reply)
            except Refusal as refusal:
                if refusal.why is not TournamentWhy.NO_TOURNAMENT:
                    raise
                await self.show_past_winners(reply)
                return
            # They may be asking because the tournament's message has gone.
            self.bot.tournament_scheduler.wake(tournament_id)
            await self.show_standings(reply, tournament_id)

    async def join_clicked(self, reply: Reply, tournament_id: TournamentId) -> None:
        await self._join(reply, tournament_id)

    async def play_clicked(self, reply: Reply, tournament_id: TournamentId) -> None:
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
            await self.tapper.show_or_bet(reply, session, bet)

    async def _go_to_the_final(self, reply: Reply, seat: Destination, bet: Bet | None) -> None:
        """Link to the final's table. A finalist in its channel also arrives, and may bet."""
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


class AdminTournamentCog(AdminCog):
    """`/blackjack-admin tournament` and the organisers' buttons."""

    group = app_commands.Group(name="tournament", description=locale_str("Run a tournament"))

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(admin_messages.ANNOUNCE, self.announce_clicked)
        self.add_route(admin_messages.OTHER_TIME, self.other_time_clicked)
        self.add_route(admin_messages.PICK, self.start_picked)
        self.add_route(END_QUALIFYING, self.end_qualifying_clicked)

    @group.command(description=locale_str("Announce a tournament in this channel"))
    @app_commands.describe(
        starts=locale_str("Such as in 2 hours, or friday 8pm. Leave it out to start now"),
        minutes=locale_str("How many minutes qualifying lasts (default: 60)"),
        hands=locale_str("How many hands each player gets in qualifying (default: 20)"),
        entry=locale_str("The entry fee, in server chips (default: 0)"),
        prize=locale_str("New chips to add to the prize pool (default: 1,000)"),
        final=locale_str("How many hands the final has, or 0 for no final (default: 10)"),
        weekly=locale_str("Repeat the tournament every week"),
    )
    async def start(
        self,
        interaction: Interaction,
        starts: TypedStart | None = None,
        minutes: Range[int, 1, MOST_MINUTES] = USUAL.minutes,
        hands: Range[int, 1, MOST_HANDS] = USUAL.hands,
        entry: str | None = None,
        prize: str | None = None,
        final: Range[int, 0, MOST_FINAL_HANDS] = USUAL.final,
        weekly: bool = USUAL.weekly,
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            reply.require_permissions()
            fee, added = _chips(entry, USUAL.entry), _chips(prize, USUAL.prize)
            terms = TournamentTerms(minutes, hands, fee, added, final, weekly)
            if starts:
                await self.engine.read(organising.check_may_schedule, reply.place)
                await self._show_what_was_read(reply, StartPlan(terms), starts)
                return
            tournament = await self.engine.write(
                organising.schedule, admin, reply.place, terms, None
            )
            if not await self._is_posted(tournament):
                raise Refusal(TournamentWhy.NOT_ANNOUNCED)
            await reply.say(admin_messages.announced(tournament))

    @group.command(description=locale_str("Change when the tournament starts"))
    @app_commands.describe(starts=locale_str("Such as in 2 hours, or friday 8pm"))
    async def move(self, interaction: Interaction, starts: TypedStart) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply)
            tournament_id = await self.engine.read(nearest, reply.place)
            await self._show_what_was_read(
                reply, await self._plan_to_move(admin, tournament_id), starts
            )

    @start.autocomplete("starts")
    @move.autocomplete("starts")
    async def suggest_starts(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        zone = await self._zone_of(interaction.guild_id or 0)
        return admin_messages.suggestions(typed, self.engine.now(), zone)

    @group.command(description=locale_str("End qualifying now"))
    @app_commands.describe(reason=WHY)
    async def finish(self, interaction: Interaction, reason: Reason | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            tournament = await self.engine.write(organising.finish, admin, reply.place)
            await reply.say(admin_messages.qualifying_ended(tournament))

    @group.command(description=locale_str("Cancel the tournament, and refund the entry fees"))
    @app_commands.describe(reason=WHY)
    async def cancel(self, interaction: Interaction, reason: Reason | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            tournament = await self.engine.write(organising.cancel, admin, reply.place)
            await reply.say(admin_messages.tournament_cancelled(tournament))

    async def announce_clicked(
        self, reply: Reply, admin: Admin, written_plan: str, at: int, zone: str | None
    ) -> None:
        """Schedule the previewed tournament, or move an existing one to the previewed start."""
        plan, now = await self._plan(admin, written_plan), self.engine.now()
        try:
            check_in_range(at or now, now)
        except Refusal as refusal:  # The start passed while the preview was waiting.
            await reply.replace(admin_messages.picker(plan, Picked(zone), now, refusal))
            return
        if plan.moving:
            moved = await self.engine.write(organising.move, admin, plan.moving, at or None, zone)
            await reply.replace(layout(admin_messages.moved(moved)))
            return
        reply.require_permissions()
        tournament = await self.engine.write(
            organising.schedule_once, admin, reply.place, plan.terms, at or None, zone
        )
        if not tournament:
            answer = admin_messages.already_announced()
        elif await self._is_posted(tournament):
            answer = admin_messages.announced(tournament)
        else:
            answer = explain(Refusal(TournamentWhy.NOT_ANNOUNCED))
        await reply.replace(layout(answer))

    async def other_time_clicked(
        self, reply: Reply, admin: Admin, written_plan: str, zone: str | None
    ) -> None:
        """Replace the preview with menus for picking a start."""
        plan = await self._plan(admin, written_plan)
        await reply.replace(admin_messages.picker(plan, Picked(zone), self.engine.now()))

    async def start_picked(
        self, reply: Reply, admin: Admin, written_plan: str, zone: str | None, _menu: int
    ) -> None:
        plan = await self._plan(admin, written_plan)
        picked = admin_messages.read_picked(chosen(reply.interaction) or "", zone)
        await reply.replace(admin_messages.picker(plan, picked, self.engine.now()))

    async def end_qualifying_clicked(
        self, reply: Reply, admin: Admin, tournament_id: TournamentId
    ) -> None:
        tournament = await self.engine.write(organising.finish_if_done, admin, tournament_id)
        await reply.say(admin_messages.qualifying_ended(tournament))

    async def _show_what_was_read(self, reply: Reply, plan: StartPlan, typed: str) -> None:
        """Preview the start that was typed, or say what is in doubt and offer menus."""
        zone, now = await self._zone_of(reply.place.server_id), self.engine.now()
        try:
            answer = admin_messages.preview(plan, read_start(typed, now, zone), now)
        except Refusal as refusal:
            answer = admin_messages.picker(plan, Picked(zone), now, refusal)
        await reply.say(answer)

    async def _plan(self, admin: Admin, written: str) -> StartPlan:
        planned = admin_messages.read_plan(written)
        if isinstance(planned, TournamentTerms):
            return StartPlan(planned)
        return await self._plan_to_move(admin, planned)

    async def _plan_to_move(self, admin: Admin, tournament_id: TournamentId) -> StartPlan:
        tournament = await self.engine.read(organising.movable, admin.server_id, tournament_id)
        return StartPlan(tournament.state.terms, tournament.id)

    async def _zone_of(self, server_id: int) -> str | None:
        return await self.bot.database.read(lambda db: servers.time_zone(db, server_id))

    async def _is_posted(self, tournament: Tournament) -> bool:
        """Wait for a new tournament's card, and return whether it was posted.

        If Discord refuses the card, the tournament is cancelled.
        """
        if refused := await self.bot.tournament_scheduler.is_refused(tournament.id):
            await self.engine.write(organising.abandon, tournament.place.server_id, tournament.id)
        return not refused


def _chips(typed: str | None, usual: Chips) -> Chips:
    if typed is None:
        return usual
    return resolve_number(read_number(typed), minimum=0, maximum=MOST_CHIPS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(TournamentCog(bot), bot.player_commands)
    await bot.add_subcommands(AdminTournamentCog(bot), bot.admin_commands)
