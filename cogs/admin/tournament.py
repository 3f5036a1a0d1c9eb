"""Arranging a tournament, moving its start, ending its qualifying, and calling it off."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, locale_str

from bot.client import BlackjackBot
from bot.engine import organising
from bot.engine.admin import Admin
from bot.engine.refusals import EngineWhy
from bot.engine.tournaments.common import nearest
from bot.game.chips import Chips, TournamentId
from bot.game.parsing.amounts import resolve_number
from bot.game.refusals import Refusal
from bot.game.tournament import (
    MOST_CHIPS,
    MOST_FINAL_HANDS,
    MOST_HANDS,
    MOST_MINUTES,
    TournamentTerms,
)
from bot.store import servers
from bot.store.tournaments import Tournament
from bot.ui.admin import notes
from bot.ui.admin import tournament_start as messages
from bot.ui.admin.tournament_start import Picked, Plan
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import chosen, layout
from bot.ui.player.tournament import END_QUALIFYING
from bot.ui.words.refusals import explain
from bot.ui.words.start_times import LONGEST, check_in_range, read_start
from bot.ui.words.typed import read_number
from cogs.admin.base import WHY, AdminCog, Reason

USUAL = TournamentTerms()
TypedStart = Range[str, 1, LONGEST]


class AdminTournamentCog(AdminCog):
    group = app_commands.Group(name="tournament", description=locale_str("Run a tournament"))

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(messages.ANNOUNCE, self.announce_clicked)
        self.add_route(messages.OTHER_TIME, self.other_time_clicked)
        self.add_route(messages.PICK, self.start_picked)
        self.add_route(END_QUALIFYING, self.end_qualifying_clicked)

    @group.command(description=locale_str("Announce a tournament in this channel"))
    @app_commands.describe(
        starts=locale_str("Such as in 2 hours, or friday 8pm. Leave it out to start now"),
        minutes=locale_str("How long qualifying lasts: 60, unless you say"),
        hands=locale_str("How many each entrant plays: 20"),
        entry=locale_str("The fee, in server chips: 0"),
        prize=locale_str("New chips to add to the fees: 1,000"),
        final=locale_str("How many hands the final has: 10, or 0 for no final"),
        weekly=locale_str("Whether it repeats every week"),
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
                await self._show_what_was_read(reply, Plan(terms), starts)
                return
            tournament = await self.engine.write(
                organising.schedule, admin, reply.place, terms, None
            )
            if not await self._is_posted(tournament):
                raise Refusal(EngineWhy.NOT_ANNOUNCED)
            await reply.say(messages.announced(tournament))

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
        return messages.suggestions(typed, self.engine.now(), zone)

    @group.command(description=locale_str("End qualifying now"))
    @app_commands.describe(reason=WHY)
    async def finish(self, interaction: Interaction, reason: Reason | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            tournament = await self.engine.write(organising.finish, admin, reply.place)
            await reply.say(notes.qualifying_ended(tournament))

    @group.command(description=locale_str("Call the tournament off, and return every fee"))
    @app_commands.describe(reason=WHY)
    async def cancel(self, interaction: Interaction, reason: Reason | None = None) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            tournament = await self.engine.write(organising.cancel, admin, reply.place)
            await reply.say(notes.tournament_cancelled(tournament))

    async def announce_clicked(
        self, reply: Reply, admin: Admin, written_plan: str, at: int, zone: str | None
    ) -> None:
        plan, now = await self._plan(admin, written_plan), self.engine.now()
        try:
            check_in_range(at or now, now)
        except Refusal as refusal:  # The preview has waited until its start passed.
            await reply.replace(messages.picker(plan, Picked(zone), now, refusal))
            return
        if plan.moving:
            moved = await self.engine.write(organising.move, admin, plan.moving, at or None, zone)
            await reply.replace(layout(messages.moved(moved)))
            return
        reply.require_permissions()
        tournament = await self.engine.write(
            organising.schedule_once, admin, reply.place, plan.terms, at or None, zone
        )
        if not tournament:
            answer = messages.already_announced()
        elif await self._is_posted(tournament):
            answer = messages.announced(tournament)
        else:
            answer = explain(Refusal(EngineWhy.NOT_ANNOUNCED))
        await reply.replace(layout(answer))

    async def other_time_clicked(
        self, reply: Reply, admin: Admin, written_plan: str, zone: str | None
    ) -> None:
        plan = await self._plan(admin, written_plan)
        await reply.replace(messages.picker(plan, Picked(zone), self.engine.now()))

    async def start_picked(
        self, reply: Reply, admin: Admin, written_plan: str, zone: str | None, _menu: int
    ) -> None:
        plan = await self._plan(admin, written_plan)
        picked = messages.read_picked(chosen(reply.interaction) or "", zone)
        await reply.replace(messages.picker(plan, picked, self.engine.now()))

    async def end_qualifying_clicked(
        self, reply: Reply, admin: Admin, tournament_id: TournamentId
    ) -> None:
        tournament = await self.engine.write(organising.finish_if_done, admin, tournament_id)
        await reply.say(notes.qualifying_ended(tournament))

    async def _show_what_was_read(self, reply: Reply, plan: Plan, typed: str) -> None:
        """Preview the start that was typed, or say what is in doubt and offer menus."""
        zone, now = await self._zone_of(reply.place.server_id), self.engine.now()
        try:
            answer = messages.preview(plan, read_start(typed, now, zone), now)
        except Refusal as refusal:
            answer = messages.picker(plan, Picked(zone), now, refusal)
        await reply.say(answer)

    async def _plan(self, admin: Admin, written: str) -> Plan:
        planned = messages.read_plan(written)
        if isinstance(planned, TournamentTerms):
            return Plan(planned)
        return await self._plan_to_move(admin, planned)

    async def _plan_to_move(self, admin: Admin, tournament_id: TournamentId) -> Plan:
        tournament = await self.engine.read(organising.movable, admin.server_id, tournament_id)
        return Plan(tournament.state.terms, tournament.id)

    async def _zone_of(self, server_id: int) -> str | None:
        return await self.bot.database.read(lambda db: servers.time_zone(db, server_id))

    async def _is_posted(self, tournament: Tournament) -> bool:
        """Wait for a new tournament's card, and call the tournament off if Discord refuses it."""
        if refused := await self.bot.director.is_refused(tournament.id):
            await self.engine.write(organising.abandon, tournament.place.server_id, tournament.id)
        return not refused


def _chips(typed: str | None, usual: Chips) -> Chips:
    if typed is None:
        return usual
    return resolve_number(read_number(typed), minimum=0, maximum=MOST_CHIPS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(AdminTournamentCog(bot), bot.admin_commands)
