"""The sessions that are active now. An idle table has none, and so costs nothing."""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import Callable
from functools import partial

from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.refusals import Refusal
from bot.session.ports import Channel
from bot.session.refusals import SessionWhy
from bot.session.session import Session
from bot.store import tables
from bot.store.tables import Place

log = logging.getLogger(__name__)

# Ten repaints a second leave most of Discord's global limit of 50 for play.
WAKE_BATCH, WAKE_PAUSE_SECONDS = 20, 2
SHUTDOWN_SECONDS = 3


class Sessions:
    def __init__(self, engine: Engine, channel_at: Callable[[Place], Channel]) -> None:
        self._engine = engine
        self._channel_at = channel_at
        self.active: dict[int, Session] = {}
        self._closing = False
        self._to_wake: deque[Place] = deque()
        self._waking: asyncio.Task[None] | None = None
        engine.listeners.append(self._tables_changed)

    def at(self, place: Place) -> Session:
        if self._closing:
            raise Refusal(SessionWhy.SHUTTING_DOWN)
        if not (session := self.active.get(place.channel_id)):
            retired = partial(self.active.pop, place.channel_id, None)
            session = Session(place, self._engine, self._channel_at(place), retired)
            self.active[place.channel_id] = session
        return session

    def describe(self, place: Place) -> str:
        """For the log."""
        session = self.active.get(place.channel_id)
        return str(session.where if session else place)

    async def resume(self) -> None:
        """Show each interrupted table again. Its clock does not run until then."""
        places = await self._engine.read(lambda tx: tables.places(tx.db, awake_only=True))
        log.info("Resuming %d tables", len(places))
        self._wake_in_turn(places)

    async def close(self) -> None:
        """Stop the clocks, and give what is under way a moment to be shown."""
        self._closing = True
        if self._waking:
            self._waking.cancel()
        sessions = list(self.active.values())
        for session in sessions:
            session.stop()
        for _ in range(SHUTDOWN_SECONDS * 20):
            if not any(session.in_use for session in sessions):
                break
            await asyncio.sleep(1 / 20)
        for session in sessions:
            session.drop()
            for task in session.tasks.running:
                task.cancel()

    def _tables_changed(self, effects: Effects) -> None:
        for place, view in effects.tables.items():
            if session := self.active.get(place.channel_id):
                session.changed_from_outside(view)
            elif view:
                self._wake_in_turn([place])

    def _wake_in_turn(self, places: list[Place]) -> None:
        self._to_wake.extend(places)
        if self._to_wake and not (self._waking or self._closing):
            self._waking = asyncio.create_task(self._wake_queued())

    async def _wake_queued(self) -> None:
        for count in itertools.count(1):
            if not self._to_wake:
                break
            self.at(self._to_wake.popleft()).wake()
            if count % WAKE_BATCH == 0:
                await asyncio.sleep(WAKE_PAUSE_SECONDS)
        self._waking = None
