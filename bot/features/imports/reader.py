"""The bot's handle on the short-lived processes that read files of balances."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from bot.features.imports import reading
from bot.features.imports.parsing.columns import Answers, Survey
from bot.features.imports.parsing.rows import ImportWhy
from bot.features.imports.reading import Reading
from bot.game.refusals import Refusal
from bot.worker.process import ProcessLost, WorkerProcess

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_JOB_SECONDS = 300


class BalanceReader:
    """Reads files of balances, each job in a process of its own, so that no hint waits for one.

    Jobs take turns, because a small host has memory for only one more process.
    """

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._process: WorkerProcess | None = None
        self._closed = False

    async def survey(self, path: Path, server_id: int) -> Survey:
        """Learn what the file's columns hold."""
        return await self._run(partial(reading.survey, path, server_id))

    async def read(self, path: Path, survey: Survey, answers: Answers) -> Reading:
        """Read the file's balances, using the admin's answers."""
        return await self._run(partial(reading.read, path, survey, answers))

    def close(self) -> None:
        """End the job that is running, and refuse any more."""
        self._closed = True
        if process := self._process:
            process.kill()

    async def _run(self, job: Callable[[], T]) -> T:
        try:
            async with self._turn:
                return await asyncio.to_thread(self._run_in_new_process, job)
        except ProcessLost as loss:
            log.warning("The process that was reading a file of balances %s", loss)
            raise Refusal(ImportWhy.INTERRUPTED) from None

    def _run_in_new_process(self, job: Callable[[], T]) -> T:
        process = self._process = WorkerProcess()
        try:
            if self._closed:  # Checked now, as `close` may have come too early to see the process.
                raise Refusal(ImportWhy.INTERRUPTED)
            return process.call(partial(reading.at_lowest_priority, job), LONGEST_JOB_SECONDS)
        finally:
            process.discard()
