"""Counts how the latest commands and taps ended, for `blackjack-bot status`."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime

from msgspec import Struct

RECENT_SECONDS, MOST_RECENT = 600, 20


class Failure(Struct, frozen=True):
    """A command or tap that failed.

    It names no member, server or card, so it is safe to paste into a bug report.
    """

    at: datetime
    command: str
    error: str


class Recent(Struct, frozen=True):
    """The last twenty commands and taps, leaving out any that are over ten minutes old."""

    commands: int = 0
    failures: tuple[Failure, ...] = ()


class Health:
    """Remembers whether each of the latest commands and taps succeeded."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._outcomes: deque[tuple[float, Failure | None]] = deque(maxlen=MOST_RECENT)

    def note_success(self) -> None:
        self._outcomes.append((self._now(), None))

    def note_failure(self, command: str, error: str) -> None:
        now = self._now()
        self._outcomes.append((now, Failure(datetime.fromtimestamp(int(now), UTC), command, error)))

    def recent(self) -> Recent:
        since = self._now() - RECENT_SECONDS
        outcomes = [failure for at, failure in self._outcomes if at > since]
        return Recent(len(outcomes), tuple(filter(None, outcomes)))
