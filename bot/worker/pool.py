"""The main process's handle on the worker."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from enum import Enum, auto
from functools import partial
from typing import ParamSpec, TypeVar

from bot.game.refusals import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_QUEUE = 32
LONGEST_JOB_SECONDS = 60


class WorkerWhy(Enum):
    BUSY = auto()


class Worker:
    """Starts its process at the first job, and another if that one dies."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self.queued = 0

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self.queued >= LONGEST_QUEUE:
            raise Refusal(WorkerWhy.BUSY)
        self.queued += 1
        try:
            for _ in range(2):
                executor = self._executor = self._executor or _start()
                try:
                    loop = asyncio.get_running_loop()
                    return await loop.run_in_executor(
                        executor, _within_limit, partial(job, *args, **kwargs)
                    )
                except BrokenProcessPool:
                    if self._executor is executor:
                        log.warning("The odds worker died; starting another")
                        self.close()
            raise Refusal(WorkerWhy.BUSY)
        finally:
            self.queued -= 1

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


def _start() -> ProcessPoolExecutor:
    # A forked copy would hold the database's lock and the token.
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, initializer=_prepare)


def _prepare() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too; the bot stops it.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _within_limit(job: Callable[[], T]) -> T:
    """A job that hangs ends its process, so that it is replaced like any dead worker."""
    limit = threading.Timer(LONGEST_JOB_SECONDS, os._exit, [1])
    limit.start()
    try:
        return job()
    finally:
        limit.cancel()
