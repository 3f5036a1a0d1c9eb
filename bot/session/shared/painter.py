"""Draws a table's latest state, one request at a time, and knows whether players can see it.

Edits sent side by side can land in any order and leave the table behind.
"""

import asyncio
import logging
from collections.abc import Callable

from bot.game.table.view import TableView
from bot.scheduler import backoff
from bot.session import reveal
from bot.session.clocks import Clocks
from bot.session.ports import Frame, TableReply, Trouble, Undelivered
from bot.session.reveal import Reveal
from bot.session.shared.sender import MessageSender, Overtaken
from bot.session.tasks import LogContext, Tasks

log = logging.getLogger(__name__)

# Once a paint in flight is slow, a new bet waits for it. Once it is late, players are told that the
# table is stuck.
SLOW_SECONDS, LATE_SECONDS = 1, 3
# Once it is overdue, a new bet is refused, and later the paint is given up on. Both are past the 5
# seconds for which discord.py may sleep out a rate limit, after an edit that has landed.
OVERDUE_SECONDS, GIVE_UP_SECONDS = 6, 8

MOST_REFUSALS = 3  # After these, only a change at the table brings another try.
REFUSED_PAUSE_SECONDS = 3


class Painter:
    """Keeps a shared table's message up to date. `docs/architecture.md` has its states."""

    def __init__(
        self,
        where: LogContext,
        sender: MessageSender,
        clocks: Clocks,
        steps: Reveal,
        tasks: Tasks,
        on_refused: Callable[[Trouble], None],
    ) -> None:
        self._where = where
        self._sender = sender
        self._clocks = clocks
        self._reveal = steps
        self._tasks = tasks
        self._on_refused = on_refused
        self._loop = asyncio.get_running_loop()
        self.view: TableView | None = None
        self.shown_version: int | None = None
        self.trouble: Trouble | None = None  # Why the last paint failed, if it did.
        self._flight: asyncio.Future[None] | None = None
        self._took_off = 0.0
        self._again = self._was_slow = False
        self._retries = Retries(self.paint)

    @property
    def resting(self) -> bool:
        """Whether no paint is in flight or waiting to be retried."""
        return not (self._flight or self._retries.pending)

    @property
    def late(self) -> bool:
        """Whether the paint in flight has taken so long that the table counts as stuck."""
        return self._flight_is_older_than(LATE_SECONDS)

    def paint(self) -> None:
        """Bring the message up to date in the background."""
        if self.view and self._retries.holds_back(self.view.version):
            return
        self._again = True
        if not self._flight:
            self._take_off()
            self._tasks.start(self._attempt(None))

    def repaint(self) -> None:
        """Paint even if the table has not changed."""
        self.shown_version = None
        self.paint()

    def paint_after(self, reply: TableReply) -> None:
        """Paint in the background, with the interaction's token at hand."""
        self._give_up_if_due()
        self._sender.keep_token(reply)
        self.paint()

    async def paint_for_click(self, reply: TableReply) -> None:
        """Paint as the click's response if possible, or else acknowledge it and paint later."""
        if self._sender.is_on_table(reply) and self._sender.editable and self._is_free(reply):
            await self._paint_now(reply)
            return
        await reply.acknowledge()
        self.paint_after(reply)

    async def paint_for_command(self, reply: TableReply, *, move: bool) -> None:
        """Paint after a command. If the table needs a new message, try to make it the response."""
        if move:
            self._sender.want_move(reply)
        if self._is_free(reply) and not self._sender.editable:
            await self._paint_now(reply)
        else:
            self.paint_after(reply)

    async def can_show(self, reply: TableReply) -> bool:
        """Whether a change would be seen. After a failed paint, `reply` is used to find out."""
        if self.trouble or self._flight_is_older_than(SLOW_SECONDS):
            await self._wait_for_flight(OVERDUE_SECONDS)
        self._give_up_if_due()
        if self.trouble and not self._flight:
            if reply.answered:
                self._sender.keep_token(reply)
            await self._paint_now(None if reply.answered else reply)
        return not (self.trouble or self._flight_is_older_than(OVERDUE_SECONDS))

    async def is_behind(self) -> bool:
        """Whether the message is stuck. It first waits a little for any paint in flight."""
        await self._wait_for_flight(LATE_SECONDS)
        return bool(self.trouble or self.late)

    async def settle(self) -> None:
        """Wait a little for the table's new message, if it is moving to one."""
        for _ in range(2):  # The paint in flight, and the one that follows it.
            if not self._sender.editable:
                await self._wait_for_flight(LATE_SECONDS)

    def stop(self) -> None:
        self.view = None
        self._retries.cancel()

    def _is_free(self, reply: TableReply) -> bool:
        self._give_up_if_due()
        return not (self._flight or reply.answered)

    def _flight_is_older_than(self, seconds: float) -> bool:
        return self._flight is not None and self._loop.time() >= self._took_off + seconds

    async def _wait_for_flight(self, until_age: float) -> None:
        if self._flight:
            left = self._took_off + until_age - self._loop.time()
            await asyncio.wait([self._flight], timeout=max(0, left) + 0.001)

    async def _paint_now(self, reply: TableReply | None) -> None:
        self._take_off()
        await self._attempt(reply)

    def _take_off(self) -> None:
        self._flight, self._took_off = self._loop.create_future(), self._loop.time()
        self._patience = self._loop.call_later(GIVE_UP_SECONDS, self._lose_patience)

    def _land(self) -> None:
        assert self._flight
        self._was_slow = self._flight_is_older_than(SLOW_SECONDS)
        self._patience.cancel()
        self._flight.set_result(None)
        self._flight = None

    def _lose_patience(self) -> None:
        if self._sender.stragglers:  # With no new interaction, more requests would only pile up.
            self._patience = self._loop.call_later(GIVE_UP_SECONDS, self._lose_patience)
        else:
            self._give_up()
            self.paint()

    def _give_up_if_due(self) -> None:
        if self._flight_is_older_than(GIVE_UP_SECONDS):
            self._give_up()

    def _give_up(self) -> None:
        """Stop waiting for the paint in flight, so that the table is posted in a new message.

        The request is not cancelled, because that can leave discord.py unable to send at all.
        """
        log.warning("%s: a paint is overdue, so the table is posted again", self._where)
        self.shown_version, self.trouble = None, Trouble.PASSING
        self._sender.give_up()
        self._land()

    async def _attempt(self, reply: TableReply | None) -> None:
        """Make one paint, after `_take_off`. Any paint that is asked for meanwhile follows it."""
        flight, view, self._again = self._flight, self.view, False
        try:
            if view and (reply or self._sender.move_wanted or view.version != self.shown_version):
                await self._draw(self._frame(view, reply), reply)
        finally:
            if self._flight is flight:
                self._land()
        if self._again:
            self.paint()

    def _frame(self, view: TableView, reply: TableReply | None) -> Frame:
        behind = self.trouble or self._was_slow
        affordable = not behind and self._sender.can_edit_by_token(reply)
        if cards := self._reveal.next_step(affordable=affordable):
            return Frame(view, {}, dealer_cards=cards)  # No clock starts until the result shows.
        return Frame(view, self._clocks.deadlines(view.clocks))

    async def _paint_next_step(self, version: int) -> None:
        await asyncio.sleep(reveal.STEP_SECONDS)
        if self.view and self.view.version == version:
            self.repaint()

    async def _draw(self, frame: Frame, reply: TableReply | None) -> None:
        self._retries.cancel()
        self.shown_version, sender = frame.view.version, self._sender
        try:
            await (sender.respond(frame, reply) if reply else sender.send(frame))
        except Undelivered as error:
            self.shown_version, self.trouble = None, error.trouble
            if error.trouble is Trouble.MESSAGE_GONE:
                self._clocks.make_up_for_deletion()
            if reply and error.trouble is Trouble.REFUSED:
                self._retries.reset()  # Otherwise taps would use up the few retries.
            if reply or error.trouble is Trouble.MESSAGE_GONE:
                self._again = True
            else:
                self._retry_later(frame, error)
            return
        except Overtaken:
            self.shown_version, self._again = None, True
            return
        except BaseException:
            self.shown_version, self.trouble = None, Trouble.REFUSED
            raise
        self.trouble = None
        self._retries.reset()
        self._clocks.start(frame.deadlines.items())
        if frame.dealer_cards:
            self._tasks.start(self._paint_next_step(frame.view.version))

    def _retry_later(self, frame: Frame, error: Undelivered) -> None:
        log.warning("%s: could not paint the table: %s", self._where, error)
        refused = error.trouble is not Trouble.PASSING
        if refused:  # It will not be seen soon, so the round plays out on its timeouts.
            self._clocks.start(frame.deadlines.items())
            self._on_refused(error.trouble)
        if self.view:
            self._retries.failed(frame.view.version, refused=refused)


class Retries:
    """Decides when to paint again after Discord has failed or refused."""

    def __init__(self, paint: Callable[[], None]) -> None:
        self._paint = paint
        self._failure: tuple[int, bool] | None = None  # The version, and whether it was refused.
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def failed(self, version: int, *, refused: bool) -> None:
        """Note a failed paint and schedule a retry, unless it has been refused too often."""
        if self._failure != (version, refused):
            self._failure, self._failures = (version, refused), 0
        self._failures += 1
        if not refused or self._failures <= MOST_REFUSALS:
            self._retry_in(backoff(self._failures, is_passing=not refused))

    def holds_back(self, version: int) -> bool:
        """Whether a paint must wait because this version was just refused.

        If so, its retry is brought forward.
        """
        if not (self._timer and self._failure == (version, True)):
            return False
        due_in = self._timer.when() - asyncio.get_running_loop().time()
        self._failures = 0
        self._retry_in(min(due_in, REFUSED_PAUSE_SECONDS))
        return True

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def reset(self) -> None:
        """Forget the failures so far, so that the next one counts as the first."""
        self._failure = None

    def _retry_in(self, seconds: float) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._retry)

    def _retry(self) -> None:
        self._timer = None
        self._paint()
