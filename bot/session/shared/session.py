"""The session of a channel's table.

If the chat has buried the table, it moves to the bottom when it is dealt and when a turn starts,
because the last question has just ended. At other times it moves only for the players at it, or
when it is not in use.
"""

import asyncio
import math
from collections.abc import Callable

from bot.engine import play, tables, upkeep
from bot.engine.core import Engine
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal, Why
from bot.game.table.commands import PlayerCommand, ReturnBets
from bot.game.table.view import TableView
from bot.session.ports import Channel, Link, TableReply, Trouble
from bot.session.refusals import MovedRecently, OldCopy, SessionWhy, TableInUse
from bot.session.session import Session
from bot.session.shared.messages import Messages
from bot.session.shared.painter import Painter
from bot.session.shared.pings import Pings
from bot.session.shared.sender import MessageSender
from bot.session.shared.timekeeper import SharedTimekeeper
from bot.session.tasks import LogContext

ASKED_MOVE_SECONDS = 30
CHECK_SECONDS = 5
LATE_MOVE_SECONDS = 60  # For this long after a hand ends, a typed move may still be meant for it.


class SharedSession(Session):
    """The session of a public table, which keeps one message in its channel up to date."""

    def __init__(
        self,
        where: LogContext,
        engine: Engine,
        channel: Channel,
        on_retired: Callable[[Session], None],
    ) -> None:
        super().__init__(where, engine, play.submit, on_retired)
        clocks, tasks = self._clocks, self.tasks
        self._messages = messages = Messages(where, engine, channel, tasks)
        self._pings = pings = Pings(where, channel, messages)
        self._sender = sender = MessageSender(engine.now, channel, messages, tasks)
        self._painter = painter = Painter(where, sender, clocks, self._reveal, tasks, self._refused)
        clocks.alarms = SharedTimekeeper(
            clocks, channel, tasks, self._submit, painter, messages, pings
        )
        self._asked_to_move_at = self._checked_at = 0.0
        self._hands_ended_at: dict[PlayerId, float] = {}  # By the event loop's clock.

    def hand_just_ended(self, player: PlayerId, *, after: float) -> bool:
        """Whether the player's hand ended a moment ago, and later than the loop time `after`."""
        a_moment_ago = asyncio.get_running_loop().time() - LATE_MOVE_SECONDS
        return self._hands_ended_at.get(player, -math.inf) > max(after, a_moment_ago)

    async def click(self, command: PlayerCommand, reply: TableReply) -> TableView:
        try:
            view = await self._submit_for_player(command, reply)
        except Refusal as refusal:
            if refusal.why is Why.STALE and self._messages.is_moved_notice(reply.clicked_message):
                raise Refusal(OldCopy(self._messages.link)) from None
            if refusal.why in (Why.STALE, Why.TERMS_CHANGED):
                await self.redraw(reply)
            else:
                self._painter.paint()
            raise
        await self._painter.paint_for_click(reply)
        return view

    async def redraw(self, reply: TableReply) -> bool:
        """Bring the clicked message up to date. Returns False if it is not the table."""
        if not self.view or reply.clicked_message != self._messages.message_id:
            return False
        self._painter.shown_version = None
        await self._painter.paint_for_click(reply)
        return True

    async def redraw_balances(self, reply: TableReply) -> None:
        """Redraw the clicked table, after a balance that it shows has changed elsewhere."""
        self._refresh(await self._engine.read(tables.look, self.where.table_id))
        await self.redraw(reply)

    async def is_behind(self) -> bool:
        return await self._painter.is_behind()

    def is_on_table(self, reply: TableReply) -> bool:
        return self._sender.is_on_table(reply)

    async def link(self) -> Link | None:
        await self._painter.settle()
        return self._messages.link

    def covered_for(self, player: PlayerId) -> None:
        """Note a private message under the table. It buries the table if its reader is seated."""
        if self.view and self.view.player(player):
            self._messages.bury()

    async def command(self, command: PlayerCommand, reply: TableReply) -> TableView:
        view = await self._submit_for_player(command, reply)
        self._painter.paint_after(reply)
        return view

    async def open(
        self, command: PlayerCommand, reply: TableReply, *, always_move: bool = False
    ) -> TableView:
        """Run a command that starts play, and so brings an idle table to the bottom."""
        self._messages.bury()  # Whoever types may not have the table in sight.
        idle = self.view is not None and self.view.is_idle(self._engine.now())
        view = await self._submit_for_player(command, reply)
        await self._painter.paint_for_command(reply, move=always_move or idle)
        return view

    async def bring_down(self, player: PlayerId, reply: TableReply) -> None:
        """Move the table to the bottom of the channel at a player's request, or refuse to."""
        view = await self._engine.write(
            play.open_table, self.where.table_id, self.where.place, player
        )
        self._refresh(view)
        if table := self._messages.link:
            self._check_may_move(view, player, table)
        self._asked_to_move_at = self._engine.now()
        await self._painter.paint_for_command(reply, move=True)

    def changed_from_outside(self, view: TableView | None) -> None:
        if view and self.view and _needs_to_be_seen(self.view, view):
            self._messages.bury()  # There was no tap to say whether the chat has moved on.
        super().changed_from_outside(view)

    def drop(self) -> None:
        self._painter.stop()
        super().drop()

    def _check_may_move(self, view: TableView, player: PlayerId, table: Link) -> None:
        if player in _deciding(view):
            return
        now = self._engine.now()
        wait = self._asked_to_move_at + ASKED_MOVE_SECONDS - now
        in_use = view.is_in_use(now)
        if in_use and not view.includes(player):
            why: TableInUse | MovedRecently = TableInUse(table)
        elif 0 < wait <= ASKED_MOVE_SECONDS:
            why = MovedRecently(math.ceil(wait), table)
        else:
            return
        self._messages.bury()
        self._check_it_is_there()
        raise Refusal(why)

    async def tap(self, command: PlayerCommand, reply: TableReply) -> TableView:
        clicked = reply.clicked_message
        if not (self._messages.is_moved_notice(clicked) or self._messages.recognise(clicked)):
            self._check_it_is_there()
            raise Refusal(OldCopy(self._messages.link))
        return await self.click(command, reply)

    def _check_it_is_there(self) -> None:
        """Repaint to find out whether the table's message still exists, as only an edit tells.

        Anyone can cause this check, so it is spaced out and cannot use up the table's edits.
        """
        if abs(self._engine.now() - self._checked_at) >= CHECK_SECONDS:
            self._checked_at = self._engine.now()
            self._painter.repaint()

    def _restore(self, resumed: play.Resumed) -> None:
        self._messages.restore(resumed.placement)

    def _changed(self, before: TableView | None, view: TableView) -> None:
        self._painter.view = view
        self._pings.follow()
        if before and (finished := before.still_playing() - view.still_playing()):
            self._note_hands_ended(finished)
        if before and self._messages.buried and _needs_to_be_seen(before, view):
            self._sender.move_wanted = True
        already = {person.id for person in before.called()} if before else set()
        if called := tuple(person.id for person in view.called() if person.id not in already):
            self.tasks.start(self._call(called))

    def _note_hands_ended(self, players: set[PlayerId]) -> None:
        now, ended = asyncio.get_running_loop().time(), self._hands_ended_at.items()
        recent = {player: at for player, at in ended if now - at < LATE_MOVE_SECONDS}
        self._hands_ended_at = recent | dict.fromkeys(players, now)

    async def _call(self, players: tuple[PlayerId, ...]) -> None:
        await asyncio.sleep(0)  # Let the paint that follows the change start first.
        await self._painter.settle()
        await self._pings.call(players)

    def _paint(self) -> None:
        self._painter.paint()

    def _tidy_up(self) -> bool:
        self._messages.sweep()
        return self._painter.resting and self._messages.resting

    def _is_up_to_date(self) -> bool:
        view = self.view
        return bool(view and view.version == self._painter.shown_version and self._messages.tidy)

    async def _submit_for_player(self, command: PlayerCommand, reply: TableReply) -> TableView:
        """Submit a player's command, but refuse a bet if the table cannot be shown.

        A hand can always be finished.
        """
        self._messages.note_latest(reply.latest_message)
        if command.stakes_chips:
            reply.require_permissions()
            if not await self._painter.can_show(reply):
                raise Refusal(SessionWhy.CANNOT_SHOW)
        return await self._submit(command, reply)

    def _refused(self, trouble: Trouble) -> None:
        """Clear up after Discord refuses to show the table, so that no bet is dealt unseen."""
        if trouble is Trouble.CHANNEL_GONE:
            server_id, channel_id, _ = self.where.place
            self.tasks.start(self._engine.write(upkeep.channel_deleted, server_id, channel_id))
        elif self.view and any(player.bet for player in self.view.players):
            self.tasks.start(self._submit(ReturnBets(None)))


def _needs_to_be_seen(before: TableView, view: TableView) -> bool:
    """Whether a round has just been dealt, or someone's turn has just started."""
    return _round_of(view) > _round_of(before) or not _deciding(view) <= _deciding(before)


def _deciding(view: TableView) -> set[PlayerId]:
    return {player for clock in view.clocks for player in clock.deciding}


def _round_of(view: TableView) -> int:
    return view.dealt.number if view.dealt else 0
