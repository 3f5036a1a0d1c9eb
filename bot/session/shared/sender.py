"""Gets one frame of a table into its channel, by the cheapest route that works.

An interaction's response and its token are outside Discord's global rate limit, and work in a
private or locked thread. The channel route has neither advantage, but needs no interaction.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from bot.session.ports import TOKEN_SECONDS, Channel, Frame, TableReply, Trouble, Undelivered
from bot.session.shared.messages import Messages
from bot.session.tasks import Tasks

MESSAGE_SECONDS = 55 * 60  # Discord throttles edits to a message from its first hour on.


class Overtaken(Exception):
    """The frame is not the one to show after all, as when its request was given up on."""


class _Token(NamedTuple):
    """An interaction whose token can still post or edit, until `expiry`."""

    reply: TableReply
    message_id: int | None  # The message that the token can edit.
    expiry: float


class MessageSender:
    """Sends a frame by a tap's response, an earlier token or the channel, whichever works."""

    def __init__(
        self, now: Callable[[], float], channel: Channel, messages: Messages, tasks: Tasks
    ) -> None:
        self._tasks = tasks
        self._now = now
        self._channel = channel
        self._messages = messages
        self.move_wanted = False
        self._editor: _Token | None = None
        self._poster: _Token | None = None
        self._shown: Frame | None = None
        self._stay_until = 0.0
        self._given_up = 0
        self.stragglers = 0  # Requests that were given up on, and have yet to come back.

    @property
    def editable(self) -> bool:
        """Whether the table can stay in the message that it has."""
        too_old_at = max(self._messages.posted_at + MESSAGE_SECONDS, self._stay_until)
        has_message = self._messages.message_id is not None
        return has_message and self._now() < too_old_at and not self.move_wanted

    def is_on_table(self, reply: TableReply) -> bool:
        """Whether the interaction is a click on the table's current message."""
        clicked = reply.clicked_message
        return clicked is not None and clicked == self._messages.message_id

    def can_edit_by_token(self, reply: TableReply | None) -> bool:
        if not self.editable:
            return False
        return self.is_on_table(reply) if reply else self._editors_token() is not None

    def want_move(self, reply: TableReply) -> None:
        """Ask for the table to move to a new message, unless this command has just posted it."""
        self.move_wanted |= not (self._editor and self._editor.reply is reply)

    def keep_token(self, reply: TableReply, posted: int | None = None) -> None:
        """Keep an interaction's token for later paints.

        Any token can post. It can also edit a table's message that it posted or was clicked on.
        """
        message_id = posted or (reply.clicked_message if self.is_on_table(reply) else None)
        self._poster = _Token(reply, message_id, self._now() + TOKEN_SECONDS)
        if message_id:
            self._editor = self._poster

    def give_up(self) -> None:
        """Give up on the request in flight. It may still land, so the table leaves its message."""
        self._given_up += 1
        self.stragglers += 1
        self.move_wanted = True
        if self._editor:  # Requests by one token wait for each other.
            self._drop_token(self._editor)

    async def respond(self, frame: Frame, reply: TableReply) -> None:
        """Send a frame as the interaction's response: an edit if possible, or else a new post."""
        if self.is_on_table(reply) and not self.move_wanted:
            await self._request(reply.update_table(frame))
            self.keep_token(reply)
        else:
            self.keep_token(reply, await self._post(reply.post_table(frame)))
        self._shown = frame

    async def send(self, frame: Frame) -> None:
        """Send a frame when there is no response to use: by a kept token, or by the channel."""
        if not frame.dealer_cards:
            await self._send(frame)
        elif not await self._edit_by_token(frame):  # A reveal is not worth the channel's route.
            raise Overtaken
        self._shown = frame

    async def _send(self, frame: Frame) -> None:
        message_id = self._messages.message_id
        # Nobody is at an idle table, so a touch-up is not worth a new message in the channel.
        touch_up = frame.view.is_idle(self._now()) and not self.move_wanted
        # discord.py may queue a request by the channel route behind one that hangs.
        if self.stragglers and not touch_up and await self._send_by_token(frame):
            return
        try:
            if message_id is not None and (touch_up or self.editable):
                await self._edit(message_id, frame, touch_up=touch_up)
            elif not touch_up:
                await self._post(self._channel.post_table(frame))
        except Undelivered as error:
            if error.trouble is not Trouble.REFUSED or not await self._send_by_token(frame):
                raise

    async def _edit(self, message_id: int, frame: Frame, *, touch_up: bool) -> None:
        try:
            if not await self._edit_by_token(frame):
                await self._request(self._channel.edit_table(message_id, frame))
        except Undelivered as error:
            if error.trouble is Trouble.MESSAGE_GONE:
                self._messages.table_was_deleted(message_id)
            if error.trouble is not Trouble.ARCHIVED:
                raise
            if not touch_up:
                await self._post(self._channel.post_table(frame))

    async def _send_by_token(self, frame: Frame) -> bool:
        """Send by a token, when the channel route will not do. Returns whether it worked."""
        if not self.move_wanted and await self._edit_by_token(frame):
            self._stay_until = self._now() + TOKEN_SECONDS
            return True
        token = self._poster
        if not (token and self._now() < token.expiry):
            return False
        try:
            posted = await self._post(token.reply.post_table(frame))
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                raise
            self._drop_token(token)
            return False
        self._editor = self._poster = token._replace(message_id=posted)
        return True

    def _editors_token(self) -> _Token | None:
        token = self._editor
        fits = token and token.message_id == self._messages.message_id
        return token if token and fits and self._now() < token.expiry else None

    async def _edit_by_token(self, frame: Frame) -> bool:
        token, message_id = self._editors_token(), self._messages.message_id
        if not (token and message_id):
            return False
        try:
            await self._request(token.reply.edit_table(message_id, frame))
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                raise
            if error.trouble is Trouble.MESSAGE_GONE:
                # It can still post, and in a private thread nothing else can.
                self._stop_editing_by(token)
            else:
                self._drop_token(token)
            return False
        return True

    def _stop_editing_by(self, token: _Token) -> None:
        self._editor = None if self._editor is token else self._editor

    def _drop_token(self, token: _Token) -> None:
        self._stop_editing_by(token)
        self._poster = None if self._poster is token else self._poster

    async def _post(self, request: Awaitable[int]) -> int | None:
        message_id = await self._request(request)
        self.move_wanted = False
        return message_id

    async def _request(self, request: Awaitable[int | None]) -> int | None:
        """Await a request, and take any message that it posts as the table."""
        given_up, posted = self._given_up, None
        try:
            posted = await request
        except Undelivered:
            if given_up == self._given_up:
                raise
        finally:
            if given_up != self._given_up:
                self.stragglers -= 1
        if posted is not None and posted != self._messages.message_id:
            self._move_to(posted, in_order=given_up == self._given_up)
        if given_up != self._given_up:
            raise Overtaken
        return posted

    def _move_to(self, posted: int, *, in_order: bool) -> None:
        """Adopt a new message. If people may be watching the old one, it becomes a moved notice."""
        left, shown = self._messages.message_id, self._shown
        watched = shown and shown.view.is_in_use(self._now())
        moved_notice = bool(left and watched and in_order and not self.stragglers)
        self._messages.table_is_now(posted, moved_notice=moved_notice)
        if moved_notice and left and shown:
            frame = shown._replace(moved_to=self._messages.link)
            self._tasks.start(self._put_up_moved_notice(left, frame, self._editor))

    async def _put_up_moved_notice(
        self, message_id: int, frame: Frame, token: _Token | None
    ) -> None:
        by_token = token and token.message_id == message_id and self._now() < token.expiry
        with suppress(Undelivered):  # It is soon deleted anyway.
            await (token.reply if token and by_token else self._channel).edit_table(
                message_id, frame
            )
