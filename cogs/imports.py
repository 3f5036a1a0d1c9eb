"""Bringing balances over from another bot: a preview first, then the import."""

import asyncio
import io
import logging
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from discord import Attachment, File, Interaction, app_commands
from discord.app_commands import locale_str

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.features.imports import messages, service
from bot.features.imports.downloads import download
from bot.features.imports.messages import ImportPreview
from bot.features.imports.parsing.columns import Answers, Survey
from bot.features.imports.parsing.rows import MOST_BYTES, ImportWhy
from bot.features.imports.reader import BalanceReader
from bot.features.imports.refusals import PreviewWhy
from bot.game.refusals import Refusal
from bot.store.batch_jobs import BatchJob, BatchJobKind
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout, chosen
from bot.ui.words.language import ngettext
from bot.ui.words.text import number
from cogs.admin.base import WHY, AdminCog, Reason

log = logging.getLogger(__name__)

# A preview keeps its file on disk, so there are not many, and they do not last long.
MOST_PREVIEWS, PREVIEW_SECONDS = 4, 900


class _Preview(NamedTuple):
    """An uploaded file of balances that is waiting for an admin to import it."""

    admin: Admin
    file: Path  # In a folder of its own, with all that has been read from it.
    survey: Survey
    answers: Answers
    outcome: ImportPreview | None = None  # None while there is a question to answer.

    def message(self, ticket: int) -> Layout:
        return messages.preview(ticket, self.survey, self.answers, self.outcome)


class ImportCog(AdminCog):
    """`/blackjack-admin import`, and the buttons and menus of its preview.

    A preview's ticket is the id of the interaction that uploaded its file.
    """

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        # Keyed by ticket. A preview is taken out while it is read again or imported.
        self._previews: dict[int, tuple[_Preview, asyncio.TimerHandle]] = {}
        self._reader = BalanceReader()
        self._new_file = asyncio.Lock()  # Files wait at Discord, so they cannot fill the disk.
        # Beside the database, because a host's temporary folder is often in memory.
        self._folder = Path(f"{bot.database.path}.imports")
        self.add_route(messages.IMPORT, self.import_clicked)
        self.add_route(messages.UNUSABLE, self.list_clicked)
        self.add_route(messages.COLUMNS, self.columns_picked)
        self.add_route(messages.DECIMAL_MARK, self.decimal_mark_picked)

    async def cog_load(self) -> None:
        await _delete(self._folder)  # A bot that was killed may have left files.

    async def cog_unload(self) -> None:
        self._reader.close()
        for ticket in list(self._previews):
            self._take(ticket)
        await _delete(self._folder)

    @app_commands.command(
        name="import",
        description=locale_str("Import balances from another bot. You see a preview first"),
    )
    @app_commands.describe(
        file=locale_str("A CSV of user ids and balances, or another bot's JSON"),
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
            path = self._folder / str(interaction.id) / "upload"
            async with self._new_file, _deleted_if_it_fails(path):
                await download(file, path)
                survey = await self._reader.survey(path, admin.server_id)
                preview = await self._work_out(_Preview(admin, path, survey, Answers()))
            self._keep(interaction.id, preview)
            await reply.say(preview.message(interaction.id))

    async def columns_picked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        data: Any = reply.interaction.data
        answers = self._find(admin, ticket).answers
        await self._answer(reply, ticket, answers._replace(columns=tuple(map(int, data["values"]))))

    async def decimal_mark_picked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        answers = self._find(admin, ticket).answers
        await self._answer(reply, ticket, answers._replace(decimal_mark=chosen(reply.interaction)))

    async def import_clicked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        reading, plan = self._outcome(admin, ticket)
        preview = self._take(ticket)  # Taken at once, so that a double tap imports once.
        try:
            await self.engine.write(service.start, preview.admin, plan)
        except Exception:
            self._keep(ticket, preview)
            raise
        await _delete(preview.file.parent)
        await reply.replace(messages.under_way())
        await self.engine.batch_jobs.finished([BatchJob(BatchJobKind.IMPORT, admin.server_id)])
        await reply.replace(messages.done(reading, plan))

    async def list_clicked(self, reply: Reply, admin: Admin, ticket: int) -> None:
        """Send the rows that cannot be imported, as a CSV file."""
        reading = self._outcome(admin, ticket).reading
        reply.require_uploads()
        sheet = await asyncio.to_thread(
            messages.unusable_sheet, reading.unusable, reply.interaction.filesize_limit
        )
        total = reading.problems.total()
        note = ngettext("{listed} of {rows} row.", "{listed} of {rows} rows.", total).format(
            listed=number(sheet.rows), rows=number(total)
        )
        await reply.say(note, File(io.BytesIO(sheet.content), "unusable-rows.csv"))

    async def _answer(self, reply: Reply, ticket: int, answers: Answers) -> None:
        preview = self._take(ticket)._replace(answers=answers, outcome=None)
        async with _deleted_if_it_fails(preview.file):
            # This takes Import off the screen, so that no tap meant for the old answer can land.
            await reply.replace(messages.reading_again())
            preview = await self._work_out(preview)
        self._keep(ticket, preview)
        await reply.replace(preview.message(ticket))

    async def _work_out(self, preview: _Preview) -> _Preview:
        """Add the outcome to a preview, unless there is still a question to ask."""
        if not preview.survey.is_settled(preview.answers):
            return preview
        reading = await self._reader.read(preview.file, preview.survey, preview.answers)
        plan = await self.engine.report(service.plan, preview.admin.server_id, reading.parts)
        return preview._replace(outcome=ImportPreview(reading, plan))

    def _keep(self, ticket: int, preview: _Preview) -> None:
        """Store a preview, and drop its server's last, which could be imported on top of it."""
        for other_ticket, (other, _timer) in list(self._previews.items()):
            if other.admin.server_id == preview.admin.server_id:
                self._drop(other_ticket)
        if len(self._previews) == MOST_PREVIEWS:
            self._drop(next(iter(self._previews)))
        timer = asyncio.get_running_loop().call_later(PREVIEW_SECONDS, self._drop, ticket)
        self._previews[ticket] = preview, timer

    def _take(self, ticket: int) -> _Preview:
        preview, timer = self._previews.pop(ticket)
        timer.cancel()
        return preview

    def _drop(self, ticket: int) -> None:
        _delete(self._take(ticket).file.parent)

    def _find(self, admin: Admin, ticket: int) -> _Preview:
        preview, _timer = self._previews.get(ticket, (None, None))
        if not (preview and preview.admin.server_id == admin.server_id):
            raise Refusal(PreviewWhy.PREVIEW_GONE)
        return preview

    def _outcome(self, admin: Admin, ticket: int) -> ImportPreview:
        if not (outcome := self._find(admin, ticket).outcome):
            raise Refusal(PreviewWhy.PREVIEW_GONE)
        return outcome


def _delete(folder: Path) -> asyncio.Future[None]:
    """Start deleting a folder, on a thread because large files take a while."""
    loop = asyncio.get_running_loop()
    return loop.run_in_executor(None, lambda: shutil.rmtree(folder, ignore_errors=True))


@asynccontextmanager
async def _deleted_if_it_fails(file: Path) -> AsyncIterator[None]:
    """Delete a file's folder if the work on it fails, and say so if the disk is to blame."""
    try:
        yield
    except Exception as error:
        await _delete(file.parent)
        is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        if is_full or isinstance(error, OSError):
            log.warning("Could not keep a file of balances in %s: %s", file.parent, error)
            raise Refusal(ImportWhy.NO_DISK_SPACE) from None
        raise


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(ImportCog(bot), bot.admin_commands)
