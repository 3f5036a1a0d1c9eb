"""What happens when a table's time is up. No time runs out while taps cannot arrive."""

from collections.abc import Awaitable, Callable

from bot.game.refusals import Refusal
from bot.game.table.commands import Command, Timeout
from bot.game.table.parts import Clock
from bot.session.clocks import Alarms, Clocks
from bot.session.ports import Channel
from bot.session.tasks import Tasks

RETRY_SECONDS = 5


class Timekeeper(Alarms):
    """Submits a timeout when a clock runs out, or puts it off while Discord is out of reach."""

    def __init__(
        self,
        clocks: Clocks,
        channel: Channel,
        tasks: Tasks,
        submit: Callable[[Command], Awaitable[object]],
    ) -> None:
        self._clocks = clocks
        self._channel = channel
        self._tasks = tasks
        self._submit = submit

    def time_up(self, clock: Clock, running_since: float) -> None:
        if self._is_cut_off():
            self._clocks.put_off(clock.since, RETRY_SECONDS)
        else:
            self._tasks.start(self._time_out(clock))

    def _is_cut_off(self) -> bool:
        """Whether Discord is out of reach for now."""
        return self._channel.heard_since() is None

    def _command_for(self, clock: Clock) -> Command:
        return Timeout(clock.since)

    async def _time_out(self, clock: Clock) -> bool:
        """Submit the clock's timeout. Returns False if a move got there first."""
        try:
            await self._submit(self._command_for(clock))
        except Refusal:
            return False
        except Exception:
            self._clocks.put_off(clock.since, RETRY_SECONDS)
            raise
        return True
