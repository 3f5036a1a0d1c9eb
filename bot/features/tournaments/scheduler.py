"""Keeps each open tournament's time, and its message up to date. It holds no state that matters."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.engine import upkeep
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.features.tournaments import course, standings, store
from bot.features.tournaments.events import StartMoved, TournamentChanged
from bot.features.tournaments.standings import Overview
from bot.features.tournaments.store import Tournament
from bot.game.chips import PlayerId
from bot.game.tournament import Stage, TournamentId, TournamentState
from bot.session.ports import Link, Trouble, Undelivered, time_of
from bot.session.posts import bring_up_to_date
from bot.store.displays import Place

# After a crash, players also get back the time since the last tick.
TICK_SECONDS, LONGEST_WAIT_SECONDS = 15, 3600
PAINT_SECONDS = 5  # Between two edits of one message.
# Discord allows few edits to a message that is over an hour old, and does not say how few.
OLD_CARD_SECONDS, OLD_CARD_PAINT_SECONDS = 3600, 60
OUTAGE_TICK_SECONDS = 5
PINGS_A_MESSAGE, MOST_PINGS = 70, 350
SETTLE_SECONDS = 8


class TournamentChannel(Protocol):
    """What the scheduler needs of a tournament's channel."""

    def heard_since(self) -> float | None:
        """The loop time since which taps here have reached the bot, or None if they cannot."""

    async def post_tournament(self, overview: Overview) -> int: ...

    async def edit_tournament(self, message_id: int, overview: Overview) -> None: ...

    async def start_tournament(self, entrants: tuple[PlayerId, ...], card: Link | None) -> int:
        """Tell the channel that qualifying has started, and ping any `entrants`."""


class TournamentScheduler:
    """Starts and ends each tournament's qualifying on time, and keeps its message up to date."""

    def __init__(self, engine: Engine, channel_at: Callable[[Place], TournamentChannel]) -> None:
        self._engine, self._channel_at = engine, channel_at
        self._scheduler = engine.scheduler
        self._counted_to: dict[TournamentId, float] = {}  # The loop's time of each last tick.
        self._first_paints: dict[TournamentId, asyncio.Future[bool]] = {}
        # For each old card, the state that it shows and the loop's time of its next edit.
        self._old_cards: dict[TournamentId, tuple[TournamentState, float]] = {}
        self._refused: dict[TournamentId, int] = {}  # The server of each card that was refused.
        engine.listeners.append(self._committed)

    async def resume(self) -> None:
        """Wake each tournament that is open, or whose card is out of date, after a restart."""
        for tournament_id in await self._engine.database.read(store.needing_attention):
            self.wake(tournament_id)

    def wake(self, tournament_id: TournamentId) -> None:
        """Bring a tournament's card up to date, and make sure that its clock is running."""
        if not self._scheduler.is_scheduled(_clock_job(tournament_id)):
            self._tick_now(tournament_id)
        # Many refused requests get a bot's address banned, so a change does not speed up a retry.
        if not self._scheduler.is_backing_off(_card_job(tournament_id)):
            self._paint_soon(tournament_id)

    def access_changed(self, server_id: int) -> None:
        """Try the server's refused cards again, because the bot's permissions may be back."""
        for tournament_id, refused_in in self._refused.items():
            if refused_in == server_id:
                self._paint_soon(tournament_id)

    async def is_refused(self, tournament_id: TournamentId) -> bool:
        """Whether Discord turns down a new tournament's message. It waits a little to find out."""
        refused = self._first_paints[tournament_id] = asyncio.Future()
        await asyncio.wait([refused], timeout=SETTLE_SECONDS)
        del self._first_paints[tournament_id]
        return refused.done() and refused.result()

    def _committed(self, effects: Effects) -> None:
        for event in effects.events:
            if isinstance(event, StartMoved):
                self._tick_now(event.id)
            elif isinstance(event, TournamentChanged):
                self.wake(event.id)

    def _tick_now(self, tournament_id: TournamentId) -> None:
        self._scheduler.schedule(_clock_job(tournament_id), partial(self._tick, tournament_id))

    def _paint_soon(self, tournament_id: TournamentId) -> None:
        self._scheduler.schedule(_card_job(tournament_id), partial(self._repaint, tournament_id))

    async def _tick(self, tournament_id: TournamentId) -> float | None:
        """Advance a tournament's clock, and return the seconds until the next tick, if any.

        No time passes, and nothing starts, while taps cannot arrive.
        """
        now = asyncio.get_running_loop().time()
        since = self._counted_to.pop(tournament_id, now)
        tournament = await self._engine.database.read(lambda db: store.load(db, tournament_id))
        if not (tournament and tournament.state.stage.takes_entries):
            return None
        if (heard_since := self._channel_at(tournament.place).heard_since()) is None:
            return OUTAGE_TICK_SECONDS
        # A gap much longer than a tick means that the process was frozen, so the gap is capped.
        up = min(max(now - max(since, heard_since), 0), 2 * TICK_SECONDS)
        if not (due := await self._engine.write(course.tick, tournament_id, up)):
            return None
        self._counted_to[tournament_id] = now
        return min(due.seconds, TICK_SECONDS if due.is_counting else LONGEST_WAIT_SECONDS)

    async def _repaint(self, tournament_id: TournamentId) -> float | None:
        """Paint the card once, and pause so that the next paint does not come too soon."""
        self._refused.pop(tournament_id, None)
        overview = await self._engine.read(standings.overview, tournament_id)
        wait = self._wait_to_paint(overview.tournament) if overview else 0
        try:
            if overview and wait <= 0:
                await self._paint_unless_channel_gone(overview)
        finally:
            if (refused := self._first_paints.get(tournament_id)) and not refused.done():
                refused.set_result(tournament_id in self._refused)
        await asyncio.sleep(PAINT_SECONDS)
        return wait - PAINT_SECONDS if wait > 0 else None

    async def _paint_unless_channel_gone(self, overview: Overview) -> None:
        tournament = overview.tournament
        server_id, channel_id, _ = tournament.place
        try:
            await self._paint(overview)
            self._note_painted(tournament)
        except Undelivered as error:
            if error.trouble is not Trouble.CHANNEL_GONE:
                if not error.is_passing:
                    self._refused[tournament.id] = server_id
                raise
            await self._engine.write(upkeep.channel_deleted, server_id, channel_id)
            await self._engine.write(lambda tx: store.note_posted(tx.db, tournament, None))

    def _wait_to_paint(self, tournament: Tournament) -> float:
        """The seconds until the card may be edited. A new stage or deadline is shown at once."""
        now = tournament.state
        shown, next_edit = self._old_cards.get(tournament.id, (None, 0))
        if shown and _timetable(shown) == _timetable(now):
            return next_edit - asyncio.get_running_loop().time()
        return 0

    def _note_painted(self, tournament: Tournament) -> None:
        self._old_cards.pop(tournament.id, None)
        if tournament.message_id and not tournament.state.outcome:
            age = self._engine.now() - time_of(tournament.message_id)
            if age > OLD_CARD_SECONDS:
                next_edit = asyncio.get_running_loop().time() + OLD_CARD_PAINT_SECONDS
                self._old_cards[tournament.id] = tournament.state, next_edit

    async def _paint(self, overview: Overview) -> None:
        tournament = overview.tournament
        channel = self._channel_at(tournament.place)
        message_id = await bring_up_to_date(
            tournament.message_id,
            lambda message_id: channel.edit_tournament(message_id, overview),
            None if tournament.state.outcome else lambda: channel.post_tournament(overview),
        )
        if tournament.unposted or message_id != tournament.message_id:
            await self._engine.write(lambda tx: store.note_posted(tx.db, tournament, message_id))
        if tournament.state.start_is_news and message_id:
            server_id, channel_id, _ = tournament.place
            await self._call_entrants(
                channel, tournament.id, Link(server_id, channel_id, message_id)
            )

    async def _call_entrants(
        self, channel: TournamentChannel, tournament_id: TournamentId, card: Link
    ) -> None:
        entrants = await self._engine.write(course.claim_start_news, tournament_id, MOST_PINGS)
        if entrants is not None:
            for start in range(0, len(entrants) or 1, PINGS_A_MESSAGE):
                with suppress(Undelivered):
                    await channel.start_tournament(entrants[start : start + PINGS_A_MESSAGE], card)


def _clock_job(tournament_id: TournamentId) -> str:
    return f"tournament={tournament_id}: keeping its time"


def _card_job(tournament_id: TournamentId) -> str:
    return f"tournament={tournament_id}: painting its card"


def _timetable(state: TournamentState) -> tuple[Stage, float, float]:
    return state.stage, state.starts_at, state.ends_at
