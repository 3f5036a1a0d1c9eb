"""Arranging a tournament, ending its qualifying, and calling it off."""

from discord import Interaction, app_commands
from discord.app_commands import Range, locale_str

from bot.client import BlackjackBot
from bot.engine import organising
from bot.engine.refusals import EngineWhy
from bot.game.chips import Chips
from bot.game.parsing.amounts import resolve_number
from bot.game.refusals import Refusal
from bot.game.tournament import (
    MOST_CHIPS,
    MOST_FINAL_HANDS,
    MOST_HANDS,
    MOST_MINUTES,
    TournamentTerms,
)
from bot.ui.admin import notes
from bot.ui.discord.reply import Reply
from bot.ui.words.typed import read_number
from bot.worker import times
from cogs.admin.base import WHY, AdminCog, Reason

USUAL = TournamentTerms()


class AdminTournamentCog(AdminCog):
    group = app_commands.Group(name="tournament", description=locale_str("Run a tournament"))

    @group.command(description=locale_str("Announce a tournament in this channel"))
    @app_commands.describe(
        starts=locale_str("Such as in 2 hours, or friday 20:00 UTC. Now, unless you say"),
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
        starts: Range[str, 1, 80] | None = None,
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
            terms, at = TournamentTerms(minutes, hands, fee, added, final, weekly), None
            if starts:
                at = await self.bot.worker.run(times.read_start, starts, self.engine.now())
            tournament = await self.engine.write(organising.schedule, admin, reply.place, terms, at)
            if await self.bot.director.is_refused(tournament.id):
                await self.engine.write(organising.abandon, admin.server_id, tournament.id)
                raise Refusal(EngineWhy.NOT_ANNOUNCED)
            await reply.say(notes.tournament_arranged(tournament, starts))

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


def _chips(typed: str | None, usual: Chips) -> Chips:
    if typed is None:
        return usual
    return resolve_number(read_number(typed), minimum=0, maximum=MOST_CHIPS)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(AdminTournamentCog(bot), bot.admin_commands)
