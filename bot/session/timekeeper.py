"""What happens as a table's clocks run down. No time runs out while taps cannot arrive."""

from collections.abc import Awaitable, Callable

from bot.game.refusals import Refusal
from bot.game.table.commands import Command, Timeout
from bot.game.table.state import Clock
from bot.session.clocks import Clocks
from bot.session.messages import Messages
from bot.session.painter import Painter
from bot.session.ports import Channel, Trouble
from bot.session.tasks import Tasks

RETRY_SECONDS = 5


class Timekeeper:
    def __init__(
        self,
        clocks: Clocks,
        painter: Painter,
        channel: Channel,
        messages: Messages,
        tasks: Tasks,
        submit: Callable[[Command], Awaitable[object]],
    ) -> None:
        self._clocks = clocks
        self._painter = painter
        self._channel = channel
        self._messages = messages
        self._tasks = tasks
        self._submit = submit

    def look(self, clock: Clock) -> None:
        # Without the message intent, only an edit tells that the table was deleted. It also tells
        # of a lost network, which the gateway takes a minute to notice.
        if clock.deciding and not self._painter.trouble:
            self._painter.repaint()

    def half_time(self, clock: Clock, deadline: float) -> None:
        view = self._painter.view
        if view and not self._is_cut_off() and (players := view.holding_up(clock)):
            self._tasks.start(self._messages.ping(clock, players, deadline))

    def time_up(self, clock: Clock, running_since: float) -> None:
        if self._is_cut_off():
            self._clocks.put_off(clock.since, RETRY_SECONDS)
        elif (self._channel.heard_since() or 0) > running_since:
            self._clocks.reset(clock.since)
            self._painter.repaint()
        else:
            self._tasks.start(self._time_out(clock))

    def _is_cut_off(self) -> bool:
        """Whether Discord is out of reach for now, in either direction."""
        failing = self._painter.trouble is Trouble.PASSING or self._painter.late
        return failing or self._channel.heard_since() is None

    async def _time_out(self, clock: Clock) -> None:
        try:
            await self._submit(Timeout(clock.since))
        except Refusal:
            return  # A move got there first.
        except Exception:
            self._clocks.put_off(clock.since, RETRY_SECONDS)
            raise
        self._painter.paint()
