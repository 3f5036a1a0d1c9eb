"""Hints, the strategy chart with its index plays, and statistics."""

import asyncio
from contextlib import suppress
from functools import partial

from discord import Interaction, Member, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import games, solo
from bot.features.coaching import chart_words, glossary, index_plays, service
from bot.features.coaching import messages as layouts
from bot.features.coaching.statistics import (
    STATS,
    TELL_MISTAKES,
    Coaching,
    mistakes_told,
    stats_layout,
    tell_mistakes_button,
)
from bot.features.training.routes import CHART
from bot.features.training.service import rules_within_reach, training_rules
from bot.game.hand import Move
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.odds.results import Chart, CountedMove
from bot.odds.rules import has_index_plays, odds_rules
from bot.ui.discord.reply import Reply, player_of
from bot.ui.layout.components import Layout, layout, row
from bot.ui.table import buttons
from bot.ui.words.charts import luck_labels, strategy_labels
from bot.worker import jobs, pictures
from bot.worker.pool import Priority

# How long a hint waits to name its index play. Only the first under new rules needs a solve.
INDEX_WAIT_SECONDS = 1.5


class CoachingCog(commands.Cog):
    """`/blackjack hint`, `strategy` and `stats`, and their buttons."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.worker, self.grader = bot.engine, bot.worker, bot.grader
        self.sessions = bot.sessions
        bot.router.add(CHART, self.training_chart_clicked)
        bot.router.add(chart_words.CHART_IN_WORDS, self.words_clicked)
        bot.router.add(index_plays.INDEX_PLAYS, self.index_plays_clicked)
        bot.router.add(index_plays.INDEX_PAGE, self.index_page_clicked)
        bot.router.add(glossary.GLOSSARY, self.glossary_clicked)
        bot.router.add(STATS, self.stats_clicked)
        bot.router.add(TELL_MISTAKES, self.tell_mistakes_clicked)
        bot.router.add(buttons.HINT, self.give_hint)

    @app_commands.command(description=locale_str("See the best move for your hand, and why"))
    async def hint(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await self.give_hint(reply)

    @app_commands.command(
        description=locale_str("See basic strategy and index plays for this table's rules")
    )
    async def strategy(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            game = await self.engine.read(games.meant, reply.place, reply.person.id)
            await self._show_chart(reply, game.rules)

    @app_commands.command(description=locale_str("See your results, accuracy and luck"))
    @app_commands.describe(member=locale_str("Whose stats to show (default: yours)"))
    async def stats(self, interaction: Interaction, member: Member | None = None) -> None:
        async with Reply(interaction) as reply:
            await self._show_stats(reply, player_of(member) if member else reply.person)

    async def stats_clicked(self, reply: Reply) -> None:
        await self._show_stats(reply, reply.person)

    async def training_chart_clicked(self, reply: Reply) -> None:
        """Show the strategy chart for the rules that the player trains under."""
        chosen = await self.engine.read(training_rules, reply.place, reply.person.id)
        await self._show_chart(reply, chosen.rules)

    async def glossary_clicked(self, reply: Reply) -> None:
        await reply.say(glossary.glossary_layout())

    async def tell_mistakes_clicked(self, reply: Reply, wanted: bool) -> None:
        """Switch on or off the notes that tell a player about their mistakes."""
        await self.engine.write(service.tell_of_mistakes, reply.place, reply.person, wanted)
        await reply.say(layout(mistakes_told(wanted), row(tell_mistakes_button(wanted))))

    async def words_clicked(self, reply: Reply, key: str, sheet: int) -> None:
        """Show a sheet of the strategy chart as text."""
        rules = await self._rules_of_chart(reply, key)
        chart = await self._chart(reply, rules)
        await reply.say(chart_words.chart_in_words(chart, rules, sheet))

    async def index_plays_clicked(self, reply: Reply, key: str, shoe_lasts: bool) -> None:
        """Show the first page of index plays, or say why the table has no use for them."""
        rules = await self._rules_of_chart(reply, key)
        page = index_plays.why_no_index_plays(rules, shoe_lasts=shoe_lasts)
        await reply.say(page or await self._index_page(reply, rules, start=0))

    async def index_page_clicked(self, reply: Reply, key: str, start: int) -> None:
        rules = await self._rules_of_chart(reply, key)
        await reply.replace(await self._index_page(reply, rules, start))

    async def give_hint(self, reply: Reply) -> None:
        """Show the player the best move for their hand, and record that they took a hint."""
        table_id = (await self.sessions.playing(reply, reply.person.id)).where.table_id
        request = await self.engine.read(service.request_for, table_id, reply.person, reply.seen)
        advice = await self.worker.run(
            jobs.hint,
            request.view,
            request.seat,
            request.balance,
            priority=Priority.HINT,
            asker=reply.person.id,
        )
        counted = await self._counted_move(reply, request, tuple(advice.gains))
        # Record the hint only once there is one to show, and always before it is shown.
        await self.engine.write(service.take_hint_for, table_id, reply.person, request)
        look = await self.engine.read(solo.look_for, reply.place, reply.person.id)
        await reply.say(layouts.hint_layout(request, advice, counted, reply.styles(look)[0]))

    async def _counted_move(
        self, reply: Reply, request: service.HintRequest, moves: tuple[Move, ...]
    ) -> CountedMove | None:
        """What the index plays say, if the table's hints count cards and the answer comes soon."""
        rules = request.view.rules
        if rules.hints == "counting" and rules.penetration and has_index_plays(rules):
            with suppress(TimeoutError, Refusal):
                async with asyncio.timeout(INDEX_WAIT_SECONDS):
                    return await self.worker.run(
                        jobs.counted_move,
                        request.view,
                        request.seat,
                        moves,
                        priority=Priority.HINT,
                        asker=reply.person.id,
                    )
        return None

    async def _show_chart(self, reply: Reply, rules: Rules) -> None:
        reply.require_uploads()
        await reply.acknowledge()
        chart = await self._chart(reply, rules)
        pngs = await self.worker.run(
            pictures.strategy_pictures,
            odds_rules(rules),
            strategy_labels(rules),
            priority=Priority.CHART,
            asker=reply.person.id,
        )
        await reply.say(layouts.strategy_layout(rules, chart), *layouts.picture_files(pngs))

    async def _rules_of_chart(self, reply: Reply, key: str) -> Rules:
        nearby = await self.engine.read(rules_within_reach, reply.place, reply.person.id)
        return chart_words.rules_of_chart(key, nearby)

    async def _chart(self, reply: Reply, rules: Rules) -> Chart:
        return await self.worker.run(
            jobs.chart, odds_rules(rules), priority=Priority.CHART, asker=reply.person.id
        )

    async def _index_page(self, reply: Reply, rules: Rules, start: int) -> Layout:
        plays = await self.worker.run(
            jobs.index_plays, rules, priority=Priority.CHART, asker=reply.person.id
        )
        page_from = partial(index_plays.INDEX_PAGE, chart_words.chart_key(rules))
        return index_plays.index_page(plays, rules, start, page_from)

    async def _show_stats(self, reply: Reply, person: Person) -> None:
        await reply.acknowledge()
        await self.grader.freshen()
        stats, ungraded = await self.engine.read(service.stats_of, reply.place.server_id, person.id)
        files = []
        if stats.rounds and reply.may_upload:
            png = await self.worker.run(
                pictures.luck_picture,
                stats,
                luck_labels(),
                priority=Priority.CHART,
                asker=reply.person.id,
            )
            files = layouts.picture_files([png])
        own = await self._coaching(reply) if person.id == reply.person.id else None
        await reply.say(
            stats_layout(person, stats, ungraded, own, with_picture=bool(files)), *files
        )

    async def _coaching(self, reply: Reply) -> Coaching:
        server_id, player = reply.place.server_id, reply.person.id
        return Coaching(
            await self.engine.read(service.habits, server_id, player),
            await self.engine.read(service.tells_of_mistakes, server_id, player),
        )


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(CoachingCog(bot), bot.player_commands)
