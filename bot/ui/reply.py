"""Answers one interaction: in time, exactly once, and in words if something goes wrong."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, Self, TypeVar

import discord
from discord import ui

from bot.engine.refusals import EngineWhy
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.session.ports import Picture, Trouble, Undelivered
from bot.session.registry import Sessions
from bot.store.tables import Place
from bot.ui import permissions
from bot.ui.art.emojis import Deck
from bot.ui.components import Card
from bot.ui.delivery import NO_PINGS
from bot.ui.failures import deliver
from bot.ui.refusals import explain, refusal_message
from bot.ui.shortcuts import update_message
from bot.ui.table.message import table_message
from bot.ui.table.style import Style

log = logging.getLogger(__name__)

T = TypeVar("T")
Message = str | Card

# Discord allows 3 seconds, from before the interaction reaches us until after our answer does.
ANSWER_SECONDS = 1.5


def player_of(user: discord.abc.User) -> Person:
    if user.bot:
        raise Refusal(EngineWhy.BOTS_HAVE_NO_CHIPS)
    return Person(user.id, user.display_name)


class _Client(Protocol):
    deck: Deck
    sessions: Sessions


class Reply:
    """Use it in `async with`. If the work is slow, it buys time by acknowledging first."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        assert interaction.guild_id
        assert interaction.channel_id
        self.interaction = interaction
        self._client: _Client = interaction.client
        channel = interaction.channel
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        self.place = Place(interaction.guild_id, interaction.channel_id, parent_id)
        self.person = Person(interaction.user.id, interaction.user.display_name)
        self.clicked_message = interaction.message.id if interaction.message else None
        self.answered = False
        self.posted_table = False
        self._thinking = False
        self._responding = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._deadline = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._buy_time)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, _: object) -> bool:
        try:
            if isinstance(error, Refusal):
                await self.say(refusal_message(error))
            elif isinstance(error, Exception):
                await self.say(self._apology(error))
            elif error is None:
                await self.acknowledge()
                if self._thinking:
                    await self.say("My answer got lost on its way. Check the table, or ask again.")
        finally:
            self._deadline.cancel()
        return isinstance(error, Exception)

    def require_permissions(self) -> None:
        if refusal := permissions.refusal_for(self.interaction, self.place):
            raise refusal

    @property
    def styles(self) -> tuple[Style, ...]:
        """The ways that cards can be shown just now, best first."""
        return self._client.deck.styles

    @property
    def may_upload(self) -> bool:
        granted = self.interaction.app_permissions
        return granted.attach_files or granted.administrator

    def require_uploads(self) -> None:
        if not self.may_upload:
            raise Refusal(permissions.PermissionWhy.MISSING, permissions="**Attach Files**")

    async def say(self, message: Message, *files: discord.File) -> None:
        """Answer privately. A text also names any permission that the table lacks here."""
        lacking = permissions.refusal_for(self.interaction, self.place)
        if isinstance(message, str) and lacking and explain(lacking) not in message:
            message = f"{message}\n{explain(lacking)}"
        body = _body(message)
        with self._unless_lost():
            try:
                await self._say(body, files)
            except Undelivered as error:
                if error.trouble is not Trouble.PASSING:
                    raise
                for file in files:
                    file.reset()
                await self._say(body, files)

    async def announce(self, message: Message) -> None:
        """Answer for all to see, unless it took so long that the answer is already private."""
        if self.answered:
            await self.say(message)
            return
        send = self.interaction.response.send_message
        with self._unless_lost():
            await self._respond(lambda: send(**_body(message)))

    async def replace(self, view: Card) -> None:
        """Redraw the message that was clicked."""
        with self._unless_lost():
            if self.answered:
                await self.acknowledge()
                await deliver(self.interaction.edit_original_response(**_body(view)))
            else:
                await self._respond(lambda: update_message(self.interaction, view))

    async def show_form(self, form: ui.Modal) -> None:
        if self.answered:
            await self.say("I was too slow to open that form. Please try again.")
            return
        with self._unless_lost():
            await self._respond(lambda: self.interaction.response.send_modal(form))

    async def acknowledge(self) -> None:
        """Silently for a click; as a private "thinking" for a command."""
        if self.answered:
            async with self._responding:  # It may still be on its way.
                return
        thinking = self.clicked_message is None
        defer = self.interaction.response.defer
        with self._unless_lost():
            await self._respond(lambda: defer(ephemeral=True, thinking=thinking))
            self._thinking = thinking

    async def update_table(self, picture: Picture) -> None:
        card = table_message(picture, self.styles)
        await self._respond(lambda: update_message(self.interaction, card))

    async def post_table(self, picture: Picture) -> int:
        send = self.interaction.response.send_message
        response = await self._respond(lambda: send(**_body(table_message(picture, self.styles))))
        assert response.message_id
        self.posted_table = True
        return response.message_id

    async def edit_table(self, picture: Picture) -> None:
        await deliver(
            self.interaction.edit_original_response(**_body(table_message(picture, self.styles)))
        )

    async def _say(self, body: dict[str, Any], files: tuple[discord.File, ...]) -> None:
        interaction = self.interaction
        if not self.answered:
            send = interaction.response.send_message
            await self._respond(lambda: send(**body, files=files, ephemeral=True))
            return
        async with self._responding:
            if self._thinking:
                await deliver(interaction.edit_original_response(**body, attachments=files))
                self._thinking = False
            else:
                await deliver(interaction.followup.send(**body, files=files, ephemeral=True))

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T:
        if self.answered:
            raise Undelivered(Trouble.REFUSED, "the interaction was already acknowledged")
        self.answered = True
        self._deadline.cancel()
        async with self._responding:
            try:
                return await deliver(request())
            except Exception as error:
                # Unless Discord turned it down, the one response may still be ours to make.
                refused = isinstance(error, Undelivered) and error.trouble is Trouble.REFUSED
                self.answered = refused
                raise

    @property
    def _where(self) -> str:
        return self._client.sessions.describe(self.place)

    def _buy_time(self) -> None:
        self._acknowledging = asyncio.create_task(self.acknowledge())

    @contextmanager
    def _unless_lost(self) -> Iterator[None]:
        try:
            yield
        except Undelivered as error:
            log.warning("%s: could not answer an interaction: %s", self._where, error)

    def _apology(self, error: Exception) -> str:
        error_id = secrets.token_hex(4)
        log.error("%s: error %s", self._where, error_id, exc_info=error)
        if isinstance(error, sqlite3.Error):
            what = "I couldn't reach my records, so nothing changed. Try again in a moment."
        else:
            what = "Something went wrong on my side. Your chips are safe."
        return f"{what}\n-# If it keeps happening, give whoever runs me this error id: {error_id}"


def _body(message: Message) -> dict[str, Any]:
    key = "content" if isinstance(message, str) else "view"
    return {key: message, "allowed_mentions": NO_PINGS}
