"""Background work that is started on demand, and never fails in silence."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.store.tables import Place

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, place: Place) -> None:
        self._place = place
        self.running: set[asyncio.Future[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any] | asyncio.Future[Any]) -> None:
        task = asyncio.ensure_future(work)
        self.running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Future[Any]) -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s: background work failed", self._place, exc_info=error)
