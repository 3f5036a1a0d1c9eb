"""The training drills.

Each turn reads the player's worksheet, has the worker grade the answer and choose the next
question, and stores the result.
"""

import secrets
from functools import partial
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands
from msgspec.structs import replace

from bot.client import BlackjackBot
from bot.engine import solo
from bot.features.coaching.chart_words import rules_of_chart
from bot.features.coaching.index_plays import index_page
from bot.features.coaching.messages import CHART_MASTERY, MASTERY, picture_files
from bot.features.coaching.statistics import DRILL_HABITS
from bot.features.training import home, jobs, routes, service
from bot.features.training import messages as layouts
from bot.features.training import store as stored
from bot.features.training.daily_puzzle import shared_daily
from bot.features.training.jobs import Graded, index_rules
from bot.features.training.service import DrillStatus
from bot.features.training.store import Worksheet
from bot.game.hand import Move
from bot.game.parsing.options import RULE_OPTIONS, parse_value
from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.game.training import CountStep, Decide, Drill, KeepCount, Lesson, Progress, day_of
from bot.odds.rules import odds_rules
from bot.pictures.labels import Highlights
from bot.session.ports import Undelivered
from bot.session.refusals import SessionWhy
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen
from bot.ui.words import suggestions
from bot.ui.words.charts import mastery_labels
from bot.ui.words.options import find_preset, preset_name
from bot.worker import jobs as worker_jobs
from bot.worker import pictures
from bot.worker.pool import Priority
from cogs.practice import PracticeCog


class TrainingCog(commands.Cog):
    """`/blackjack train`, the training page, a player's own rules, and the drills' buttons."""

    def __init__(self, bot: BlackjackBot, practice: PracticeCog) -> None:
        self._practice = practice
        self.engine, self.worker, self.grader = bot.engine, bot.worker, bot.grader
        bot.router.add(routes.HOME, self.home_clicked)
        bot.router.add(home.RULES, self.rules_clicked)
        bot.router.add(home.PRESET, self.preset_chosen)
        bot.router.add(home.OPTION, self.option_chosen)
        bot.router.add(home.VALUE, self.value_chosen)
        bot.router.add(home.CLEAR, self.reset_clicked)
        bot.router.add(layouts.ANSWER, self.answer_clicked)
        bot.router.add(layouts.NEXT, self.next_clicked)
        bot.router.add(routes.OPEN, self.open_clicked)
        bot.router.add(routes.INDEX_PLAYS, self.index_plays_clicked)
        bot.router.add(routes.INDEX_PAGE, self.index_page_clicked)
        bot.router.add(layouts.STEP, self.step_chosen)
        bot.router.add(layouts.SHARE_DAILY, self.share_clicked)
        bot.router.add(DRILL_HABITS, self.habits_clicked)
        bot.router.add(MASTERY, self.mastery_clicked)
        bot.router.add(CHART_MASTERY, self.chart_mastery_clicked)

    @app_commands.command(
        description=locale_str("Practice blackjack in private. It costs no chips")
    )
    @app_commands.describe(
        drill=locale_str("What to practice (default: strategy)"),
        preset=locale_str("Which rules to use (default: your own, or this channel's)"),
    )
    async def train(
        self,
        interaction: Interaction,
        # The choices stay English, because messages tell people to type them.
        drill: Literal["strategy", "mistakes", "count", "daily", "table"] = "strategy",
        preset: str | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            reply.require_bot()
            preset = preset_name(preset) if preset else ""
            if drill == "table":
                await self._practice.open_table(reply, preset)
            else:
                await reply.say(await self._open(reply, Drill(drill), preset))

    @train.autocomplete("preset")
    async def suggest_presets(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return suggestions.presets(typed)

    async def home_clicked(self, reply: Reply) -> None:
        """Turn the private message that was tapped into the training page."""
        reply.require_bot()
        chosen_rules = await self.engine.read(service.training_rules, reply.place, reply.person.id)
        await reply.replace(home.home_layout(chosen_rules))

    async def rules_clicked(self, reply: Reply, editing: str | None = None) -> None:
        chosen_rules = await self.engine.read(service.training_rules, reply.place, reply.person.id)
        await reply.replace(home.rules_layout(chosen_rules, editing))

    async def option_chosen(self, reply: Reply) -> None:
        await self.rules_clicked(reply, chosen(reply.interaction))

    async def preset_chosen(self, reply: Reply) -> None:
        await self._choose_rules(reply, find_preset(chosen(reply.interaction) or ""))

    async def reset_clicked(self, reply: Reply) -> None:
        await self._choose_rules(reply, None)

    async def value_chosen(self, reply: Reply, key: str) -> None:
        """Change one of the player's own rules, unless an old message names one of another game."""
        if key not in home.keys_offered(await self._rules(reply, "")):
            await self.rules_clicked(reply)
            return
        value = parse_value(RULE_OPTIONS[key], chosen(reply.interaction) or "")
        changed = await self.engine.write(
            service.change_rule, reply.place, reply.person.id, key, value
        )
        await reply.replace(home.rules_layout(changed))

    async def _choose_rules(self, reply: Reply, rules: Rules | None) -> None:
        changed = await self.engine.write(service.choose_rules, reply.place, reply.person.id, rules)
        await reply.replace(home.rules_layout(changed))

    async def open_clicked(self, reply: Reply, drill: Drill, preset: str) -> None:
        await reply.say(await self._open(reply, drill, preset))

    async def habits_clicked(self, reply: Reply) -> None:
        """Open the mistakes drill on the player's habitual mistakes."""
        await self.engine.write(service.drill_habits, reply.place.server_id, reply.person.id)
        await self.open_clicked(reply, Drill.MISTAKES, "")

    async def step_chosen(self, reply: Reply, preset: str) -> None:
        """Switch the counting drill to the step that was picked."""
        step = CountStep(chosen(reply.interaction) or CountStep.RUNNING)
        await reply.replace(await self._open(reply, Drill.COUNT, preset, step))

    async def answer_clicked(
        self, reply: Reply, drill: Drill, preset: str, ticket: int, answer: Move | int
    ) -> None:
        if sheet := await self._worksheet_if_current(reply, drill, preset, ticket):
            await reply.replace(await self._turn(reply, sheet, preset, answer))

    async def next_clicked(self, reply: Reply, drill: Drill, preset: str, ticket: int) -> None:
        """Go on from a lesson to its first question, or to a counting question's next cards."""
        sheet = await self._worksheet_if_current(reply, drill, preset, ticket)
        if sheet and isinstance(sheet.progress.question, Lesson):
            await reply.replace(await self._turn(reply, sheet, preset, None))
        elif sheet and isinstance(asked := sheet.progress.question, KeepCount):
            after = replace(sheet.progress, question=replace(asked, showing=asked.showing + 1))
            await reply.replace(await self._record(reply, sheet, after, preset, None))

    async def index_plays_clicked(self, reply: Reply, preset: str) -> None:
        await reply.say(await self._index_page(reply, preset, start=0))

    async def index_page_clicked(self, reply: Reply, preset: str, start: int) -> None:
        await reply.replace(await self._index_page(reply, preset, start))

    async def _index_page(self, reply: Reply, preset: str, start: int) -> Layout:
        """A page of the index plays that the count drill asks about."""
        rules = index_rules(await self._rules(reply, preset))
        plays = await self.worker.run(
            worker_jobs.index_plays, rules, priority=Priority.CHART, asker=reply.person.id
        )
        return index_page(plays, rules, start, partial(routes.INDEX_PAGE, preset))

    async def share_clicked(self, reply: Reply, day: int) -> None:
        """Post the player's result in the daily drill to the channel."""
        reply.require_permissions()
        place, player = reply.place, reply.person.id
        answers = await self.engine.write(service.claim_share, place, player, day)
        with reply.in_public():
            shared = shared_daily(reply.person, day, answers, reply.styles("cards")[0])
        try:
            await reply.publish(shared)
        except Undelivered:
            await self.engine.write(
                lambda tx: stored.note_shared(tx.db, place.server_id, player, day, shared=False)
            )
            raise Refusal(SessionWhy.NOT_POSTED) from None

    async def mastery_clicked(self, reply: Reply, preset: str) -> None:
        await self._show_mastery(reply, await self._rules(reply, preset), preset)

    async def chart_mastery_clicked(self, reply: Reply, key: str) -> None:
        nearby = await self.engine.read(service.rules_within_reach, reply.place, reply.person.id)
        await self._show_mastery(reply, rules_of_chart(key, nearby), preset="")

    async def _show_mastery(self, reply: Reply, rules: Rules, preset: str) -> None:
        reply.require_uploads()
        await reply.acknowledge()
        server_id = reply.place.server_id
        progress = await self.engine.read(lambda tx: stored.load(tx.db, server_id, reply.person.id))
        known = await self.worker.run(jobs.mastery, rules, progress.skills, asker=reply.person.id)
        pngs = await self.worker.run(
            pictures.chart_pictures,
            odds_rules(rules),
            mastery_labels(rules),
            Highlights(known.mastered, known.missed),
            priority=Priority.CHART,
            asker=reply.person.id,
        )
        await reply.say(layouts.mastery_layout(known, preset, len(pngs)), *picture_files(pngs))

    async def _worksheet_if_current(
        self, reply: Reply, drill: Drill, preset: str, ticket: int
    ) -> Worksheet | None:
        """The player's worksheet, or None if the tapped message was outdated and is now redrawn."""
        sheet = await self.engine.read(service.worksheet, reply.place.server_id, reply.person.id)
        progress = sheet.progress
        has_moved_on = drill is Drill.DAILY and (progress.day, progress.daily) != (
            day_of(self.engine.now()),
            len(sheet.daily),
        )
        # Release 0.2.0 asked about the count with a question that had no index.
        is_obsolete = drill is Drill.COUNT and isinstance(progress.question, Decide)
        is_current = progress.ticket == ticket and progress.drill is drill
        if is_current and not (has_moved_on or is_obsolete):
            return sheet
        await reply.replace(await self._open(reply, drill, preset))
        await reply.say(layouts.question_gone())
        return None

    async def _open(
        self, reply: Reply, drill: Drill, preset: str, step: CountStep | None = None
    ) -> Layout:
        if drill is Drill.MISTAKES:
            await self.grader.freshen()
        sheet = await self.engine.read(service.worksheet, reply.place.server_id, reply.person.id)
        progress = replace(
            sheet.progress,
            drill=drill,
            question=None,
            day=day_of(self.engine.now()),
            right=0,
            answered=0,
            streak=0,
        )
        if step:
            progress = replace(progress, count_step=step, count_streak=0)
        return await self._turn(reply, sheet._replace(progress=progress), preset, None)

    async def _turn(
        self, reply: Reply, sheet: Worksheet, preset: str, answer: Move | int | None
    ) -> Layout:
        rules, seed = await self._rules(reply, preset), secrets.randbits(64)
        turn = await self.worker.run(
            jobs.take_turn,
            sheet,
            rules,
            answer,
            seed,
            priority=Priority.DRILL,
            asker=reply.person.id,
        )
        return await self._record(reply, sheet, turn.progress, preset, turn.graded)

    async def _record(
        self, reply: Reply, sheet: Worksheet, after: Progress, preset: str, graded: Graded | None
    ) -> Layout:
        server_id, person = reply.place.server_id, reply.person
        is_right = graded.is_right if graded else None
        status: DrillStatus | None = await self.engine.write(
            service.record, server_id, person, sheet, after, is_right
        )
        if not status:
            status, graded = await self.engine.read(service.status, server_id, person.id), None
        look = await self.engine.read(solo.look_for, reply.place, person.id)
        return layouts.drill_layout(status, preset, graded, reply.styles(look)[0])

    async def _rules(self, reply: Reply, preset: str) -> Rules:
        found = await self.engine.read(service.training_rules, reply.place, reply.person.id, preset)
        return found.rules


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(practice := PracticeCog(bot))
    await bot.add_subcommands(TrainingCog(bot, practice), bot.player_commands)
