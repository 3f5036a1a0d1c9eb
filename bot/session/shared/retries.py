"""When to paint again after Discord has failed or refused."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import chain, repeat

PASSING_WAITS = (2, 4, 8, 15, 30, 60, 120, 300)  # The last repeats until Discord is back.
# Few and far apart: 10,000 refused requests in ten minutes get the host's address banned.
REFUSED_WAITS = (60, 600, 3600)
REFUSED_PAUSE_SECONDS = 3


class Retries:
    def __init__(self, paint: Callable[[], None]) -> None:
        self._paint = paint
        self._failure: tuple[int, bool] | None = None  # The version, and whether it was refused.
        self._waits: Iterator[int] = iter(())
        self._timer: asyncio.TimerHandle | None = None

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def failed(self, version: int, *, refused: bool) -> None:
        if self._failure != (version, refused):
            self._failure = (version, refused)
            forever = chain(PASSING_WAITS, repeat(PASSING_WAITS[-1]))
            self._waits = iter(REFUSED_WAITS) if refused else forever
        if wait := next(self._waits, None):
            self._retry_in(wait)

    def holds_back(self, version: int) -> bool:
        """If this version was just refused, bring its retry forward instead of asking at once."""
        if not (self._timer and self._failure == (version, True)):
            return False
        due_in = self._timer.when() - asyncio.get_running_loop().time()
        self._waits = iter(REFUSED_WAITS)
        self._retry_in(min(due_in, REFUSED_PAUSE_SECONDS))
        return True

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def start_afresh(self) -> None:
        self._failure = None

    def _retry_in(self, seconds: float) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._retry)

    def _retry(self) -> None:
        self._timer = None
        self._paint()
