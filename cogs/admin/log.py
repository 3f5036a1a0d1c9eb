"""Browsing and exporting the ledger, balances and the admins' log."""

import io
from contextvars import copy_context
from sqlite3 import Connection
from typing import Literal

from discord import File, Interaction, User, app_commands
from discord.app_commands import Choice, locale_str

from bot.client import BlackjackBot
from bot.engine import reports
from bot.engine.admin import Admin
from bot.features.admin import log_messages as pages
from bot.features.admin import spreadsheet
from bot.features.admin.access import FOR_MODERATORS, Level
from bot.store import audit_log, ledger_reports
from bot.store.ledger_reports import NEWEST
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import Layout
from cogs.admin.base import AdminCog
from cogs.admin.pages import log_warning

# Boosted servers take more, but the file is built in memory.
LARGEST_EXPORT = 10 * 2**20


class LogCog(AdminCog):
    """`/blackjack-admin ledger`, `log` and `export`, and the buttons that turn their pages."""

    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.add_route(pages.LEDGER, self.ledger_paged)
        self.add_route(pages.LOG, self.log_paged, Level.MODERATOR)

    @app_commands.command(description=locale_str("Browse every change to a member's balance"))
    @app_commands.describe(member=locale_str("Which member"))
    async def ledger(self, interaction: Interaction, member: User) -> None:
        async with Reply(interaction) as reply:
            await reply.say(await self._ledger(await self.admin(reply), member.id, NEWEST))

    @app_commands.command(
        description=locale_str("Browse what admins have done, and why"), extras=FOR_MODERATORS
    )
    async def log(self, interaction: Interaction) -> None:
        async with Reply(interaction) as reply:
            await reply.say(await self._log(await self.admin(reply), NEWEST))

    @app_commands.command(
        description=locale_str("Download the ledger, the admin log or the balances as a CSV file")
    )
    @app_commands.describe(
        what=locale_str("What to download"),
        member=locale_str("Only the entries about this member"),
        before=locale_str("If a file was full, the entry number to continue from"),
    )
    @app_commands.choices(
        what=[
            Choice(name=locale_str("ledger"), value="ledger"),
            Choice(name=locale_str("log"), value="log"),
            Choice(name=locale_str("balances"), value="balances"),
        ]
    )
    async def export(
        self,
        interaction: Interaction,
        what: Literal["ledger", "log", "balances"] = "ledger",
        member: User | None = None,
        before: app_commands.Range[int, 1] | None = None,
    ) -> None:
        async with Reply(interaction) as reply:
            server_id = (await self.admin(reply)).server_id
            reply.require_uploads()
            player, start = member.id if member else None, before or NEWEST
            limit = min(interaction.filesize_limit, LARGEST_EXPORT)

            def build(db: Connection) -> spreadsheet.CsvFile:
                if what == "log":
                    logged = audit_log.everything(db, server_id, start)
                    about = (action for action in logged if player in (None, action.subject_id))
                    return spreadsheet.log_sheet(about, limit)
                if what == "balances":
                    held = ledger_reports.holdings(db, server_id, start)
                    theirs = (each for each in held if player in (None, each.player))
                    return spreadsheet.balance_sheet(theirs, limit)
                entries = ledger_reports.all_entries(db, server_id, player, start)
                return spreadsheet.ledger_sheet(entries, limit)

            await reply.acknowledge()  # The upload alone can outlast Discord's three seconds.
            context = copy_context()  # It carries the language to the report's thread.
            sheet = await self.bot.database.report(lambda db: context.run(build, db))
            file = File(io.BytesIO(sheet.content), f"blackjack-{what}.csv")
            await reply.say(spreadsheet.covering_note(sheet), file)

    async def ledger_paged(self, reply: Reply, admin: Admin, player: int, before: int) -> None:
        await reply.replace(await self._ledger(admin, player, before))

    async def log_paged(self, reply: Reply, admin: Admin, before: int) -> None:
        await reply.replace(await self._log(admin, before))

    async def _ledger(self, admin: Admin, player: int, before: int) -> Layout:
        entries = await self.engine.read(reports.ledger_page, admin.server_id, player, before)
        return pages.ledger_layout(player, entries, before)

    async def _log(self, admin: Admin, before: int) -> Layout:
        page = await self.engine.read(reports.actions_page, admin.server_id, before)
        return pages.log_layout(page, before, await log_warning(self.bot, admin.server_id))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_subcommands(LogCog(bot), bot.admin_commands)
