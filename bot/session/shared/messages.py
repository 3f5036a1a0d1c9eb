"""Keeps track of a table's messages, and clears away pings and old copies."""

import logging
from collections.abc import Callable

from bot.engine import play
from bot.engine.core import Engine
from bot.game.chips import PlayerId
from bot.game.table.state import Clock
from bot.session.ports import Channel, Trouble, Undelivered
from bot.session.tasks import Tasks, Whereabouts
from bot.store.displays import Placement

log = logging.getLogger(__name__)

MOST_LITTER = 20
SWEEP_RETRY_SECONDS = 20
MOST_REFUSALS = 60  # About an hour of trying.


class Messages:
    def __init__(self, where: Whereabouts, engine: Engine, channel: Channel, tasks: Tasks) -> None:
        self._where = where
        self._engine = engine
        self._channel = channel
        self._tasks = tasks
        self.message_id: int | None = None
        self.posted_at = 0.0
        self._litter: list[int] = []
        self._pings: dict[int, Clock] = {}
        self._clocks: tuple[Clock, ...] = ()
        self._sweeping = False
        self._sweep_after = 0.0
        self._refusals = 0
        self._saved: Placement | None = Placement()

    @property
    def tidy(self) -> bool:
        return self._saved == self._placement() and not self._litter

    @property
    def resting(self) -> bool:
        """Whether there is nothing more worth trying until the next start."""
        return self._saved == self._placement() and (self.tidy or self._refusals >= MOST_REFUSALS)

    def restore(self, placement: Placement) -> None:
        self.message_id, self.posted_at = placement.message_id, placement.posted_at
        self._litter, self._saved = list(placement.litter), placement

    def table_is_now(self, message_id: int) -> None:
        """Take a message as the table, unless a later one already is."""
        if self.message_id is not None:
            self._litter.append(min(self.message_id, message_id))
        if self.message_id is None or message_id > self.message_id:
            self.message_id, self.posted_at = message_id, self._engine.now()
        self._sweep_after = self._refusals = 0
        self.sweep()

    def recognise(self, clicked: int | None) -> bool:
        """Whether it is the table. A later message was posted just before a crash: adopt it."""
        if clicked is not None and clicked != self.message_id:
            self.table_is_now(clicked)
        return clicked == self.message_id

    def table_was_deleted(self, message_id: int) -> None:
        if self.message_id == message_id:
            self.message_id = None

    def follow(self, clocks: tuple[Clock, ...]) -> None:
        """Remove each ping whose players are no longer being waited for."""
        self._clocks = clocks
        self._remove_pings(lambda pinged: all(clock.since != pinged.since for clock in clocks))
        self.sweep()

    async def ping(self, clock: Clock, players: tuple[PlayerId, ...], deadline: float) -> None:
        self._remove_pings(lambda pinged: pinged.since == clock.since)  # It was started again.
        try:
            self._pings[await self._channel.ping(players, deadline)] = clock
        except Undelivered as error:
            log.info("%s: could not ping: %s", self._where, error)
            return
        self.follow(self._clocks)

    def sweep(self) -> None:
        """Save and delete whatever is outstanding."""
        if (placement := self._placement()) != self._saved:
            self._saved = placement
            self._tasks.start(self._save(placement))
        due = self._engine.now() >= self._sweep_after and self._refusals < MOST_REFUSALS
        if self._litter and due and not self._sweeping:
            self._sweeping = True
            self._tasks.start(self._delete_litter())

    def _remove_pings(self, outdated: Callable[[Clock], bool]) -> None:
        for message_id, pinged in list(self._pings.items()):
            if outdated(pinged):
                del self._pings[message_id]
                self._litter.append(message_id)

    async def _delete_litter(self) -> None:
        try:
            while self._litter and await self._deleted(self._litter[0]):
                del self._litter[0]
        finally:
            self._sweeping = False
        del self._litter[:-MOST_LITTER]
        self.sweep()

    async def _deleted(self, message_id: int) -> bool:
        try:
            await self._channel.delete(message_id)
        except Undelivered as error:
            if error.trouble not in (Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE):
                self._sweep_after = self._engine.now() + SWEEP_RETRY_SECONDS
                self._refusals += error.trouble is not Trouble.PASSING
                return False
        return True

    def _placement(self) -> Placement:
        return Placement(self.message_id, self.posted_at, (*self._litter, *self._pings))

    async def _save(self, placement: Placement) -> None:
        try:
            await self._engine.write(play.save_placement, self._where.table_id, placement)
        except Exception:
            self._saved = None
            raise
