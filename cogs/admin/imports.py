"""Bringing balances over from another bot: a preview first, then the import."""

import asyncio
import io
from typing import NamedTuple

from discord import Attachment, File, Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.engine import imports
from bot.engine.admin import Admin
from bot.engine.imports import Plan
from bot.engine.refusals import EngineWhy
from bot.game.parsing.balances.rows import MOST_BYTES, ImportWhy
from bot.game.refusals import Refusal
from bot.session.ports import Undelivered
from bot.store.chores import Chore, ChoreKind
from bot.ui.admin import imports as messages
from bot.ui.admin import spreadsheet
from bot.ui.discord.failures import deliver
from bot.ui.discord.reply import Reply
from bot.ui.words.language import ngettext
from bot.ui.words.text import number
from bot.worker import balances
from bot.worker.balances import Reading
from cogs.admin.base import WHY, AdminCog, Reason

# A preview stores nothing, so it is kept in memory, and not many or for long.
MOST_PREVIEWS, PREVIEW_SECONDS = 4, 900


class _Preview(NamedTuple):
    admin: Admin
    reading: Reading
    plan: Plan


class ImportCog(AdminCog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self._previews: dict[int, _Preview] = {}
        self._reading = asyncio.Lock()  # So that only one file is in memory.
        self.add_route(messages.IMPORT, self.import_clicked)
        self.add_route(messages.UNUSABLE, self.list_clicked)

    @app_commands.command(
        name="import",
        description=locale_str("Bring balances over from another bot, after a preview"),
    )
    @app_commands.describe(
        file=locale_str("A CSV of user ids and balances, or UnbelievaBoat's or Red's JSON"),
        reason=WHY,
    )
    async def import_file(
        self, interaction: Interaction, file: Attachment, reason: Reason | None = None
    ) -> None:
        async with Reply(interaction) as reply:
            admin = await self.admin(reply, reason)
            reply.require_bot()
            if file.size > MOST_BYTES:
                raise Refusal(ImportWhy.TOO_LARGE)
            await reply.acknowledge()
            async with self._reading:
                reading = await self.bot.worker.run(
                    balances.read, await _download(file), admin.server_id
                )
            plan = await self.bot.database.report(
                lambda db: imports.plan(db, admin.server_id, reading.parts)
            )
            self._keep(interaction.id, _Preview(admin, reading, plan))
            await reply.say(messages.preview(interaction.id, reading, plan))

    async def import_clicked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        preview = self._find(admin, ticket)
        del self._previews[ticket]  # At once, for a double tap.
        try:
            await self.engine.write(imports.begin, preview.admin, preview.plan)
        except Exception:
            self._keep(ticket, preview)
            raise
        await reply.replace(messages.under_way())
        await self.engine.chores.finished([Chore(ChoreKind.IMPORT, admin.server_id)])
        await reply.replace(messages.done(preview.reading, preview.plan))

    async def list_clicked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        reading = self._find(admin, ticket).reading
        reply.require_uploads()
        sheet = spreadsheet.unusable_sheet(reading.unusable, reply.interaction.filesize_limit)
        total = reading.problems.total()
        note = ngettext("{listed} of {rows} row.", "{listed} of {rows} rows.", total).format(
            listed=number(sheet.rows), rows=number(total)
        )
        await reply.say(note, File(io.BytesIO(sheet.content), "unusable-rows.csv"))

    def _keep(self, ticket: int, preview: _Preview) -> None:
        """In the place of the server's last one, which could otherwise be imported on top."""
        server_id = preview.admin.server_id
        others = [each for each in self._previews.items() if each[1].admin.server_id != server_id]
        self._previews = dict([*others, (ticket, preview)][-MOST_PREVIEWS:])
        asyncio.get_running_loop().call_later(
            PREVIEW_SECONDS, lambda: self._previews.pop(ticket, None)
        )

    def _find(self, admin: Admin, ticket: int) -> _Preview:
        preview = self._previews.get(ticket)
        if not (preview and preview.admin.server_id == admin.server_id):
            raise Refusal(EngineWhy.PREVIEW_GONE)
        return preview


async def _download(file: Attachment) -> bytes:
    try:
        return await deliver(file.read())
    except Undelivered:
        raise Refusal(EngineWhy.NOT_DOWNLOADED) from None


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(ImportCog(bot), bot.admin_commands)
