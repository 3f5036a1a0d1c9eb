"""Makes an interaction's one response, and uses its token for whatever follows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol, TypeVar

import discord
from discord import ui

from bot.game.chips import PlayerId
from bot.session.health import Health
from bot.session.ports import Trouble, Undelivered
from bot.session.registry import Sessions
from bot.store.displays import Place
from bot.ui.discord.delivery import NO_PINGS, pings_for
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.discord.languages import Languages
from bot.ui.discord.renderer import TableRenderer
from bot.ui.discord.shortcuts import update_message
from bot.ui.layout.components import Layout
from bot.ui.layout.routes import for_pool, split_pool
from bot.ui.words.language import _, speaking

log = logging.getLogger(__name__)

T = TypeVar("T")
Message = str | Layout


class _Client(Protocol):
    renderer: TableRenderer
    health: Health
    languages: Languages
    sessions: Sessions


def where_from(interaction: discord.Interaction[Any]) -> Place:
    assert interaction.guild_id
    assert interaction.channel_id
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.guild_id, interaction.channel_id, parent_id)


class Responder:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self._client: _Client = interaction.client
        self.place = where_from(interaction)
        self.clicked_message = interaction.message.id if interaction.message else None
        self.clicked_privately = bool(interaction.message and interaction.message.flags.ephemeral)
        data: Any = interaction.data
        self.route, self.pool = split_pool(data.get("custom_id", ""))
        self._thinking = self.answered and self.clicked_message is None
        # The message that the token's own edits reach, unless that is a private answer.
        self._original = self.clicked_message
        self._responding = asyncio.Lock()
        self._failure: Exception | None = None  # Why the member was left without their answer.
        self._failure_is_logged = False

    @property
    def answered(self) -> bool:
        """Whether the interaction has been answered. A late one is acknowledged on arrival.

        Asking `interaction.response` would make a cycle of every click, and in a busy bot
        collecting those stalls all tables.
        """
        return bool(self.interaction.extras.get("answered"))

    @answered.setter
    def answered(self, value: bool) -> None:
        self.interaction.extras["answered"] = value

    def in_public(self) -> AbstractContextManager[None]:
        """For writing what the whole channel will read."""
        return speaking(self._client.languages.of_server(self.place.server_id))

    def in_private(self) -> AbstractContextManager[None]:
        """For a task other than the interaction's own."""
        return speaking(self._client.languages.of_reader(self.interaction))

    async def say(self, message: Message, *files: discord.File) -> None:
        """Answer privately."""
        with self._unless_lost():
            await self._say_twice_if_need_be(message, files)

    async def announce(self, message: Message) -> None:
        """Answer for all to see, unless it took so long that the answer is already private."""
        if self.answered:
            await self.say(message)
            return
        send = self.interaction.response.send_message
        with self._unless_lost():
            await self._respond(lambda: send(**body_of(message)))

    async def tell(self, player: PlayerId, text: str) -> None:
        """Ping one member, for all to see, however late it is."""
        body: dict[str, Any] = {"content": text, "allowed_mentions": pings_for([player])}
        with self._unless_lost():
            if self.answered:
                await self._stop_thinking()
                await deliver(self.interaction.followup.send(**body))
            else:
                await self._respond(lambda: self.interaction.response.send_message(**body))

    async def replace(self, view: Layout) -> None:
        """Redraw the message that was clicked."""
        with self._unless_lost():
            await self._replace_twice_if_need_be(view)

    async def show_form(self, form: ui.Modal) -> None:
        if self.answered:
            await self.say(_("I was too slow to open that form. Please try again."))
            return
        form.custom_id = for_pool(form.custom_id, self.pool)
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

    async def _say_twice_if_need_be(
        self, message: Message, files: Sequence[discord.File] = ()
    ) -> None:
        body, files = body_of(message), [*files, *files_of(message)]
        try:
            await self._say(body, files)
            return
        except InvalidBody:
            if not (files and self._thinking):
                raise
            await self._stop_thinking()  # A new message takes a file that an edit would not.
        except Undelivered as error:
            if error.trouble is not Trouble.PASSING:
                raise
        for file in files:
            file.reset()
        await self._say(body, files)

    async def _replace_twice_if_need_be(self, view: Layout) -> None:
        try:
            await self.redraw(view)
        except Undelivered as error:
            if error.trouble is not Trouble.PASSING:
                raise
            await self.redraw(view)

    async def redraw(self, view: Layout) -> None:
        """Like `replace`, but it makes one try, and raises if that fails."""
        if self.answered:
            await self.acknowledge()
            await deliver(
                self.interaction.edit_original_response(**body_of(view), attachments=view.files())
            )
        else:
            await self._update(view)

    async def _update(self, view: Layout) -> None:
        """Respond by redrawing the message that was clicked."""
        if view.picture:
            edit = self.interaction.response.edit_message
            await self._respond(lambda: edit(**body_of(view), attachments=view.files()))
        else:
            await self._respond(lambda: update_message(self.interaction, view))

    async def _say(self, body: dict[str, Any], files: Sequence[discord.File]) -> None:
        interaction = self.interaction
        if not self.answered:
            send, self._original = interaction.response.send_message, None
            await self._respond(lambda: send(**body, files=files, ephemeral=True))
            return
        async with self._responding:
            if self._thinking:
                await deliver(interaction.edit_original_response(**body, attachments=files))
                self._thinking = False
            else:
                await deliver(interaction.followup.send(**body, files=files, ephemeral=True))

    async def _stop_thinking(self) -> None:
        """Or Discord would turn the next followup into a private edit of the placeholder."""
        async with self._responding:
            if self._thinking:
                with self.in_private():
                    note = body_of(_("See below."))
                await deliver(self.interaction.edit_original_response(**note))
                self._thinking = False

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T:
        if self.answered:
            raise Undelivered(Trouble.REFUSED, "the interaction was already acknowledged")
        self.answered = True
        async with self._responding:
            try:
                response = await deliver(request())
            except Exception as error:
                self._failure = self._failure or error
                # Unless Discord turned the interaction down, its response is still ours to make.
                refused = isinstance(error, Undelivered) and error.trouble is Trouble.REFUSED
                self.answered = refused
                raise
        if not self._failure_is_logged:  # It may be a second try that has worked.
            self._failure = None
        return response

    @property
    def _what(self) -> str:
        """The command, or the kind of button or form."""
        command = self.interaction.command
        return f"/{command.qualified_name}" if command else self.route.partition(":")[0]

    def _log_failure(self, level: int, text: str, error: Exception) -> None:
        """Only the first is logged, as any that follow come from trying to report it."""
        if self._failure_is_logged:
            return
        self._failure, self._failure_is_logged = error, True
        line = f"{self._client.sessions.describe(self.place)}: {self._what} {text}"
        if isinstance(error, Undelivered | InvalidBody):  # Their tracebacks say nothing more.
            log.log(level, "%s: %s", line, " ".join(str(error).split()))
        else:
            log.log(level, "%s", line, exc_info=error)

    @contextmanager
    def _unless_lost(self) -> Iterator[None]:
        try:
            yield
        except Undelivered as error:
            self._log_failure(logging.WARNING, "could not be answered", error)


def body_of(message: Message) -> dict[str, Any]:
    key = "content" if isinstance(message, str) else "view"
    return {key: message, "allowed_mentions": NO_PINGS}


def files_of(message: Message) -> list[discord.File]:
    return [] if isinstance(message, str) else message.files()
