"""The practice table's own buttons. Its bets and moves are those of any table."""

from discord.ext import commands

from bot.client import BlackjackBot
from bot.features.training import routes
from bot.features.training.practice import grading, report, service
from bot.features.training.refusals import TrainingWhy
from bot.features.training.service import training_rules
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import AnswerCount, NewShoe, ShowCount
from bot.game.table.view import TableView
from bot.session.private import PrivateSession
from bot.ui.discord.reply import Reply
from bot.ui.table import practice
from bot.worker.pool import Priority


class PracticeCog(commands.Cog):
    """Opens the practice table, and answers its buttons about the count and the shoe."""

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.sessions, self.worker = bot.engine, bot.sessions, bot.worker
        bot.router.add(routes.PRACTICE_TABLE, self.open_table)
        bot.router.add(practice.SHOW_COUNT, self.show_count_clicked)
        bot.router.add(practice.ANSWER, self.answer_clicked)
        bot.router.add(practice.REPORT, self.report_clicked)
        bot.router.add(practice.NEW_SHOE, self.new_shoe_clicked)
        bot.router.add(report.KEEP_PLAYING, self.keep_playing_clicked)

    async def open_table(self, reply: Reply, preset: str = "") -> None:
        """Show the player's practice table, under a preset or else under their training rules."""
        reply.require_bot()
        chosen = await self.engine.read(training_rules, reply.place, reply.person.id, preset)
        is_ready = await self.engine.write(
            service.open_table, reply.place, reply.person, chosen.rules
        )
        await self.keep_playing_clicked(reply)
        if not is_ready:
            raise Refusal(TrainingWhy.RULES_AFTER_THE_HAND)

    async def keep_playing_clicked(self, reply: Reply) -> None:
        with await self._session(reply) as session:
            await session.show(reply)

    async def show_count_clicked(self, reply: Reply, wanted: bool) -> None:
        with await self._session(reply) as session:
            await session.click(ShowCount(reply.person, wanted), reply)

    async def answer_clicked(self, reply: Reply, after_round: int, answer: int) -> None:
        """Take the player's running count. If that ends the shoe, report on it."""
        with await self._session(reply) as session:
            view = await session.click(AnswerCount(reply.person, after_round, answer), reply)
        if view.practice and view.practice.is_shoe_over:
            await self._report(reply, view)

    async def report_clicked(self, reply: Reply) -> None:
        view = (await self._session(reply)).view
        assert view
        await self._report(reply, view)

    async def new_shoe_clicked(self, reply: Reply, after_round: int) -> None:
        """Shuffle, unless the button is so old that it would end a shoe begun since."""
        with await self._session(reply) as session:
            assert session.view
            if practice.last_round(session.view) not in (0, after_round):
                await session.show(reply)
                raise Refusal(Why.STALE)
            await session.click(NewShoe(reply.person, session.view.rules), reply)

    async def _report(self, reply: Reply, view: TableView) -> None:
        assert view.practice
        grades = await self.worker.run(
            grading.grade_shoe,
            view.rules,
            view.practice,
            priority=Priority.DRILL,
            asker=reply.person.id,
        )
        await reply.say(report.report_layout(view, view.practice, grades))

    async def _session(self, reply: Reply) -> PrivateSession:
        return await self.sessions.practice(reply.place.server_id, reply.person.id)
