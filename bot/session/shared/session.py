"""The session of a channel's table."""

from collections.abc import Callable

from bot.engine import play, upkeep
from bot.engine.core import Engine
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import PlayerCommand, ReturnBets
from bot.game.table.view import TableView
from bot.session.ports import Answer, Channel, Trouble
from bot.session.refusals import MovedRecently, SessionWhy
from bot.session.session import Session
from bot.session.shared.courier import Courier
from bot.session.shared.messages import Messages
from bot.session.shared.painter import Painter
from bot.session.shared.timekeeper import SharedTimekeeper
from bot.session.tasks import Whereabouts
from bot.store.displays import Placement

MID_ROUND_MOVE_SECONDS = 30


class SharedSession(Session):
    def __init__(
        self,
        where: Whereabouts,
        engine: Engine,
        channel: Channel,
        on_retired: Callable[[Session], None],
    ) -> None:
        super().__init__(where, engine, play.submit, on_retired)
        clocks, tasks = self._clocks, self.tasks
        self._messages = messages = Messages(where, engine, channel, tasks)
        courier = Courier(engine.now, channel, messages)
        self._painter = painter = Painter(where, courier, clocks, tasks, self._refused)
        clocks.alarms = SharedTimekeeper(clocks, channel, tasks, self._submit, painter, messages)
        self._moved_mid_round_at = 0.0

    async def click(self, command: PlayerCommand, answer: Answer) -> TableView:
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

    def drop(self) -> None:
        self._painter.stop()
        super().drop()

    async def _take_tap(self, command: PlayerCommand, answer: Answer) -> TableView:
        if not self._messages.recognise(answer.clicked_message):
            self._painter.repaint()
            raise Refusal(SessionWhy.OLD_COPY)
        return await self.click(command, answer)

    def _restore(self, placement: Placement) -> None:
        self._messages.restore(placement)

    def _changed(self, before: TableView | None, view: TableView) -> None:
        self._painter.view = view
        self._messages.follow(view.clocks)

    def _paint(self) -> None:
        self._painter.paint()

    def _tidy_up(self) -> bool:
        self._messages.sweep()
        return self._painter.resting and self._messages.resting

    def _is_up_to_date(self) -> bool:
        view = self.view
        return bool(view and view.version == self._painter.shown_version and self._messages.tidy)

    async def _submit_for_player(self, command: PlayerCommand, answer: Answer) -> TableView:
        """A hand can always be finished, but no chips go onto a table that cannot be shown."""
        if command.stakes_chips:
            answer.require_permissions()
            if not await self._painter.can_show(answer):
                raise Refusal(SessionWhy.CANNOT_SHOW)
        return await self._submit(command)

    def _refused(self, trouble: Trouble) -> None:
        """Discord will not show the table, so no bet may stay on it to be dealt unseen."""
        if trouble is Trouble.CHANNEL_GONE:
            server_id, channel_id, _ = self.where.place
            self.tasks.start(self._engine.write(upkeep.channel_deleted, server_id, channel_id))
        elif self.view and any(player.bet for player in self.view.players):
            self.tasks.start(self._submit(ReturnBets(None)))
