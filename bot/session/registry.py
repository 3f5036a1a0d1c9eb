"""The sessions that are active now. An idle table has none, and so costs nothing."""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import Any

from bot.engine import channels, seats, solo
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.chips import PRACTICE_POOL, SERVER_POOL, PlayerId, PoolId, TableId
from bot.game.refusals import Refusal, Why
from bot.session.ports import Channel, TableReply
from bot.session.private import PrivateSession
from bot.session.public_tables import PublicTables
from bot.session.refusals import SessionWhy
from bot.session.session import Session
from bot.session.shared.session import SharedSession
from bot.session.solo import SoloSession
from bot.session.tasks import LogContext
from bot.store import displays, tables
from bot.store.displays import Place

log = logging.getLogger(__name__)

# A woken table whose player has gone makes five requests before it times out. At this pace,
# such tables leave room for play within Discord's global limit of 50 requests a second.
WAKE_BATCH, WAKE_PAUSE_SECONDS = 5, 1
SHUTDOWN_SECONDS = 3


class Sessions:
    """Finds each table's session, starting one when it is needed."""

    def __init__(self, engine: Engine, channel_at: Callable[[Place], Channel]) -> None:
        self._engine = engine
        self._channel_at = channel_at
        self.active: dict[TableId, Session] = {}
        # Indexes by channel, and by server, owner and pool, so a click needs no database read.
        self._channel_tables: dict[int, SharedSession] = {}
        self._owned: dict[tuple[int, PlayerId, PoolId], PrivateSession] = {}
        self._public_tables = PublicTables()
        self._closing = False
        self._to_wake: deque[TableId] = deque()
        self._waking: asyncio.Task[None] | None = None
        engine.listeners.append(self._tables_changed)

    async def find(self, place: Place) -> SharedSession | None:
        """The loaded session of the channel's own table, if it has a table."""
        self._refuse_if_closing()
        session = self._channel_tables.get(place.channel_id)
        while not (session and await session.load()):
            table_id = await self._engine.read(lambda tx: displays.channel_table_at(tx.db, place))
            if not table_id:
                return None
            session = self._channel_tables[place.channel_id] = self._shared(table_id, place)
        return session

    async def at(self, place: Place, or_else: Enum) -> SharedSession:
        """The session of the channel's table. Refuses with `or_else` if there is no table."""
        if not (session := await self.find(place)):
            raise Refusal(or_else)
        return session

    async def open(self, place: Place, player: PlayerId) -> SharedSession:
        """The session of the channel's table, which is created if there is none yet."""
        while not (session := await self.find(place)):
            await self._engine.write(channels.create_for, place, player)
        return session

    async def find_solo(self, server_id: int, player: PlayerId) -> SoloSession | None:
        session = await self._find_owned(server_id, player, SERVER_POOL)
        return session if isinstance(session, SoloSession) else None

    async def qualifying(self, server_id: int, player: PlayerId, pool: PoolId) -> PrivateSession:
        """The session of the player's qualifying table. Refuses if the table is gone."""
        if not (session := await self._find_owned(server_id, player, pool)):
            raise Refusal(SessionWhy.QUALIFYING_TABLE_GONE)
        return session

    async def practice(self, server_id: int, player: PlayerId) -> PrivateSession:
        """The session of the player's practice table. Refuses if the table is gone."""
        if not (session := await self._find_owned(server_id, player, PRACTICE_POOL)):
            raise Refusal(SessionWhy.PRACTICE_TABLE_GONE)
        return session

    async def final(self, place: Place, pool: PoolId) -> SharedSession:
        """The session of the final that uses this pool. Refuses if the table is gone."""
        self._refuse_if_closing()
        table_id = await self._engine.read(
            lambda tx: tables.shown_for(tx.db, place.server_id, pool)
        )
        if not (table_id and await (session := self._shared(table_id, place)).load()):
            raise Refusal(Why.TOURNAMENT_OVER)
        return session

    async def solo_of(self, server_id: int, player: PlayerId) -> SoloSession:
        """The session of the player's solo table. Refuses if the table is gone.

        This is for the table's own buttons. They outlast an erasure, and must not undo it by
        creating a new table.
        """
        if not (session := await self.find_solo(server_id, player)):
            raise Refusal(SessionWhy.SOLO_TABLE_GONE)
        return session

    async def open_solo(self, place: Place, player: PlayerId) -> SoloSession:
        """The session of the player's solo table, which is created if there is none yet."""
        while not (session := await self.find_solo(place.server_id, player)):
            await self._engine.write(solo.create_for, place, player)
        return session

    async def tapped(self, reply: TableReply, player: PlayerId) -> Session:
        """The session of the table whose button was tapped."""
        if reply.at_own_table:
            return await self.own(reply, player)
        place, pool = reply.place, reply.pool
        return await (self.open(place, player) if pool == SERVER_POOL else self.final(place, pool))

    async def own(self, reply: TableReply, player: PlayerId) -> PrivateSession:
        """The session of the player's solo, practice or qualifying table, which was tapped."""
        if reply.pool == SERVER_POOL:
            return await self.solo_of(reply.place.server_id, player)
        if reply.pool == PRACTICE_POOL:
            return await self.practice(reply.place.server_id, player)
        return await self.qualifying(reply.place.server_id, player, reply.pool)

    async def asked_about(self, reply: TableReply) -> SharedSession:
        """The session of the public table that the tapped private message is about."""
        if reply.pool == SERVER_POOL:
            return await self.at(reply.place, or_else=Why.NO_HAND)
        return await self.final(reply.place, reply.pool)

    async def playing(self, reply: TableReply, player: PlayerId) -> Session:
        """The session of the table that a move is meant for.

        A typed move goes to the player's unfinished hand: one at the channel's table comes first,
        then a solo hand, and then a practice hand. If their hand at the channel's table has just
        ended, the move may have been meant for that hand. So unless they have seen the other hand
        since, it is shown to them, and the move is refused this once.
        """
        if reply.clicked_message is not None:
            return await self.tapped(reply, player)
        if contested := await self._engine.read(seats.typed_move_table, reply.place, player):
            if contested.owner:
                return await self.qualifying(contested.server_id, player, contested.table.pool)
            return await self.final(reply.place, contested.table.pool)
        shared = await self.find(reply.place)
        if shared and _has_a_move_to_make(shared, player):
            return shared
        for pool in (SERVER_POOL, PRACTICE_POOL):
            own = await self._find_owned(reply.place.server_id, player, pool)
            if own and _has_a_move_to_make(own, player):
                if shared and shared.hand_just_ended(player, after=own.shown_at):
                    with own:
                        await own.show(reply)
                    raise Refusal(SessionWhy.SHARED_HAND_OVER)
                return own
        return await self.at(reply.place, or_else=Why.NO_HAND)

    def note_private_message(self, place: Place, player: PlayerId) -> None:
        """Note that a private reply now lies under the channel's table, for this player."""
        if session := self._channel_tables.get(place.channel_id):
            session.covered_for(player)

    def describe(self, place: Place) -> str:
        """Describe the place for the log, with its table and round if it has a session."""
        session = self._channel_tables.get(place.channel_id)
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

    def _shared(self, table_id: TableId, place: Place) -> SharedSession:
        self._refuse_if_closing()
        if not isinstance(session := self.active.get(table_id), SharedSession):
            where, channel = LogContext(table_id, place), self._channel_at(place)
            session = SharedSession(where, self._engine, channel, self._retire)
            self.active[table_id] = session
        return session

    async def _find_owned(
        self, server_id: int, owner: PlayerId, pool: PoolId
    ) -> PrivateSession | None:
        self._refuse_if_closing()
        key = (server_id, owner, pool)
        session = self._owned.get(key)
        while not (session and await session.load()):
            if not (table_id := await self._engine.read(lambda tx: tables.owned_by(tx.db, *key))):
                return None
            session = self._owned[key] = self._private(table_id, *key)
        return session

    def _private(
        self, table_id: TableId, server_id: int, owner: PlayerId, pool: PoolId
    ) -> PrivateSession:
        self._refuse_if_closing()
        if not isinstance(session := self.active.get(table_id), PrivateSession):
            nowhere = Place(server_id, 0)
            where, channel = LogContext(table_id, nowhere), self._channel_at(nowhere)
            engine, retire = self._engine, self._retire
            if pool == SERVER_POOL:
                session = SoloSession(where, owner, engine, channel, retire, self._public_tables)
            else:
                session = PrivateSession(where, owner, pool, engine, channel, retire)
            self.active[table_id] = session
        return session

    def _retire(self, session: Session) -> None:
        table_id, place = session.where.table_id, session.where.place
        _remove(self.active, table_id, session)
        if isinstance(session, PrivateSession):
            _remove(self._owned, (place.server_id, session.owner, session.pool), session)
        else:
            _remove(self._channel_tables, place.channel_id, session)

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
        """Wake the queued tables, pausing between batches of public ones, which are redrawn."""
        drawn = 0
        while self._to_wake:
            drawn += await self._wake(self._to_wake.popleft())
            if drawn == WAKE_BATCH:
                drawn = 0
                await asyncio.sleep(WAKE_PAUSE_SECONDS)
        self._waking = None

    async def _wake(self, table_id: TableId) -> bool:
        """Wake a table, and return whether it counts towards the next pause.

        It counts if it is being drawn, or could not be looked up.
        """
        try:
            place, label = await self._engine.read(
                lambda tx: (displays.place_of(tx.db, table_id), tables.label(tx.db, table_id))
            )
        except sqlite3.Error:
            log.exception("table=%d: could not be looked up; trying again", table_id)
            self._to_wake.append(table_id)
            return True
        if place:
            self._shared(table_id, place).wake()
        elif label and label.owner:
            self._private(table_id, label.server_id, label.owner, label.pool).wake()
        return bool(place)


def _has_a_move_to_make(session: Session, player: PlayerId) -> bool:
    """Whether the table is waiting for the player's move, or will be when their turn comes."""
    return bool(session.view and player in session.view.still_playing())


def _remove(index: dict[Any, Any], key: object, session: Session) -> None:
    if index.get(key) is session:
        del index[key]
