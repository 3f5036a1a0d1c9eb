"""Pings the players whom a table waits for. An edit notifies nobody, so each is a new message."""

import logging
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.game.chips import PlayerId
from bot.game.table.parts import Clock
from bot.game.table.view import TableView
from bot.session.ports import Channel, Undelivered
from bot.session.shared.messages import Messages
from bot.session.tasks import LogContext

log = logging.getLogger(__name__)


class _Reason(NamedTuple):
    """Why a ping was posted. The ping is deleted once this no longer holds."""

    clock: int | None  # The clock's `since`, or None if the players were called to their seats.
    players: tuple[PlayerId, ...]

    def holds(self, view: TableView) -> bool:
        if self.clock is None:
            return any(person.id in self.players for person in view.called())
        return any(clock.since == self.clock for clock in view.clocks)


class Pings:
    """Posts a table's pings, and deletes each when it is no longer needed."""

    def __init__(self, where: LogContext, channel: Channel, messages: Messages) -> None:
        self._where = where
        self._channel = channel
        self._messages = messages
        self._posted: dict[int, _Reason] = {}

    def follow(self) -> None:
        """Remove each ping whose players are no longer being waited for."""
        if view := self._where.view:
            self._remove(lambda reason: not reason.holds(view))
        self._messages.sweep()

    async def hurry(self, clock: Clock, players: tuple[PlayerId, ...], deadline: float) -> None:
        """Ping players whose time is running out, in place of any earlier ping for that clock."""
        self._remove(lambda reason: reason.clock == clock.since)  # The clock was restarted.
        request = self._channel.hurry(players, deadline, self._messages.link)
        message_id = await self._post(request, _Reason(clock.since, players))
        if clock.deciding:
            self._messages.turn_ping = message_id

    async def call(self, players: tuple[PlayerId, ...]) -> None:
        """Ping players whose seats are ready."""
        if view := self._where.view:
            request = self._channel.call(view, players, self._messages.link)
            await self._post(request, _Reason(None, players))

    async def _post(self, request: Awaitable[int], reason: _Reason) -> int | None:
        try:
            message_id = await request
        except Undelivered as error:
            log.info("%s: could not ping: %s", self._where, error)
            return None
        self._posted[message_id] = reason
        self._messages.keep(message_id)
        self.follow()
        return message_id

    def _remove(self, outdated: Callable[[_Reason], bool]) -> None:
        for message_id in [each for each, reason in self._posted.items() if outdated(reason)]:
            del self._posted[message_id]
            self._messages.discard(message_id)
