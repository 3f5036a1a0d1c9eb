"""A table while something is happening at it. The database holds the real state."""

import asyncio
from collections.abc import Callable
from typing import Self

from bot.engine import play, upkeep
from bot.engine.core import Engine
from bot.engine.faults import is_fault
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import Command, PlayerCommand, ReturnBets
from bot.game.table.view import TableView
from bot.session import voiding
from bot.session.clocks import Clocks
from bot.session.courier import Courier
from bot.session.messages import Messages
from bot.session.painter import Painter
from bot.session.ports import Answer, Channel, Trouble
from bot.session.refusals import MovedRecently, SessionWhy
from bot.session.taps import Taps
from bot.session.tasks import Tasks, Whereabouts
from bot.session.timekeeper import Timekeeper
from bot.store.tables import put_to_sleep

LINGER_SECONDS = 60
MID_ROUND_MOVE_SECONDS = 30


class Session:
    """Once it has loaded, use it inside `with`, which keeps it from retiring."""

    def __init__(
        self,
        where: Whereabouts,
        engine: Engine,
        channel: Channel,
        on_retired: Callable[["Session"], None],
    ) -> None:
        self.where = where
        self._engine = engine
        self._on_retired = on_retired
        self.tasks = Tasks(where)
        self._clocks = clocks = Clocks(engine.now)
        self._messages = messages = Messages(where, engine, channel, self.tasks)
        courier = Courier(engine.now, channel, messages)
        self._painter = painter = Painter(where, courier, clocks, self.tasks, self._refused)
        clocks.alarms = Timekeeper(clocks, painter, channel, messages, self.tasks, self._submit)
        self._taps = Taps()
        self._loading = asyncio.Lock()
        self._loaded = False
        self._stopped = False
        self._users = 0
        self._moved_mid_round_at = 0.0
        self._linger = asyncio.get_running_loop().call_later(LINGER_SECONDS, self._retire_if_idle)

    def __enter__(self) -> Self:
        self._users += 1
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        self._users -= 1
        # After a restart, even a refused command is a sign that someone is waiting here.
        if error and self.view and self.view.clocks:
            self._painter.paint()

    async def load(self) -> bool:
        """Returns False if the table has gone, as one that cannot be read does."""
        if not self._loaded:
            async with self._loading:
                try:
                    await self._resume()
                except Exception as error:
                    if not is_fault(error):
                        raise
                    await voiding.void(self._engine, self.where)
                    await self._resume()
        return self._loaded

    @property
    def in_use(self) -> bool:
        return bool(self._users or self.tasks.running)

    @property
    def view(self) -> TableView | None:
        return self._painter.view

    async def tap(self, command: PlayerCommand, answer: Answer) -> TableView | None:
        """For one of the table's own buttons. The second of a double tap is ignored, with None."""
        if self._taps.is_double(command.person.id, answer.sent_at):
            return None
        if not self._messages.recognise(answer.clicked_message):
            self._painter.repaint()
            raise Refusal(SessionWhy.OLD_COPY)
        return await self.click(command, answer)

    async def click(self, command: PlayerCommand, answer: Answer) -> TableView:
        """Run a command, and redraw the message that it came from if that is the table."""
        try:
            view = await self._submit_for_player(command, answer)
        except Refusal as refusal:
            if refusal.why in (Why.STALE, Why.TERMS_CHANGED):
                await self.redraw(answer)
            else:
                self._painter.paint()
            raise
        await self._painter.paint_for_click(answer)
        return view

    async def redraw(self, answer: Answer) -> bool:
        """Bring the clicked message up to date. Returns False if it is not the table."""
        if not self.view or answer.clicked_message != self._messages.message_id:
            return False
        self._painter.shown_version = None
        await self._painter.paint_for_click(answer)
        return True

    async def is_behind(self) -> bool:
        return await self._painter.is_behind()

    async def command(self, command: PlayerCommand, answer: Answer) -> TableView:
        view = await self._submit_for_player(command, answer)
        self._painter.paint_after(answer)
        return view

    async def open(
        self, command: PlayerCommand, answer: Answer, *, always_move: bool = False
    ) -> TableView:
        """Run a command that starts play, and so brings an idle table to the bottom."""
        idle = self.view is not None and self.view.is_idle(self._engine.now())
        view = await self._submit_for_player(command, answer)
        await self._painter.paint_for_command(answer, move=always_move or idle)
        return view

    async def bring_down(self, player: PlayerId, answer: Answer) -> None:
        view = await self._engine.write(
            play.open_table, self.where.table_id, self.where.place, player
        )
        self._follow(view)
        if view.live:
            wait = self._moved_mid_round_at + MID_ROUND_MOVE_SECONDS - self._engine.now()
            if wait > 0:
                # Painting finds out whether the message is still there.
                self._painter.shown_version = None
                raise Refusal(MovedRecently(int(wait) + 1))
            self._moved_mid_round_at = self._engine.now()
        await self._painter.paint_for_command(answer, move=True)

    def wake(self) -> None:
        self.tasks.start(self._wake())

    def changed_from_outside(self, view: TableView | None) -> None:
        if view is None:
            self.drop()
        else:
            self._follow(view)
            if self._loaded:
                self._painter.paint()

    def stop(self) -> None:
        self._stopped = True
        self._linger.cancel()
        self._clocks.follow(())

    def drop(self) -> None:
        self.stop()
        self._painter.stop()
        self._on_retired(self)

    async def _wake(self) -> None:
        if await self.load():
            self._painter.paint()

    async def _resume(self) -> None:
        if self._loaded:
            return
        if not (found := await self._engine.write(play.resume, self.where.table_id)):
            self.drop()
            return
        view, placement = found
        self._messages.restore(placement)
        self._follow(view)
        self._loaded = True

    async def _submit_for_player(self, command: PlayerCommand, answer: Answer) -> TableView:
        """A hand can always be finished, but no chips go onto a table that cannot be shown."""
        if command.stakes_chips:
            answer.require_permissions()
            if not await self._painter.can_show(answer):
                raise Refusal(SessionWhy.CANNOT_SHOW)
        return await self._submit(command)

    async def _submit(self, command: Command) -> TableView:
        where = self.where
        try:
            view = await self._engine.write(play.submit, where.table_id, where.place, command)
        except Exception as error:
            if voiding.stops_the_table(error, command, self._painter.view):
                await voiding.void(self._engine, where)
            raise
        self._follow(view)
        return view

    def _follow(self, view: TableView) -> None:
        if self._painter.view is None or view.version > self._painter.view.version:
            self._painter.view = self.where.view = view
            self._clocks.follow(() if self._stopped else view.clocks)
            self._messages.follow(view.clocks)

    def _refused(self, trouble: Trouble) -> None:
        """Discord will not show the table, so no bet may stay on it to be dealt unseen."""
        if trouble is Trouble.CHANNEL_GONE:
            server_id, channel_id, _ = self.where.place
            self.tasks.start(self._engine.write(upkeep.channel_deleted, server_id, channel_id))
        elif self.view and any(player.bet for player in self.view.players):
            self.tasks.start(self._submit(ReturnBets(None)))

    def _retire_if_idle(self) -> None:
        if not (self._loaded or self.tasks.running):  # It may hold chips, so it must not be left.
            self.wake()
        view = self._painter.view
        active = view and (view.clocks or not view.is_idle(self._engine.now()))
        if active or self.in_use or not (self._painter.resting and self._messages.resting):
            self._messages.sweep()
            loop = asyncio.get_running_loop()
            self._linger = loop.call_later(LINGER_SECONDS, self._retire_if_idle)
            return
        if view and view.version == self._painter.shown_version and self._messages.tidy:
            self.tasks.start(
                self._engine.write(lambda tx: put_to_sleep(tx.db, view.id, view.version))
            )
        self.drop()
