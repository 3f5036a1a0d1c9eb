"""The sessions that are active now. An idle table has none, and so costs nothing."""

import asyncio
import itertools
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from enum import Enum

from bot.engine import channels
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.chips import PlayerId, TableId
from bot.game.refusals import Refusal
from bot.session.ports import Channel
from bot.session.refusals import SessionWhy
from bot.session.session import Session
from bot.session.tasks import Whereabouts
from bot.store import displays, tables
from bot.store.displays import Place

log = logging.getLogger(__name__)

# Ten repaints a second leave most of Discord's global limit of 50 for play.
WAKE_BATCH, WAKE_PAUSE_SECONDS = 20, 2
SHUTDOWN_SECONDS = 3


class Sessions:
    def __init__(self, engine: Engine, channel_at: Callable[[Place], Channel]) -> None:
        self._engine = engine
        self._channel_at = channel_at
        self.active: dict[TableId, Session] = {}
        self._residents: dict[int, Session] = {}  # By channel, so that a click needs no lookup.
        self._closing = False
        self._to_wake: deque[TableId] = deque()
        self._waking: asyncio.Task[None] | None = None
        engine.listeners.append(self._tables_changed)

    async def find(self, place: Place) -> Session | None:
        """The loaded session of the channel's own table, if it has a table."""
        self._refuse_if_closing()
        session = self._residents.get(place.channel_id)
        while not (session and await session.load()):
            table_id = await self._engine.read(lambda tx: displays.resident_at(tx.db, place))
            if not table_id:
                return None
            session = self._residents[place.channel_id] = self._session(table_id, place)
        return session

    async def at(self, place: Place, or_else: Enum) -> Session:
        if not (session := await self.find(place)):
            raise Refusal(or_else)
        return session

    async def open(self, place: Place, player: PlayerId) -> Session:
        """Like `at`, but a channel that has no table is given one."""
        while not (session := await self.find(place)):
            await self._engine.write(channels.create_for, place, player)
        return session

    def describe(self, place: Place) -> str:
        """For the log."""
        session = self._residents.get(place.channel_id)
        return str(session.where if session else place)

    async def resume(self) -> None:
        """Show each interrupted table again. Its clock does not run until then."""
        table_ids = await self._engine.read(lambda tx: tables.awake(tx.db))
        log.info("Resuming %d tables", len(table_ids))
        self._wake_in_turn(table_ids)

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

    def _refuse_if_closing(self) -> None:
        if self._closing:
            raise Refusal(SessionWhy.SHUTTING_DOWN)

    def _session(self, table_id: TableId, place: Place) -> Session:
        self._refuse_if_closing()
        if not (session := self.active.get(table_id)):
            where, channel = Whereabouts(table_id, place), self._channel_at(place)
            session = self.active[table_id] = Session(where, self._engine, channel, self._retire)
        return session

    def _retire(self, session: Session) -> None:
        where = session.where
        for index, key in (self.active, where.table_id), (self._residents, where.place.channel_id):
            if index.get(key) is session:
                del index[key]

    def _tables_changed(self, effects: Effects) -> None:
        for table_id, view in effects.tables.items():
            if session := self.active.get(table_id):
                session.changed_from_outside(view)
            elif view:
                self._wake_in_turn([table_id])

    def _wake_in_turn(self, table_ids: list[TableId]) -> None:
        self._to_wake.extend(table_ids)
        if self._to_wake and not (self._waking or self._closing):
            self._waking = asyncio.create_task(self._wake_queued())

    async def _wake_queued(self) -> None:
        for count in itertools.count(1):
            if not self._to_wake:
                break
            await self._wake(self._to_wake.popleft())
            if count % WAKE_BATCH == 0:
                await asyncio.sleep(WAKE_PAUSE_SECONDS)
        self._waking = None

    async def _wake(self, table_id: TableId) -> None:
        try:
            place = await self._engine.read(lambda tx: displays.place_of(tx.db, table_id))
        except sqlite3.Error:
            log.exception("table=%d: could not be looked up; trying again", table_id)
            self._to_wake.append(table_id)
        else:
            if place:
                self._session(table_id, place).wake()
