"""Keeps each open tournament's time, and its message up to date. It holds no state that matters."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.engine import standings, upkeep
from bot.engine.core import Engine
from bot.engine.standings import Overview
from bot.engine.tournaments import course
from bot.engine.transaction import Effects
from bot.game.chips import TournamentId
from bot.game.tournament import Stage
from bot.session.ports import Channel, Link, Trouble, Undelivered, time_of
from bot.store import tournaments
from bot.store.displays import Place
from bot.store.tournaments import Tournament, TournamentState

log = logging.getLogger(__name__)

# A crash gives back the time since the last tick too.
TICK_SECONDS, LONGEST_WAIT_SECONDS = 15, 3600
PAINT_SECONDS = 5  # Between two edits of one message.
# Discord allows few edits to a message that is over an hour old, and does not say how few.
OLD_CARD_SECONDS, OLD_CARD_PAINT_SECONDS = 3600, 60
RETRY_SECONDS = 15
# After Discord refuses a card, in case no event says that access has returned. A finished card may
# be refused for ever, so it is tried seldom.
REFUSED_SECONDS, FINISHED_REFUSED_SECONDS = 600, 6 * 3600
PINGS_A_MESSAGE, MOST_PINGS = 70, 350
SETTLE_SECONDS = 8


class Director:
    def __init__(self, engine: Engine, channel_at: Callable[[Place], Channel]) -> None:
        self._engine, self._channel_at = engine, channel_at
        self.clocks: dict[TournamentId, asyncio.Task[None]] = {}
        self._painters: dict[TournamentId, asyncio.Task[None]] = {}
        self._behind: set[TournamentId] = set()
        self._first_paints: dict[TournamentId, asyncio.Future[bool]] = {}
        # For each old card, the state that it shows and the loop's time of its next edit.
        self._old_cards: dict[TournamentId, tuple[TournamentState, float]] = {}
        # For each card that Discord refused, its server and the timer for the next try.
        self._refused: dict[TournamentId, tuple[int, asyncio.TimerHandle]] = {}
        self._stopped = False
        engine.listeners.append(self._committed)

    async def resume(self) -> None:
        for tournament_id in await self._engine.database.read(tournaments.needing_attention):
            self.wake(tournament_id)

    def stop(self) -> None:
        self._stopped = True
        for task in (*self.clocks.values(), *self._painters.values()):
            task.cancel()
        for _, timer in self._refused.values():
            timer.cancel()

    def wake(self, tournament_id: TournamentId) -> None:
        """Bring its message up to date, and see that its clock is running."""
        self._behind.add(tournament_id)
        self._start(self.clocks, tournament_id, self._keep_time)
        self._start(self._painters, tournament_id, self._keep_painted)

    def access_changed(self, server_id: int) -> None:
        """Try the server's refused cards again, because the bot's permissions may be back."""
        for tournament_id, (refused_in, _) in list(self._refused.items()):
            if refused_in == server_id:
                self._try_again(tournament_id)

    async def is_refused(self, tournament_id: TournamentId) -> bool:
        """Whether Discord turns down a new tournament's message. It waits a little to find out."""
        refused = self._first_paints[tournament_id] = asyncio.Future()
        await asyncio.wait([refused], timeout=SETTLE_SECONDS)
        del self._first_paints[tournament_id]
        return refused.done() and refused.result()

    def _committed(self, effects: Effects) -> None:
        for tournament_id in effects.moved_starts:
            if clock := self.clocks.pop(tournament_id, None):  # It is asleep until the old start.
                clock.cancel()
        for tournament_id in effects.tournaments:
            self.wake(tournament_id)

    def _try_again(self, tournament_id: TournamentId) -> None:
        _, timer = self._refused.pop(tournament_id)
        timer.cancel()
        self.wake(tournament_id)

    def _start(
        self,
        tasks: dict[TournamentId, asyncio.Task[None]],
        tournament_id: TournamentId,
        work: Callable[[TournamentId], Coroutine[Any, Any, bool]],
    ) -> None:
        async def until_done() -> None:
            while True:
                try:
                    if not await work(tournament_id):
                        break
                except Exception:
                    log.exception("tournament=%d: failed; trying again", tournament_id)
                    self._behind.add(tournament_id)
                    await asyncio.sleep(RETRY_SECONDS)
            del tasks[tournament_id]

        if not (self._stopped or tournament_id in tasks):
            tasks[tournament_id] = asyncio.create_task(until_done())

    async def _keep_time(self, tournament_id: TournamentId) -> bool:
        """Until qualifying ends. No time passes, and nothing starts, while taps cannot arrive."""
        tournament = await self._engine.database.read(
            lambda db: tournaments.load(db, tournament_id)
        )
        if not (tournament and tournament.state.stage.takes_entries):
            return False
        loop, channel = asyncio.get_running_loop(), self._channel_at(tournament.place)
        counted_to = loop.time()
        while True:
            since, counted_to, wait = counted_to, loop.time(), RETRY_SECONDS / 3
            if (heard_since := channel.heard_since()) is not None:
                # Much more than a tick, and the process was frozen.
                up = min(counted_to - max(since, heard_since), 2 * TICK_SECONDS)
                if not (due := await self._engine.write(course.tick, tournament_id, up)):
                    return False
                wait = min(due.seconds, TICK_SECONDS if due.is_counting else LONGEST_WAIT_SECONDS)
            await asyncio.sleep(wait)

    async def _keep_painted(self, tournament_id: TournamentId) -> bool:
        """One paint, and the pause after it. Returns whether another is due."""
        self._behind.discard(tournament_id)
        if tournament_id in self._refused:  # Many refused requests get a bot's address banned.
            return False
        pause, is_refused = PAINT_SECONDS, False
        overview = await self._engine.read(standings.overview, tournament_id)
        if overview and (wait := self._wait_to_paint(overview.tournament)) > 0:
            asyncio.get_running_loop().call_later(wait, self.wake, tournament_id)
        elif overview:
            try:
                await self._paint(overview)
                self._note_painted(overview.tournament)
            except Undelivered as error:
                pause = await self._after_trouble(overview, error)
                is_refused = error.trouble not in (Trouble.PASSING, Trouble.CHANNEL_GONE)
        if (refused := self._first_paints.get(tournament_id)) and not refused.done():
            refused.set_result(is_refused)
        await asyncio.sleep(pause)
        return tournament_id in self._behind

    def _wait_to_paint(self, tournament: Tournament) -> float:
        """Seconds until its card may be edited. A new stage or deadline is shown at once."""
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
        channel, message_id = self._channel_at(tournament.place), tournament.message_id
        try:
            if message_id:
                await channel.edit_tournament(message_id, overview)
        except Undelivered as error:
            if error.trouble not in (Trouble.MESSAGE_GONE, Trouble.ARCHIVED):
                raise
            message_id = None
        if not (message_id or tournament.state.outcome):
            message_id = await channel.post_tournament(overview)
        if tournament.unposted or message_id != tournament.message_id:
            await self._engine.write(
                lambda tx: tournaments.note_posted(tx.db, tournament, message_id)
            )
        if tournament.state.start_is_news and message_id:
            server_id, channel_id, _ = tournament.place
            await self._call_entrants(
                channel, tournament.id, Link(server_id, channel_id, message_id)
            )

    async def _call_entrants(
        self, channel: Channel, tournament_id: TournamentId, card: Link
    ) -> None:
        entrants = await self._engine.write(course.claim_start_news, tournament_id, MOST_PINGS)
        if entrants is not None:
            for start in range(0, len(entrants) or 1, PINGS_A_MESSAGE):
                with suppress(Undelivered):
                    await channel.start_tournament(entrants[start : start + PINGS_A_MESSAGE], card)

    async def _after_trouble(self, overview: Overview, error: Undelivered) -> int:
        """Returns how long to pause."""
        tournament = overview.tournament
        log.warning("%s tournament=%d: could not paint: %s", tournament.place, tournament.id, error)
        if error.trouble is Trouble.CHANNEL_GONE:
            server_id, channel_id, _ = tournament.place
            await self._engine.write(upkeep.channel_deleted, server_id, channel_id)
            await self._engine.write(lambda tx: tournaments.note_posted(tx.db, tournament, None))
            return PAINT_SECONDS
        if error.trouble is Trouble.PASSING:
            self._behind.add(tournament.id)
            return RETRY_SECONDS
        wait = FINISHED_REFUSED_SECONDS if tournament.state.outcome else REFUSED_SECONDS
        timer = asyncio.get_running_loop().call_later(wait, self._try_again, tournament.id)
        self._refused[tournament.id] = tournament.place.server_id, timer
        return PAINT_SECONDS


def _timetable(state: TournamentState) -> tuple[Stage, float, float]:
    return state.stage, state.starts_at, state.ends_at
