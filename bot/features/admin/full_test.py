"""Tries each kind of message that the bot sends, and notes what Discord made of it."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import discord

from bot.features.admin import full_test_messages as messages
from bot.features.admin.full_test_messages import PASSED, FullTestStep, Results
from bot.game.refusals import Refusal
from bot.game.rules import CLASSIC
from bot.session.ports import Undelivered
from bot.session.refusals import Permission
from bot.ui.discord import permissions
from bot.ui.discord.delivery import pings_for
from bot.ui.discord.failures import InvalidBody, deliver, summary_of
from bot.ui.discord.reply import Reply, body_of
from bot.ui.layout.components import Layout, Picture
from bot.ui.words.charts import strategy_labels
from bot.worker import pictures
from bot.worker.pool import Priority, Worker

T = TypeVar("T")
Send = Callable[..., Awaitable[Any]]


class FullTest:
    """One admin's test. It touches no table and no chips."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.results: Results = {}

    async def send_everything(self, reply: Reply) -> None:
        """Send each kind of message and delete it, so that only the test's own message is left."""
        interaction, place, style = reply.interaction, reply.place, reply.styles("cards")[0]
        channel = interaction.client.get_partial_messageable(place.channel_id)
        self.results[FullTestStep.CARD_EMOJIS] = PASSED if style.emojis else messages.NOT_UPLOADED
        lacking = [each.value for each in permissions.missing_at(interaction, place)]
        lacking += [] if reply.may_upload else [Permission.ATTACH_FILES.value]
        self.results[FullTestStep.PERMISSIONS] = (
            ", ".join(f"no_{each}" for each in lacking) or PASSED
        )
        felt = await self._felt(FullTestStep.PICTURE_SEEN)
        chart = await self._attempt(FullTestStep.DRAW_CHART, self._chart(reply))
        with reply.in_public():
            table, ping = partial(messages.sample_table, style), messages.ping(reply.person.id)
            privately = partial(interaction.followup.send, wait=True, ephemeral=True)
            publicly = partial(interaction.followup.send, wait=True)
            await self._send_and_edit(FullTestStep.PRIVATE, privately, table(None), table(chart))
            await self._send_and_edit(FullTestStep.REPLY, publicly, table(None), table(felt))
            await self._send_and_edit(FullTestStep.CHANNEL, channel.send, table(None), table(felt))
        await self._send(FullTestStep.MENUS, privately(**body_of(messages.sample_menus())))
        file = discord.File(io.BytesIO(b"1,2\n"), "test.csv")
        await self._send(FullTestStep.FILE, privately(file=file))
        await self._send(
            FullTestStep.PING, channel.send(ping, allowed_mentions=pings_for([reply.person.id]))
        )

    async def ask(self, reply: Reply, step: FullTestStep) -> None:
        """Put a question in the test's own message, without its picture if Discord refuses that.

        The first picture comes by a later edit, as a chart does. The second is a tap's own
        response, as the felt is.
        """
        if step in messages.WITH_PICTURES and (felt := await self._felt(step)):
            await self._attempt(step, reply.redraw(messages.question(step, felt)))
            if self.results[step] == PASSED:
                return
        await reply.replace(messages.question(step, None))

    async def _felt(self, step: FullTestStep) -> Picture | None:
        return await self._attempt(FullTestStep.DRAW_FELT, asyncio.to_thread(messages.felt, step))

    async def _chart(self, reply: Reply) -> Picture:
        labels = strategy_labels(CLASSIC)
        pngs = await self._worker.run(
            pictures.strategy_pictures,
            CLASSIC,
            labels,
            priority=Priority.CHART,
            asker=reply.person.id,
        )
        return Picture("chart.png", pngs[0], messages.sample_title())

    async def _send_and_edit(
        self, step: FullTestStep, send: Send, first: Layout, then: Layout
    ) -> None:
        if message := await self._attempt(step, send(**body_of(first))):
            edit = message.edit(**body_of(then), attachments=then.files())
            await self._attempt(messages.EDIT_OF[step], edit)
            await self._attempt(FullTestStep.DELETE, message.delete())

    async def _send(self, step: FullTestStep, request: Awaitable[discord.Message]) -> None:
        if message := await self._attempt(step, request):
            await self._attempt(FullTestStep.DELETE, message.delete())

    async def _attempt(self, step: FullTestStep, request: Awaitable[T]) -> T | None:
        """Make a request, and record how its step went.

        A step that is tried several times passes only if every try does.
        """
        try:
            result = await deliver(request)
        except (Undelivered, InvalidBody, Refusal, ImportError) as error:
            self.results[step] = summary_of(error)
            return None
        self.results.setdefault(step, PASSED)
        return result
