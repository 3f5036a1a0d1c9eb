"""Runs a table's clocks. Each starts when players can see what it is waiting for."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.game.table.parts import Clock

# How long a clock waits to be shown before its time is up regardless, so that no round is frozen.
UNSHOWN_GRACE_SECONDS = 30
CHECK_SECONDS = 1


class Alarms:
    """The callbacks that a clock makes as it runs down. In this base class they do nothing."""

    def nearly_half_time(self, clock: Clock) -> None: ...

    def half_time(self, clock: Clock, deadline: float) -> None: ...

    def nearly_time_up(self, clock: Clock) -> None: ...

    def time_up(self, clock: Clock, running_since: float) -> None:
        """The clock has run out. `running_since` is in the event loop's time."""


@dataclass
class _Timer:
    """One clock's progress, and the handle of its next alarm."""

    clock: Clock
    running_since: float
    handle: asyncio.TimerHandle | None = None
    deadline: float | None = None  # The deadline that players see. None until the clock is shown.
    made_up_for_deletion: bool = False

    @property
    def half_time(self) -> float:
        return self.running_since + self.clock.seconds / 2

    @property
    def end(self) -> float:
        return self.running_since + self.clock.seconds


class Clocks:
    """The timers of one table's clocks, each known by its clock's `since`."""

    alarms: Alarms  # Set after construction, because the timekeeper needs the clocks first.

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._timers: dict[int, _Timer] = {}
        self._loop = asyncio.get_running_loop()

    def follow(self, clocks: Iterable[Clock]) -> None:
        """Keep exactly these clocks. Any that are already running carry on."""
        earlier, self._timers = self._timers, {}
        for clock in clocks:
            if timer := earlier.pop(clock.since, None):
                timer.clock = clock
            else:
                timer = _Timer(clock, self._loop.time())
                self._wait_to_be_shown(timer)
            self._timers[clock.since] = timer
        for timer in earlier.values():
            if timer.handle:
                timer.handle.cancel()

    def deadlines(self, clocks: Iterable[Clock]) -> dict[int, float]:
        """When each clock will run out, if it is shown now."""
        running = {since: timer.deadline for since, timer in self._timers.items()}
        return {c.since: running.get(c.since) or self._now() + c.seconds for c in clocks}

    def start(self, deadlines: Iterable[tuple[int, float]]) -> None:
        """Start the clocks that have just been shown, given as pairs of `since` and deadline."""
        for since, deadline in deadlines:
            timer = self._timers.get(since)
            if timer and timer.deadline is None:
                timer.deadline, timer.running_since = deadline, self._loop.time()
                self._at(timer, timer.half_time - CHECK_SECONDS, self._nearly_half_time)

    def reset(self, since: int) -> None:
        """Give a clock all of its time again, from when it is next shown."""
        if timer := self._timers.get(since):
            self._wait_to_be_shown(timer)

    def make_up_for_deletion(self) -> None:
        """Give each clock its time back after the table's message was deleted.

        A clock gets this only once, or a bot that keeps deleting the table would stop the round.
        """
        for timer in self._timers.values():
            if not timer.made_up_for_deletion:
                timer.made_up_for_deletion = True
                self._wait_to_be_shown(timer)

    def put_off(self, since: int, seconds: float) -> None:
        """Make a clock run out again in `seconds`, unless it is shown first and so starts over."""
        if timer := self._timers.get(since):
            timer.deadline = None
            self._at(timer, self._loop.time() + seconds, self._time_up)

    def _wait_to_be_shown(self, timer: _Timer) -> None:
        timer.running_since = self._loop.time()
        timer.deadline = None
        self._at(
            timer, timer.running_since + UNSHOWN_GRACE_SECONDS + timer.clock.seconds, self._time_up
        )

    def _nearly_half_time(self, timer: _Timer) -> None:
        self._at(timer, timer.half_time, self._half_time)
        self.alarms.nearly_half_time(timer.clock)

    def _half_time(self, timer: _Timer) -> None:
        assert timer.deadline
        self._at(timer, timer.end - CHECK_SECONDS, self._nearly_time_up)
        self.alarms.half_time(timer.clock, timer.deadline)

    def _nearly_time_up(self, timer: _Timer) -> None:
        self._at(timer, timer.end, self._time_up)
        self.alarms.nearly_time_up(timer.clock)

    def _time_up(self, timer: _Timer) -> None:
        self.alarms.time_up(timer.clock, timer.running_since)

    def _at(self, timer: _Timer, when: float, then: Callable[[_Timer], None]) -> None:
        if timer.handle:
            timer.handle.cancel()
        timer.handle = self._loop.call_at(when, then, timer)
