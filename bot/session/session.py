"""A table while something is happening at it. The database holds the real state."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Self

from bot.engine import play, recovery
from bot.engine.core import Engine
from bot.engine.play import Resumed
from bot.engine.refusals import is_fault
from bot.engine.transaction import Transaction
from bot.game.chips import TableId
from bot.game.table.commands import Admission, Command, Play, PlayerCommand, Timeout
from bot.game.table.view import TableView
from bot.session.clocks import Clocks
from bot.session.ports import Link, TableReply
from bot.session.reveal import Reveal
from bot.session.tasks import LogContext, Tasks
from bot.store.displays import Place
from bot.store.tables import UnreadableSnapshot, put_to_sleep

LINGER_SECONDS = 60

Submit = Callable[[Transaction, TableId, Place, Command], TableView]

log = logging.getLogger(__name__)


class Session(ABC):
    """The base of shared and private tables' sessions, which differ in how they show the table.

    Once it has loaded, use it inside `with`, which keeps it from retiring.
    """

    def __init__(
        self,
        where: LogContext,
        engine: Engine,
        submit: Submit,
        on_retired: Callable[["Session"], None],
    ) -> None:
        self.where = where
        self.view: TableView | None = None
        self.tasks = Tasks(where)
        self._engine = engine
        self._job = submit
        self._on_retired = on_retired
        self._clocks = Clocks(engine.now)
        self._reveal = Reveal()
        self._loading = asyncio.Lock()
        self._loaded = False
        self._stopped = False
        self._users = 0
        self._linger = asyncio.get_running_loop().call_later(LINGER_SECONDS, self._retire_if_idle)

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self._users -= 1
        # After a restart, even a refused command is a sign that someone is waiting here.
        if error and self.view and self.view.clocks:
            self._paint()

    async def load(self) -> bool:
        """Load the table if need be. Returns False if it is gone, as an unreadable one will be."""
        if not self._loaded:
            async with self._loading:
                try:
                    await self._resume()
                except Exception as error:
                    if not is_fault(error):
                        raise
                    await void(self._engine, self.where)
                    await self._resume()
        return self._loaded

    @property
    def in_use(self) -> bool:
        """Whether a caller or a background task is still using the session."""
        return bool(self._users or self.tasks.running)

    @abstractmethod
    async def tap(self, command: PlayerCommand, reply: TableReply) -> TableView | None:
        """Run the command of one of the table's own buttons. An ignored repeat gives None."""

    @abstractmethod
    async def click(self, command: PlayerCommand, reply: TableReply) -> TableView:
        """Run a command, and redraw the message that it came from if that is the table."""

    @abstractmethod
    async def command(self, command: PlayerCommand, reply: TableReply) -> TableView:
        """Run a command that was given away from the table."""

    @abstractmethod
    async def is_behind(self) -> bool:
        """Whether the table's message is stuck."""

    @abstractmethod
    def is_on_table(self, reply: TableReply) -> bool:
        """Whether the player is looking at the message that shows the outcome."""

    @abstractmethod
    async def link(self) -> Link | None:
        """The link to the table's public message, if it has one."""

    def wake(self) -> None:
        """Load the table and paint it, in the background."""
        self.tasks.start(self._wake())

    def changed_from_outside(self, view: TableView | None) -> None:
        """Follow a change that this session did not make. None means the table was deleted."""
        if view is None:
            self.drop()
        else:
            self._follow(view)
            if self._loaded:
                self._paint()

    def stop(self) -> None:
        """Stop the clocks and the idle timer. Work that is under way can still finish."""
        self._stopped = True
        self._linger.cancel()
        self._clocks.follow(())

    def drop(self) -> None:
        """Stop the session, and remove it from the registry."""
        self.stop()
        self._on_retired(self)

    @abstractmethod
    def _restore(self, resumed: Resumed) -> None: ...

    @abstractmethod
    def _changed(self, before: TableView | None, view: TableView) -> None:
        """React to a newer view of the table."""

    @abstractmethod
    def _paint(self) -> None:
        """Show the table in the background, if that can be done."""

    @abstractmethod
    def _tidy_up(self) -> bool:
        """Do any cleaning up, and return whether nothing is left to do until the bot restarts."""

    @abstractmethod
    def _is_up_to_date(self) -> bool:
        """Whether a restart would have nothing to do for this table either."""

    async def _wake(self) -> None:
        if await self.load():
            self._paint()

    async def _resume(self) -> None:
        if self._loaded:
            return
        if not (found := await self._engine.write(play.resume, self.where.table_id)):
            self.drop()
            return
        self._restore(found)
        self._follow(found.view)
        self._loaded = True

    async def _submit(self, command: Command, reply: TableReply | None = None) -> TableView:
        where = self.where
        if reply and isinstance(command, Admission):
            command = replace(command, roles=reply.roles)
        try:
            view = await self._engine.write(
                self._job, where.table_id, reply.place if reply else where.place, command
            )
        except Exception as error:
            if stops_the_table(error, command, self.view):
                await void(self._engine, where)
            raise
        self._follow(view)
        return view

    def _follow(self, view: TableView) -> None:
        before = self.view
        if before is None or view.version > before.version:
            self.view = self.where.view = view
            self._clocks.follow(() if self._stopped else view.clocks)
            self._reveal.follow(before, view)
            self._changed(before, view)

    def _refresh(self, view: TableView) -> None:
        """Follow a view even at the same version, as balances and standings change separately."""
        self._follow(view)
        if (before := self.view) and before.version == view.version and before != view:
            self.view = self.where.view = view
            self._changed(before, view)

    def _retire_if_idle(self) -> None:
        if not (self._loaded or self.tasks.running):  # It may hold chips, so it must not be left.
            self.wake()
        view = self.view
        active = view and (view.clocks or not view.is_idle(self._engine.now()))
        if not self._tidy_up() or active or self.in_use:
            loop = asyncio.get_running_loop()
            self._linger = loop.call_later(LINGER_SECONDS, self._retire_if_idle)
            return
        if view and self._is_up_to_date():
            self.tasks.start(
                self._engine.write(lambda tx: put_to_sleep(tx.db, view.id, view.version))
            )
        self.drop()


def stops_the_table(error: Exception, command: Command, view: TableView | None) -> bool:
    """Whether a fault means that the table's round must be voided.

    A fault in, say, an onlooker's bet is no reason to cancel the other players' round.
    """
    if not is_fault(error):
        return False
    if isinstance(command, Timeout) or isinstance(error, UnreadableSnapshot):
        return True
    clocks = view.clocks if view else ()
    return isinstance(command, Play) and any(command.person.id in c.deciding for c in clocks)


async def void(engine: Engine, where: LogContext) -> None:
    """Void a faulty table's round. Its session is told, as it is of any change from outside."""
    log.warning("%s: voiding after a fault", where)
    await engine.write(recovery.void, where.table_id)
