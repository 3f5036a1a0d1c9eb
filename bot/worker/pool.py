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
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import ParamSpec, TypeVar

from bot.game.refusals import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_QUEUE = 32
LONGEST_JOB_SECONDS = 60


class WorkerWhy(Enum):
    BUSY = auto()


class _Process:
    """One worker process. It exits as soon as `lifeline` closes, by `stop` or by our own death."""

    def __init__(self) -> None:
        # A forked copy would hold the database's lock.
        context = multiprocessing.get_context("spawn")
        theirs, self._lifeline = context.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(1, context, initializer=_prepare, initargs=(theirs,))

    def stop(self) -> None:
        self.executor.shutdown(wait=False)
        self._lifeline.close()


class Worker:
    """Starts its process at the first job, and another if that one dies."""

    def __init__(self) -> None:
        self._process: _Process | None = None
        self._queued = 0
        self._closed = False

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._queued >= LONGEST_QUEUE:
            raise Refusal(WorkerWhy.BUSY)
        self._queued += 1
        try:
            for _ in range(2):
                with suppress(BrokenProcessPool):
                    return await self._attempt(partial(job, *args, **kwargs))
            raise Refusal(WorkerWhy.BUSY)
        finally:
            self._queued -= 1

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.stop()

    async def _attempt(self, job: Callable[[], T]) -> T:
        if self._closed:
            raise Refusal(WorkerWhy.BUSY)
        process = self._process = self._process or _Process()
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(process.executor, _limited, job, LONGEST_JOB_SECONDS)
        except BrokenProcessPool:
            if self._process is process and not self._closed:
                log.warning("The odds worker died; starting another")
                process.stop()
                self._process = None
            raise


def _prepare(lifeline: Connection) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too; the bot stops it.
    threading.Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)


def _limited(job: Callable[[], T], seconds: float) -> T:
    """A job that hangs ends its process, so that it is replaced like any dead worker."""
    limit = threading.Timer(seconds, os._exit, [1])
    limit.start()
    try:
        return job()
    finally:
        limit.cancel()
