"""Runs a table's clocks. Each starts when players can see what it is waiting for."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.game.table.state import Clock

# How long a clock waits to be shown before it runs regardless, so that no round is frozen.
UNSHOWN_GRACE_SECONDS = 30


@dataclass
class _Timer:
    clock: Clock
    handle: asyncio.TimerHandle
    deadline: float | None = None  # As shown; None until then.


class Clocks:
    def __init__(
        self,
        now: Callable[[], float],
        on_half_time: Callable[[Clock, float], None],
        on_time_up: Callable[[Clock], None],
    ) -> None:
        self._now = now
        self._on_half_time = on_half_time
        self._on_time_up = on_time_up
        self._timers: dict[int, _Timer] = {}
        self._loop = asyncio.get_running_loop()

    def follow(self, clocks: Iterable[Clock]) -> None:
        """Keep exactly these clocks. Those already running run on."""
        earlier, self._timers = self._timers, {}
        for clock in clocks:
            if timer := earlier.pop(clock.since, None):
                timer.clock = clock
            else:
                wait = UNSHOWN_GRACE_SECONDS + clock.seconds
                timer = _Timer(clock, self._loop.call_later(wait, self._on_time_up, clock))
            self._timers[clock.since] = timer
        for timer in earlier.values():
            timer.handle.cancel()

    def deadlines(self, clocks: Iterable[Clock]) -> dict[int, float]:
        """When each clock will run out, if it is shown now."""
        running = {since: timer.deadline for since, timer in self._timers.items()}
        return {c.since: running.get(c.since) or self._now() + c.seconds for c in clocks}

    def start(self, deadlines: Iterable[tuple[int, float]]) -> None:
        for since, deadline in deadlines:
            timer = self._timers.get(since)
            if timer and timer.deadline is None:
                timer.deadline = deadline
                self._wait(timer, timer.clock.seconds / 2, self._half_time, timer, deadline)

    def try_again(self, since: int, seconds: float) -> None:
        if timer := self._timers.get(since):
            self._wait(timer, seconds, self._on_time_up, timer.clock)

    def _half_time(self, timer: _Timer, deadline: float) -> None:
        self._wait(timer, timer.clock.seconds / 2, self._on_time_up, timer.clock)
        self._on_half_time(timer.clock, deadline)

    def _wait(
        self, timer: _Timer, seconds: float, then: Callable[..., None], *args: object
    ) -> None:
        timer.handle.cancel()
        timer.handle = self._loop.call_later(seconds, then, *args)
