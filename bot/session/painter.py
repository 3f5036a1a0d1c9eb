"""Draws a table's latest state, one request at a time, and knows whether players can see it.

Edits sent side by side can land in any order and leave the table behind.
"""

import asyncio
import logging
from collections.abc import Callable

from bot.game.table.view import TableView
from bot.session.clocks import Clocks
from bot.session.courier import Courier, Overtaken
from bot.session.ports import Answer, Frame, Trouble, Undelivered
from bot.session.retries import Retries
from bot.session.tasks import Tasks, Whereabouts

log = logging.getLogger(__name__)

# The age of a paint at which a stake waits for it, at which it is late, and at which it is given
# up on. The last is past the 5 seconds that discord.py may sleep out a channel's rate limit.
SLOW_SECONDS, LATE_SECONDS, GIVE_UP_SECONDS = 1, 3, 8


class Painter:
    def __init__(
        self,
        where: Whereabouts,
        courier: Courier,
        clocks: Clocks,
        tasks: Tasks,
        on_channel_gone: Callable[[], None],
    ) -> None:
        self._where = where
        self._courier = courier
        self._clocks = clocks
        self._tasks = tasks
        self._on_channel_gone = on_channel_gone
        self._loop = asyncio.get_running_loop()
        self.view: TableView | None = None
        self.shown_version: int | None = None
        self.trouble: Trouble | None = None  # Why the last paint failed, if it did.
        self._flight: asyncio.Future[None] | None = None
        self._took_off = 0.0
        self._straggler = False  # A request that was given up on has yet to come back.
        self._again = False
        self._retries = Retries(self.paint)

    @property
    def resting(self) -> bool:
        return not (self._flight or self._retries.pending)

    @property
    def late(self) -> bool:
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

    def paint_after(self, answer: Answer) -> None:
        """Paint in the background, with the interaction's token at hand."""
        self._courier.keep_token(answer)
        self.paint()

    async def paint_for_click(self, answer: Answer) -> None:
        if self._courier.is_on_table(answer) and self._courier.editable and self._is_free(answer):
            await self._paint_now(answer)
            return
        await answer.acknowledge()
        self.paint_after(answer)

    async def paint_for_command(self, answer: Answer, *, move: bool) -> None:
        """If the table needs a new message, make that the command's response when possible."""
        if move:
            self._courier.want_move(answer)
        if self._is_free(answer) and not self._courier.editable:
            await self._paint_now(answer)
        else:
            self.paint_after(answer)

    async def can_show(self, answer: Answer) -> bool:
        """Whether a change would be seen. After a failed paint, `answer` is used to find out."""
        if self.trouble or self._flight_is_older_than(SLOW_SECONDS):
            await self._wait_until_late()
        if self.trouble and not self._flight:
            self._courier.keep_token(answer)
            await self._paint_now(None if answer.answered else answer)
        return not (self.trouble or self.late)

    async def is_behind(self) -> bool:
        """Whether the message is stuck. It waits for the paint in flight to tell."""
        await self._wait_until_late()
        return bool(self.trouble or self.late)

    def stop(self) -> None:
        self.view = None
        self._retries.cancel()

    def _is_free(self, answer: Answer) -> bool:
        return not (self._flight or answer.answered)

    def _flight_is_older_than(self, seconds: float) -> bool:
        return self._flight is not None and self._loop.time() >= self._took_off + seconds

    async def _wait_until_late(self) -> None:
        if self._flight:
            left = self._took_off + LATE_SECONDS - self._loop.time()
            await asyncio.wait([self._flight], timeout=max(0, left) + 0.001)

    async def _paint_now(self, answer: Answer | None) -> None:
        self._take_off()
        await self._attempt(answer)

    def _take_off(self) -> None:
        self._flight, self._took_off = self._loop.create_future(), self._loop.time()
        self._patience = self._loop.call_later(GIVE_UP_SECONDS, self._give_up)

    def _land(self) -> None:
        assert self._flight
        self._patience.cancel()
        self._flight.set_result(None)
        self._flight = None

    def _give_up(self) -> None:
        """The request is not cancelled, which can leave discord.py unable to send at all."""
        if self._straggler:  # More would only pile up behind it.
            self._patience = self._loop.call_later(GIVE_UP_SECONDS, self._give_up)
            return
        log.warning("%s: a paint is overdue, so the table is posted afresh", self._where)
        self._straggler, self.trouble = True, Trouble.PASSING
        self._courier.give_up()
        self._land()
        self.repaint()

    async def _attempt(self, answer: Answer | None) -> None:
        """One paint by whoever took off. Anything asked for meanwhile follows it."""
        flight, view, self._again = self._flight, self.view, False
        try:
            if view and (answer or self._courier.move_wanted or view.version != self.shown_version):
                await self._draw(Frame(view, self._clocks.deadlines(view.clocks)), answer)
        finally:
            if self._flight is flight:
                self._land()
            else:
                self._straggler = False
        if self._again:
            self.paint()

    async def _draw(self, frame: Frame, answer: Answer | None) -> None:
        self._retries.cancel()
        self.shown_version, courier = frame.view.version, self._courier
        try:
            await (courier.respond(frame, answer) if answer else courier.send(frame))
        except Undelivered as error:
            self.shown_version, self.trouble = None, error.trouble
            if error.trouble is Trouble.MESSAGE_GONE:
                self._clocks.make_up_for_deletion()
            if answer or error.trouble is Trouble.MESSAGE_GONE:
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
        self._retries.succeeded()
        self._clocks.start(frame.deadlines.items())

    def _retry_later(self, frame: Frame, error: Undelivered) -> None:
        log.warning("%s: could not paint the table: %s", self._where, error)
        if error.trouble is Trouble.CHANNEL_GONE:
            self._on_channel_gone()
        refused = error.trouble is not Trouble.PASSING
        if refused:  # It will not be seen soon, so the round plays out on its timeouts.
            self._clocks.start(frame.deadlines.items())
        if self.view:
            self._retries.failed(frame.view.version, refused=refused)
