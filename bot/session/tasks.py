"""Background work that is started on demand, and never fails in silence."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

from bot.game.chips import TableId
from bot.game.records.archive import RoundId
from bot.game.table.view import TableView
from bot.store.displays import Place

log = logging.getLogger(__name__)


@dataclass
class LogContext:
    """A table's id, place and latest view. Its `str` begins each log line about the table."""

    table_id: TableId
    place: Place
    view: TableView | None = None

    def __str__(self) -> str:
        view = self.view
        round = f" round={RoundId(view.id, view.dealt.number)}" if view and view.dealt else ""
        return f"{self.place} table={self.table_id}{round}"


class Tasks:
    """A session's background tasks. It holds each until it ends, and logs any failure."""

    def __init__(self, where: LogContext) -> None:
        self._where = where
        self.running: set[asyncio.Future[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any] | asyncio.Future[Any]) -> None:
        task = asyncio.ensure_future(work)
        self.running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Future[Any]) -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s: background work failed", self._where, exc_info=error)
