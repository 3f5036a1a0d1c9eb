"""The session of a member's own table for server chips, which the channel may be watching.

A public message never shows a round that was played in private. If a tap on one would, the player
gets the table in a private message instead.
"""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot.engine import solo
from bot.engine.core import Engine
from bot.game.chips import SERVER_POOL, PlayerId
from bot.game.people import Person
from bot.game.table.commands import Bet, ClearResult, Command, MakePublic
from bot.game.table.view import TableView
from bot.session.ports import Channel, Frame, TableReply, Trouble, Undelivered
from bot.session.private import PrivateSession
from bot.session.public_tables import PublicTables
from bot.session.session import Session
from bot.session.tasks import LogContext

log = logging.getLogger(__name__)


class SoloSession(PrivateSession):
    """The session of a solo table, which is shown in private messages and in public ones."""

    def __init__(
        self,
        where: LogContext,
        owner: PlayerId,
        engine: Engine,
        channel: Channel,
        on_retired: Callable[[Session], None],
        public_tables: PublicTables,
    ) -> None:
        super().__init__(
            where, owner, SERVER_POOL, engine, channel, on_retired, solo.submit, solo.visit
        )
        self._public_tables = public_tables
        self._member = where.place.server_id, owner
        self._public_version = 0  # The version of the table that was last drawn in public.

    def may_post(self, reply: TableReply) -> bool:
        """Whether the player may post another public table now."""
        if self._public_tables.may_post(self._member, reply.sent_at):
            return True
        self.tasks.start(self._delete_older_tables())  # Discord may be able to by now.
        return False

    async def welcome(self, reply: TableReply, person: Person, *, with_a_bet: bool) -> None:
        """Get the table ready to be shown in a new message.

        A hand in play becomes public if that message will be. With no hand and no bet, the last
        round makes way for the front door.
        """
        if not self.view:
            return
        if self.view.live and reply.for_the_channel:
            await self._submit(MakePublic(person), reply)
        elif self.view.on_show and not (self.view.live or with_a_bet):
            await self._submit(ClearResult(person), reply)

    async def update_public_table(self) -> None:
        """Redraw the player's public table, if any, after a change that was made elsewhere."""
        while (table := self._latest_public_table()) and (view := self.view):
            if view.version <= self._public_version or not await self._show(table, Frame(view, {})):
                return

    async def _submit(self, command: Command, reply: TableReply | None = None) -> TableView:
        if isinstance(command, Bet) and reply and reply.for_the_channel:
            command = replace(command, in_public=True)
        return await super()._submit(command, reply)

    async def _draw(self, reply: TableReply) -> None:
        is_aside = reply.for_the_channel and reply.clicked_privately
        if is_aside and (table := self._latest_public_table()):
            # A private question about the public table has been answered, so it can go.
            await super()._draw(table)
            if self._latest_public_table() is table:  # It is forgotten if it could not be drawn.
                await reply.delete_message()
                return
        await super()._draw(reply)
        await self.update_public_table()

    async def _show(self, reply: TableReply, frame: Frame) -> bool:
        """Draw in public if the player asked for that and it can be done, or else in private."""
        if reply.clicked_privately or not reply.for_the_channel:
            return await super()._show(reply, frame)
        is_redraw, known_as = reply.showed_table, reply.public_table
        if frame.view.is_fit_for_public:
            if message_id := await reply.show_publicly(frame):
                self._public_version = frame.view.version
                self._public_tables.note(self._member, message_id, reply)
                if not known_as:
                    self.tasks.start(self._delete_older_tables())
                return True
            if known_as:
                self._public_tables.forget(self._member, known_as)
        if is_redraw:  # The player has had their answer, and is not waiting for another.
            return False
        reply.for_the_channel = False
        return await super()._show(reply, frame)

    def _latest_public_table(self) -> TableReply | None:
        """An interaction that can redraw the player's public table, if it may be shown as it is."""
        if not (self.view and self.view.is_fit_for_public):
            return None
        tables = self._public_tables.within_reach(self._member, self._engine.now())
        return next(reversed(tables.values()), None)

    async def _delete_older_tables(self) -> None:
        """Delete all but the newest of the player's public tables."""
        tables = self._public_tables.within_reach(self._member, self._engine.now())
        for message_id in sorted(tables)[:-1]:
            try:
                await tables[message_id].delete_public_table()
            except Undelivered as error:
                if error.trouble not in (Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE):
                    log.info("%s: could not delete an old table: %s", self.where, error)
                    continue
            self._public_tables.forget(self._member, message_id)
