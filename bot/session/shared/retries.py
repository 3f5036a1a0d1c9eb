"""When to paint again after Discord has failed or refused."""

import asyncio
from collections.abc import Callable

from bot.scheduler import backoff

MOST_REFUSALS = 3  # After these, only a change at the table brings another try.
REFUSED_PAUSE_SECONDS = 3


class Retries:
    def __init__(self, paint: Callable[[], None]) -> None:
        self._paint = paint
        self._failure: tuple[int, bool] | None = None  # The version, and whether it was refused.
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None

    @property
    def pending(self) -> bool:
        return self._timer is not None

    def failed(self, version: int, *, refused: bool) -> None:
        if self._failure != (version, refused):
            self._failure, self._failures = (version, refused), 0
        self._failures += 1
        if not refused or self._failures <= MOST_REFUSALS:
            self._retry_in(backoff(self._failures, is_passing=not refused))

    def holds_back(self, version: int) -> bool:
        """If this version was just refused, bring its retry forward instead of asking at once."""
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

    def start_afresh(self) -> None:
        self._failure = None

    def _retry_in(self, seconds: float) -> None:
        self.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._retry)

    def _retry(self) -> None:
        self._timer = None
        self._paint()
