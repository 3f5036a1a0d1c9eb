"""The session of a table that has one player: a practice, qualifying or solo table.

Its message can be dismissed without a word to the bot, and edited only by a fresh token. So it is
drawn in answer to its player, and at no other time. A hand that Discord failed to show has no time
limit until it is shown. It is never refunded, or a player with a poor hand could arrange that.
"""

import asyncio
import math
from collections.abc import Callable

from bot.engine import play, tables
from bot.engine.core import Engine
from bot.engine.play import Resumed
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId, PoolId, TableId
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import PlayerCommand
from bot.game.table.view import TableView
from bot.session import reveal
from bot.session.ports import Channel, Frame, Link, TableReply
from bot.session.session import Session, Submit
from bot.session.tasks import LogContext
from bot.session.timekeeper import Timekeeper
from bot.store.displays import Place
from bot.store.tables import set_unshown

Visit = Callable[[Transaction, TableId, Place, PlayerId], TableView]

# After these, the message that was tapped is out of date.
_OUTDATED = (Why.STALE, Why.TERMS_CHANGED, Why.HAND_IN_PLAY, Why.NO_HAND)


class PrivateSession(Session):
    """The session of a table that only its owner sees, in a private message."""

    def __init__(
        self,
        where: LogContext,
        owner: PlayerId,
        pool: PoolId,
        engine: Engine,
        channel: Channel,
        on_retired: Callable[[Session], None],
        submit: Submit = play.submit,
        visit: Visit = play.visit,
    ) -> None:
        super().__init__(where, engine, submit, on_retired)
        self._visit = visit
        self.owner, self.pool = owner, pool
        self._clocks.alarms = Timekeeper(self._clocks, channel, self.tasks, self._submit)
        self._opened_in: int | None = None
        self._last_reply: TableReply | None = None
        self._shown_version = 0
        self.shown_at = -math.inf  # When its owner last saw the table, by the event loop's clock.
        self._is_unshown = False

    async def show(self, reply: TableReply) -> None:
        """Show the table to its owner, in answer to `reply`."""
        view = await self._engine.write(self._visit, self.where.table_id, reply.place, self.owner)
        self._refresh(view)
        await self._draw(reply)

    async def click(self, command: PlayerCommand, reply: TableReply) -> TableView:
        try:
            view = await self._submit(command, reply)
        except Refusal as refusal:
            if refusal.why is Why.TERMS_CHANGED:  # The change of rules was undone with the bet.
                await self.show(reply)
            elif refusal.why in _OUTDATED or self._has_news_for(reply):
                self._refresh(await self._engine.read(tables.look, self.where.table_id))
                await self._draw(reply)
            raise
        await self._draw(reply)
        return view

    async def command(self, command: PlayerCommand, reply: TableReply) -> TableView:
        return await self.click(command, reply)

    async def is_behind(self) -> bool:
        return False

    def is_on_table(self, reply: TableReply) -> bool:
        return True

    async def link(self) -> Link | None:
        return None

    async def tap(self, command: PlayerCommand, reply: TableReply) -> TableView | None:
        if command.asked is not None:
            return await self.click(command, reply)
        # The tapped message is about to become the table. Its button carries no version, so a
        # repeated tap is recognised by the message's id.
        if reply.clicked_message == self._opened_in:
            await self._draw(reply)
            return None
        self._opened_in = reply.clicked_message
        try:
            return await self.click(command, reply)
        except Exception:
            self._opened_in = None
            raise

    async def _draw(self, reply: TableReply) -> None:
        """Draw the table, and again if it changed meanwhile, as this may cover a later draw."""
        drawn, self._last_reply = None, reply
        while (view := self.view) and view is not drawn:
            cards = self._reveal.next_step(affordable=reply.at_own_table and not drawn)
            try:
                if await self._show(reply, Frame(view, {}, dealer_cards=cards)):
                    self._shown_version = max(self._shown_version, view.version)
                    self.shown_at = asyncio.get_running_loop().time()
            finally:
                self._note_whether_shown(view)
            can_redraw = reply.clicked_privately or reply.for_the_channel
            drawn = view if can_redraw else self.view
            if cards and can_redraw:
                self.tasks.start(self._draw_next_step(reply))

    async def _show(self, reply: TableReply, frame: Frame) -> bool:
        """Send one frame, and return whether it was delivered."""
        if not reply.clicked_privately:  # Each step of a reveal would be another new message.
            frame = frame._replace(dealer_cards=self._reveal.next_step(affordable=False))
        return await reply.show_privately(frame)

    async def _draw_next_step(self, reply: TableReply) -> None:
        """Draw a reveal's next step after a pause, unless a later tap has redrawn the message."""
        await asyncio.sleep(reveal.STEP_SECONDS)
        latest = self._last_reply or reply
        if latest is reply or latest.clicked_message != reply.clicked_message:
            await self._draw(reply)

    def _note_whether_shown(self, drawn: TableView) -> None:
        """Stop the clocks while a hand has failed to show, and start them once it is shown."""
        is_unshown = bool(drawn.live) and self._shown_version < drawn.version
        if drawn is self.view and is_unshown != self._is_unshown:
            self._is_unshown = is_unshown
            self._run_clocks(drawn)
            self.tasks.start(
                self._engine.write(lambda tx: set_unshown(tx.db, drawn.id, is_unshown))
            )

    def _run_clocks(self, view: TableView) -> None:
        self._clocks.follow(() if self._is_unshown or self._stopped else view.clocks)
        self._clocks.start(self._clocks.deadlines(view.clocks).items())

    def _has_news_for(self, reply: TableReply) -> bool:
        """Whether a typed command should show a hand that timed out, which may be why it failed."""
        dealt = self.view.dealt if self.view else None
        return bool(dealt and dealt.timed_out and reply.clicked_message is None)

    def _changed(self, before: TableView | None, view: TableView) -> None:
        self._run_clocks(view)

    def _restore(self, resumed: Resumed) -> None:
        self._is_unshown = resumed.is_unshown

    def _paint(self) -> None:
        pass

    def _tidy_up(self) -> bool:
        return True

    def _is_up_to_date(self) -> bool:
        return True
