"""Past rounds, their reviews, and the proof of their deals."""

import asyncio
from contextvars import copy_context

from discord import Interaction, app_commands
from discord.app_commands import locale_str
from discord.ext import commands

from bot.client import BlackjackBot
from bot.engine import solo
from bot.features.history import download, fairness, service
from bot.features.history import messages as layouts
from bot.features.history.refusals import HistoryWhy
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.store.ledger_reports import NEWEST
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen
from bot.ui.layout.forms import entered
from bot.ui.table import buttons
from bot.worker import jobs
from cogs.admin.base import is_admin


class HistoryCog(commands.Cog):
    """`/blackjack history`, `/blackjack fair`, and the buttons that review a round."""

    fair = app_commands.Group(
        name="fair", description=locale_str("Provably fair: check that the cards are dealt fairly")
    )

    def __init__(self, bot: BlackjackBot) -> None:
        self.engine, self.worker = bot.engine, bot.worker
        # Downloads take turns, so that only one is ever in memory, and each member may ask for one.
        self._download_turn, self._downloading = asyncio.Lock(), set[PlayerId]()
        bot.router.add(layouts.DOWNLOAD, self.download_clicked)
        bot.router.add(buttons.REVIEW, self.review_clicked)
        bot.router.add(layouts.HISTORY, self.history_paged)
        bot.router.add(layouts.OPEN, self.round_chosen)
        bot.router.add(layouts.STORY, self.story_paged)
        bot.router.add(fairness.PROOF, self.proof_clicked)
        bot.router.add(fairness.VERIFY, self.send_proof)
        bot.router.add(fairness.SEED_FORM, self.seed_clicked)
        bot.router.add(fairness.SEED_ENTERED, self.seed_entered)

    @app_commands.command(
        name="history", description=locale_str("Look back at your rounds, move by move")
    )
    @app_commands.describe(round=locale_str("The id of a round to open, like 3-41"))
    async def show_history(self, interaction: Interaction, round: str | None = None) -> None:
        async with Reply(interaction) as reply:
            await reply.say(
                await (self._story(reply, round) if round else self._page(reply, NEWEST))
            )

    @fair.command(
        description=locale_str("See the next round's hash, or add your own seed to the shuffle")
    )
    @app_commands.describe(seed=locale_str("1 to 32 letters and digits. Everyone can see it"))
    async def seed(self, interaction: Interaction, seed: str | None = None) -> None:
        async with Reply(interaction) as reply:
            await self._show_hashes(reply, seed)

    @fair.command(description=locale_str("Check a round's cards and payouts, and get its record"))
    @app_commands.describe(round=locale_str("The round's id, like 3-41 (default: your last round)"))
    async def verify(self, interaction: Interaction, round: str | None = None) -> None:
        async with Reply(interaction) as reply:
            await self.send_proof(reply, round)

    async def send_proof(self, reply: Reply, round_id: str | None) -> None:
        """Check a round, and send its record with a script that checks it again."""
        reply.require_uploads()
        verdict = await self.engine.read(service.check, await self._reader(reply), round_id)
        await reply.say(fairness.verdict_note(verdict), *fairness.files(verdict))

    async def proof_clicked(self, reply: Reply, round_id: str) -> None:
        proof = await self.engine.read(service.proof, await self._reader(reply), round_id)
        await reply.say(fairness.proof_page(proof))

    async def seed_clicked(self, reply: Reply) -> None:
        await reply.show_form(fairness.seed_form())

    async def seed_entered(self, reply: Reply) -> None:
        await self._show_hashes(reply, entered(reply.interaction)["seed"])

    async def review_clicked(self, reply: Reply, round_id: str) -> None:
        await reply.say(await self._story(reply, round_id))

    async def history_paged(self, reply: Reply, before: int) -> None:
        await reply.replace(await self._page(reply, before))

    async def download_clicked(self, reply: Reply, before: int) -> None:
        """Send the player their rounds from before a position, as files."""
        reply.require_uploads()
        server_id, player = reply.place.server_id, reply.person.id
        if player in self._downloading:
            raise Refusal(HistoryWhy.ALREADY_DOWNLOADING)
        self._downloading.add(player)
        try:
            await reply.acknowledge()
            async with self._download_turn:
                context = copy_context()  # It carries the language to the report's thread.
                made = await self.engine.report(
                    lambda tx: context.run(download.build, tx.db, server_id, player, before)
                )
                if not made.rounds:
                    raise Refusal(HistoryWhy.NO_ROUNDS_YET)
                await reply.say(download.download_layout(made), *download.files(made))
        finally:
            self._downloading.remove(player)

    async def round_chosen(self, reply: Reply) -> None:
        await reply.say(await self._story(reply, chosen(reply.interaction)))

    async def story_paged(self, reply: Reply, round_id: str, start: int) -> None:
        await reply.replace(await self._story(reply, round_id, start))

    async def _show_hashes(self, reply: Reply, seed: str | None) -> None:
        """Show the hash of each table that the player can use, after setting any seed there."""
        made = await self.engine.write(service.commitments, reply.place, reply.person, seed)
        await reply.say(fairness.commitments_note(*made))

    async def _page(self, reply: Reply, before: int) -> Layout:
        rounds = await self.engine.read(
            service.page, reply.place.server_id, reply.person.id, before
        )
        newer = await self.engine.read(
            service.newer_page, reply.place.server_id, reply.person.id, before
        )
        return layouts.history_layout(rounds, reply.person.id, newer)

    async def _reader(self, reply: Reply) -> service.Reader:
        return service.Reader(
            reply.place.server_id, reply.person.id, await is_admin(self.engine, reply)
        )

    async def _story(self, reply: Reply, round_id: str | None, start: int = 0) -> Layout:
        """One round move by move, with the reader's moves graded if they played in it."""
        past = await self.engine.read(service.find, await self._reader(reply), round_id)
        seat, grade = layouts.seat_in(past, reply.person.id), None
        if seat is not None and not past.archive.void:
            grade = (await self.worker.run(jobs.review, past.archive, asker=reply.person.id))[seat]
        look = await self.engine.read(solo.look_for, reply.place, reply.person.id)
        return layouts.story_layout(past, grade, reply.styles(look)[0].among(past.people), start)


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(HistoryCog(bot), bot.player_commands)
