"""What happens as a shared table's clocks run down."""

from collections.abc import Awaitable, Callable

from bot.game.table.commands import Close, Command
from bot.game.table.parts import Clock
from bot.session.clocks import Clocks
from bot.session.ports import Channel, Trouble
from bot.session.shared.messages import Messages
from bot.session.shared.painter import Painter
from bot.session.shared.pings import Pings
from bot.session.tasks import Tasks
from bot.session.timekeeper import Timekeeper

_REFUSALS = (Trouble.REFUSED, Trouble.ARCHIVED)


class SharedTimekeeper(Timekeeper):
    """A timekeeper that also pings slow players, and checks that they can see the table."""

    def __init__(
        self,
        clocks: Clocks,
        channel: Channel,
        tasks: Tasks,
        submit: Callable[[Command], Awaitable[object]],
        painter: Painter,
        messages: Messages,
        pings: Pings,
    ) -> None:
        super().__init__(clocks, channel, tasks, submit)
        self._painter = painter
        self._messages = messages
        self._pings = pings

    def nearly_half_time(self, clock: Clock) -> None:
        if clock.deciding:
            self._check_it_is_there()
            self._ask_if_buried()

    def half_time(self, clock: Clock, deadline: float) -> None:
        """Ping players who keep others waiting, or who may have lost sight of the table."""
        if not (view := self._painter.view) or self._is_cut_off():
            return
        if players := view.holding_up(clock) or (clock.deciding if self._messages.buried else ()):
            self._tasks.start(self._pings.hurry(clock, players, deadline))

    def nearly_time_up(self, clock: Clock) -> None:
        if clock.deciding:
            self._check_it_is_there()
        if not (view := self._painter.view):
            return
        will_deal = clock == view.window and any(player.bet for player in view.players)
        may_start_a_turn = view.live and len(view.live.people) > 1
        if will_deal or may_start_a_turn:
            self._ask_if_buried()

    def time_up(self, clock: Clock, running_since: float) -> None:
        if not self._is_cut_off() and (self._channel.heard_since() or 0) > running_since:
            self._clocks.reset(clock.since)
            self._painter.repaint()
        else:
            super().time_up(clock, running_since)

    def _check_it_is_there(self) -> None:
        # Without the message intent, only an edit tells that the table was deleted. It also tells
        # of a lost network, which the gateway takes a minute to notice.
        if not self._painter.trouble:
            self._painter.repaint()

    def _ask_if_buried(self) -> None:
        """Ask Discord whether the chat has buried the table, as no tap has come to say so."""
        if not (self._messages.buried or self._painter.trouble or self._is_cut_off()):
            self._tasks.start(self._messages.ask_for_latest())

    def _is_cut_off(self) -> bool:
        failing = self._painter.trouble is Trouble.PASSING or self._painter.late
        return failing or super()._is_cut_off()

    def _command_for(self, clock: Clock) -> Command:
        view, is_refused = self._painter.view, self._painter.trouble in _REFUSALS
        if view and view.final and is_refused:  # Timeouts must not decide the prizes.
            return Close(at_once=True)
        return super()._command_for(clock)

    async def _time_out(self, clock: Clock) -> bool:
        if timed_out := await super()._time_out(clock):
            self._painter.paint()
        return timed_out
