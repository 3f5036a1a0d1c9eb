"""Lets a long calculation pause between its steps, so that the worker can do other jobs meanwhile.

A job that is run by `run_for` may raise `Paused`. Run again, it carries on from where it stopped.
Anywhere else, such as on the command line, a calculation simply runs to its end.
There is no NumPy here, because the bot's main process imports this module.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from bot.game.rules import Rules

T = TypeVar("T")

TURN_SECONDS = 0.1  # How long a job may keep the worker before it pauses.
MOST_PAUSED = 256  # More than can wait for the worker, so only abandoned work is ever dropped.

_pause_at: ContextVar[float] = ContextVar("pause_at", default=math.inf)
# Each paused calculation's remaining steps and its results so far, the longest paused first.
_paused: dict[Hashable, tuple[Iterator[Any], list[Any]]] = {}


class Paused(Exception):
    """The job has used its time, and has made progress. Run it again to carry on."""


def run_for(seconds: float, job: Callable[[], T]) -> T:
    """Run the job, which raises `Paused` at the end of the first step that passes `seconds`."""
    token = _pause_at.set(time.monotonic() + seconds)
    try:
        return job()
    finally:
        _pause_at.reset(token)


def in_steps(calculate: Callable[[Rules], Iterator[T]], rules: Rules) -> list[T]:
    """Everything that the generator `calculate` yields for these rules. It may pause at any yield.

    A paused generator keeps its local variables, so it should hold nothing large at a yield.
    The caller must cache the result, or a job that pauses later would work it out again.
    """
    steps, results = _paused.pop((calculate, rules), None) or (calculate(rules), [])
    for result in steps:
        results.append(result)
        if time.monotonic() >= _pause_at.get():
            _paused[calculate, rules] = steps, results
            if len(_paused) > MOST_PAUSED:
                del _paused[next(iter(_paused))]
            raise Paused
    return results
