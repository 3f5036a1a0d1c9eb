"""Draws a table's latest state, one request at a time, by the cheapest route.

Edits sent side by side can land in any order and leave the table behind. A click's own
response and its token are outside Discord's global rate limit; the channel route is not.
"""

import logging
from collections.abc import Callable

from bot.game.table.view import TableView
from bot.session.clocks import Clocks
from bot.session.messages import Messages
from bot.session.ports import Answer, Channel, Picture, Trouble, Undelivered
from bot.session.retries import Retries
from bot.session.tasks import Tasks, Whereabouts

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord honours one for 15 minutes.
MESSAGE_SECONDS = 55 * 60  # Discord throttles edits to a message from its first hour on.


class Painter:
    def __init__(
        self,
        where: Whereabouts,
        now: Callable[[], float],
        channel: Channel,
        messages: Messages,
        clocks: Clocks,
        tasks: Tasks,
        on_channel_gone: Callable[[], None],
    ) -> None:
        self._where = where
        self._now = now
        self._channel = channel
        self._messages = messages
        self._clocks = clocks
        self._tasks = tasks
        self._on_channel_gone = on_channel_gone
        self.view: TableView | None = None
        self.shown_version: int | None = None
        self._busy = False
        self._again = False
        self._move_wanted = False
        self._token: tuple[Answer, int, float] | None = None  # With its message and its expiry.
        self._retries = Retries(self.paint)

    @property
    def resting(self) -> bool:
        return not (self._busy or self._retries.pending)

    def paint(self) -> None:
        """Bring the message up to date in the background."""
        if self.view and self._retries.holds_back(self.view.version):
            return
        self._again = True
        if not self._busy:
            self._busy = True
            self._tasks.start(self._attempt(None))

    async def paint_for_click(self, answer: Answer) -> None:
        clicked = answer.clicked_message
        if self._can_respond(answer) and clicked == self._messages.table_id and self._editable():
            self._busy = True
            await self._attempt(answer)
            return
        await answer.acknowledge()
        if clicked is not None and clicked == self._messages.table_id:
            self._keep_token(answer, clicked)
        self.paint()

    async def paint_for_command(self, answer: Answer, *, move: bool) -> None:
        """If the table needs a new message, make that the command's response when possible."""
        self._move_wanted |= move
        if self._can_respond(answer) and not self._editable():
            self._busy = True
            await self._attempt(answer)
        else:
            self.paint()

    def forget_what_is_shown(self) -> None:
        self.shown_version = None

    def stop(self) -> None:
        self.view = None
        self._retries.cancel()

    def _can_respond(self, answer: Answer) -> bool:
        return not (self._busy or answer.answered)

    def _editable(self) -> bool:
        young = self._now() - self._messages.posted_at < MESSAGE_SECONDS
        return self._messages.table_id is not None and young and not self._move_wanted

    async def _attempt(self, answer: Answer | None) -> None:
        """One paint by whoever set `_busy`. Anything asked for meanwhile follows it."""
        self._again = False
        try:
            view = self.view
            if view and (answer or self._move_wanted or view.version != self.shown_version):
                await self._draw(Picture(view, self._clocks.deadlines(view.clocks)), answer)
        finally:
            self._busy = False
        if self._again:
            self.paint()

    async def _draw(self, picture: Picture, answer: Answer | None) -> None:
        self._retries.cancel()
        self.shown_version = picture.view.version
        try:
            await (self._respond(picture, answer) if answer else self._send(picture))
        except Undelivered as error:
            self.shown_version = None
            if answer:
                self._again = True
            else:
                self._retry_later(picture, error)
            return
        except BaseException:
            self.shown_version = None
            raise
        self._retries.succeeded()
        self._clocks.start(picture.deadlines.items())

    async def _respond(self, picture: Picture, answer: Answer) -> None:
        if (message_id := answer.clicked_message) is not None:
            await answer.update_table(picture)
        else:
            message_id = await answer.post_table(picture)
            self._moved_to(message_id)
        self._keep_token(answer, message_id)

    async def _send(self, picture: Picture) -> None:
        message_id = self._messages.table_id
        # Nobody is at an idle table, so a touch-up is not worth a new message in the channel.
        touch_up = picture.view.is_idle(self._now()) and not self._move_wanted
        if message_id is not None and (touch_up or self._editable()):
            try:
                await self._edit(message_id, picture)
                return
            except Undelivered as error:
                if error.trouble is Trouble.MESSAGE_GONE:
                    self._messages.table_was_deleted(message_id)
                elif error.trouble is not Trouble.ARCHIVED:
                    raise
        if not touch_up:
            self._moved_to(await self._channel.post_table(picture))

    async def _edit(self, message_id: int, picture: Picture) -> None:
        if token := self._token:
            answer, its_message, expiry = token
            if its_message == message_id and self._now() < expiry:
                try:
                    await answer.edit_table(picture)
                    return
                except Undelivered as error:
                    if error.trouble is Trouble.PASSING:
                        raise
                    self._token = None
        await self._channel.edit_table(message_id, picture)

    def _moved_to(self, message_id: int) -> None:
        self._move_wanted = False
        if message_id != self._messages.table_id:
            self._messages.table_is_now(message_id)

    def _keep_token(self, answer: Answer, message_id: int) -> None:
        self._token = (answer, message_id, self._now() + TOKEN_SECONDS)

    def _retry_later(self, picture: Picture, error: Undelivered) -> None:
        log.warning("%s: could not paint the table: %s", self._where, error)
        if error.trouble is Trouble.CHANNEL_GONE:
            self._on_channel_gone()
        refused = error.trouble is not Trouble.PASSING
        if refused:  # It will not be seen soon, so the round plays out on its timeouts.
            self._clocks.start(picture.deadlines.items())
        if self.view:
            self._retries.failed(picture.view.version, refused=refused)
