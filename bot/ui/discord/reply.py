"""Answers one interaction: in time, exactly once, and in words if something goes wrong."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, Protocol, Self, TypeVar

import discord
from discord import ui

from bot.engine.refusals import EngineWhy
from bot.game.chips import PlayerId
from bot.game.people import Party, Person
from bot.game.refusals import Refusal
from bot.game.rules import Look
from bot.game.table.view import DealtView
from bot.session.health import Health
from bot.session.ports import Frame, Trouble, Undelivered, time_of
from bot.session.refusals import BotLacks, Permission
from bot.session.registry import Sessions
from bot.store.displays import Place
from bot.ui.discord import permissions
from bot.ui.discord.delivery import NO_PINGS, pings_for
from bot.ui.discord.failures import InvalidBody, deliver, summary_of
from bot.ui.discord.languages import Languages
from bot.ui.discord.renderer import Request, TableRenderer
from bot.ui.discord.shortcuts import CLICKED_MESSAGE, LATEST_MESSAGE, ClickedMessage, QuickEdits
from bot.ui.discord.taps import Tap
from bot.ui.layout.components import Layout, Picture
from bot.ui.layout.routes import for_owner, for_pool, split_owner, split_pool
from bot.ui.table.offers import refusal_message
from bot.ui.table.style import Style
from bot.ui.words.language import _, speaking
from bot.ui.words.refusals import explain
from bot.ui.words.text import lines

# Discord allows 3 seconds, which include the interaction's trip to us and our answer's trip back.
ANSWER_SECONDS = 1.5

T = TypeVar("T")


log = logging.getLogger(__name__)
Message = str | Layout


class _Client(Protocol):
    """The parts of the bot that a reply uses."""

    renderer: TableRenderer
    quick_edits: QuickEdits
    health: Health
    languages: Languages
    sessions: Sessions


def where_from(interaction: discord.Interaction[Any]) -> Place:
    """The server and channel that an interaction came from, with a thread's parent channel."""
    assert interaction.guild_id
    assert interaction.channel_id
    channel = interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.guild_id, interaction.channel_id, parent_id)


def player_of(user: discord.abc.User) -> Person:
    """A Discord user as a `Person`. A bot is refused."""
    if user.bot:
        raise Refusal(EngineWhy.BOTS_HAVE_NO_CHIPS)
    return Person(user.id, user.display_name)


def party_of(user: discord.abc.User) -> Party:
    """A Discord user as a `Party`, which adds when their account was created. A bot is refused."""
    return Party(player_of(user), discord.utils.snowflake_time(user.id).timestamp())


class Reply:
    """The answer to one interaction: its one response, and any later messages sent with its token.

    Use it in `async with`, which tells the member about a refusal or an error. If the work is slow,
    it buys time by acknowledging first.
    """

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.interaction = interaction
        self._client: _Client = interaction.client
        self.place = where_from(interaction)
        data: Any = interaction.data
        self._clicked: ClickedMessage | None = data[CLICKED_MESSAGE]
        self.clicked_message = self._clicked.id if self._clicked else None
        self.clicked_privately = bool(self._clicked and self._clicked.is_private)
        custom_id, self.table_owner = split_owner(data.get("custom_id", ""))
        self.route, self.pool = split_pool(custom_id)
        # The member is playing at their own table in public. `/bj` sets this too.
        self.for_the_channel = self.table_owner == interaction.user.id
        on_public_table = self.for_the_channel and not self.clicked_privately
        self.public_table = self.clicked_message if on_public_table else None
        self._thinking = self.answered and self.clicked_message is None
        # The message that `edit_original_response` edits, or None if that is a private answer.
        self._original = self.clicked_message
        self._responding = asyncio.Lock()
        self._failure: Exception | None = None  # Why the member was left without their answer.
        self._failure_is_logged = False
        self.person = Person(interaction.user.id, interaction.user.display_name)
        self.showed_table = False  # If the answer showed the table, no receipt is needed.
        self._followup_id: int | None = None
        self._private_followup_id: int | None = None

    async def __aenter__(self) -> Self:
        self._deadline = asyncio.get_running_loop().call_later(ANSWER_SECONDS, self._buy_time)
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        try:
            if isinstance(error, Refusal):
                await self.say(refusal_message(error))
            elif isinstance(error, Exception):
                await self.say(self._apology(error))
            elif error is None:
                await self.acknowledge()
                if self._thinking:
                    await self.say(_("My answer got lost. Check the table, or try again."))
        except InvalidBody as refused:
            self._log_failure(logging.ERROR, "could not be answered", refused)
        finally:
            self._deadline.cancel()
            if self._failure:
                self._client.health.note_failure(self._what, summary_of(self._failure))
            else:
                self._client.health.note_success()
        return isinstance(error, Exception)

    @property
    def sent_at(self) -> float:
        return time_of(self.interaction.id)

    @property
    def at_own_table(self) -> bool:
        """Whether the clicked message belongs to a table that only this member plays at."""
        return self.clicked_privately or self.table_owner == self.person.id

    @property
    def roles(self) -> frozenset[int]:
        member = self.interaction.user
        return frozenset(role.id for role in getattr(member, "roles", ()))

    @property
    def seen(self) -> int | None:
        """The version of the table that the message showed when it was tapped."""
        return self._clicked.version if self._clicked else None

    def is_on_a_message_drawn_before(self, moment: float) -> bool:
        """Whether a message was clicked, and it was last posted or edited before `moment`."""
        return bool(self._clicked and self._clicked.drawn_at < moment)

    @property
    def tap(self) -> Tap | None:
        """The tap on a button that this answers, or None for a command, a menu or a form."""
        data: Any = self.interaction.data
        message = self._clicked
        if not (message and self.interaction.type is discord.InteractionType.component):
            return None
        for row in message.rows:
            for button in row.buttons:
                if button.custom_id == data["custom_id"]:
                    return Tap(self.interaction.id, message.id, message.rows, button)
        return None

    @property
    def latest_message(self) -> int | None:
        """The id of the channel's latest message when the interaction was sent, if known."""
        data: Any = self.interaction.data
        message_id: int | None = data.get(LATEST_MESSAGE)
        return message_id

    def require_permissions(self) -> None:
        """Refuse unless the bot has the permissions that a table needs in this channel."""
        if refusal := permissions.refusal_for(self.interaction, self.place):
            raise refusal

    def require_bot(self) -> None:
        """Refuse unless the bot is a member of this server.

        Without the bot, the server counts as gone, and anything stored for it would be purged.
        """
        if refusal := permissions.absence(self.interaction):
            raise refusal

    def require_member_permissions(self) -> None:
        """Refuse unless the member may write and use commands in this channel."""
        permissions.check_tapper(self.interaction, self.place)

    @property
    def may_post_a_table(self) -> bool:
        """Whether both the bot and the member have the permissions for a public table here."""
        try:
            self.require_permissions()
            self.require_member_permissions()
        except Refusal:
            return False
        return True

    def styles(self, look: Look) -> tuple[Style, ...]:
        return self._client.renderer.styles(look)

    @property
    def may_upload(self) -> bool:
        granted = self.interaction.app_permissions
        return granted.attach_files or granted.administrator

    def require_uploads(self) -> None:
        """Refuse unless the bot may attach files in this channel."""
        if not self.may_upload:
            missing = Refusal(BotLacks([Permission.ATTACH_FILES]))
            raise permissions.absence(self.interaction) or missing

    async def say(self, message: Message, *files: discord.File) -> None:
        """Answer privately. Plain text also names any permission that the bot lacks here."""
        lacking = permissions.refusal_for(self.interaction, self.place)
        if isinstance(message, str) and lacking and explain(lacking) not in message:
            message = f"{message}\n{explain(lacking)}"
        self._client.sessions.note_private_message(self.place, self.person.id)
        with self._unless_lost():
            await self._say_twice_if_need_be(message, files)

    async def update_table(self, frame: Frame) -> None:
        """Respond by redrawing the public table that was clicked."""
        with self.in_public():
            await self._send_table(frame, self._update)

    async def show_privately(self, frame: Frame) -> bool:
        """Show a table to this member alone, and return whether it was delivered."""
        self.showed_table = True
        with self._unless_lost(), self.in_private():
            if self.clicked_privately:
                await self._send_table(frame, self._replace_twice_if_need_be)
            else:
                self._client.sessions.note_private_message(self.place, self.person.id)
                await self._send_table(frame, self._say_twice_if_need_be)
            return True
        return False

    async def show_publicly(self, frame: Frame) -> int | None:
        """Show this member's own table to the channel. Returns its message's id, if that worked."""

        async def send(layout: Layout) -> None:
            layout = layout.owned_by(self.person.id)
            if not self.public_table:
                self.public_table = await self.publish(layout)
            elif self.public_table == self._followup_id:
                await self._edit(self.public_table, layout)
            else:
                await self._replace_twice_if_need_be(layout)

        try:
            with self.in_public():
                await self._send_table(frame._replace(owner=self.person), send)
        except Undelivered as error:
            # It is normal for a table to be deleted before a later redraw.
            if not (self.showed_table and error.trouble is Trouble.MESSAGE_GONE):
                self._log_failure(logging.WARNING, "could not be answered", error)
            return None
        self.showed_table = True
        return self.public_table

    async def delete_public_table(self) -> None:
        """Delete the table that `show_publicly` drew."""
        if self._followup_id and self._followup_id == self.public_table:
            await deliver(self.interaction.followup.delete_message(self._followup_id))
        else:
            await deliver(self.interaction.delete_original_response())

    async def delete_message(self) -> None:
        """Delete the private message that was clicked."""
        await self.acknowledge()
        with self._unless_lost():
            await deliver(self.interaction.delete_original_response())

    async def show_aside(self, aside: Layout) -> None:
        """Show a private message that leads back to this member's own table.

        It takes the place of a private message, so that a private table never has two. Calling this
        again redraws it.
        """
        aside = aside.owned_by(self.table_owner)
        if self.clicked_privately:
            await self.replace(aside)
        elif self._private_followup_id:
            edit = self.interaction.followup.edit_message
            with self._unless_lost():
                await deliver(edit(self._private_followup_id, **body_of(aside)))
        else:
            await self.acknowledge()
            await self.say(aside)

    async def post_table(self, frame: Frame) -> int:
        """Post the table as a new public message, and return the message's id."""
        as_the_response = not self.answered
        with self.in_public():
            message_id = await self._send_table(frame, self.publish)
        self.showed_table |= as_the_response
        return message_id

    async def edit_table(self, message_id: int, frame: Frame) -> None:
        """Redraw the table in a message that this interaction posted or came from."""
        if message_id not in (self._followup_id, self._original):
            raise Undelivered(Trouble.REFUSED, "that interaction was answered with another message")
        with self.in_public():
            await self._send_table(frame, partial(self._edit, message_id))

    async def publish_round(
        self, dealt: DealtView, compose: Callable[[Picture | None], Layout]
    ) -> None:
        """Post a round in public, with a picture of it if possible."""
        pictured = dealt if self.may_upload else None
        with self.in_public():
            await self._client.renderer.send(pictured, self.place.channel_id, compose, self.publish)

    async def _send_table(self, frame: Frame, request: Request[T]) -> T:
        return await self._client.renderer.send_table(
            frame, self.place.channel_id, request, may_upload=self.may_upload
        )

    async def publish(self, layout: Layout) -> int:
        """Post a public message, even after an acknowledgement, and return its id."""
        body: dict[str, Any] = body_of(layout) | {"files": layout.files()}
        if self.answered:
            await self._stop_thinking()
            message = await deliver(self.interaction.followup.send(**body, wait=True))
            self._followup_id = message_id = message.id
            return message_id
        response = await self._respond(lambda: self.interaction.response.send_message(**body))
        assert response.message_id
        self._original = response.message_id
        return response.message_id

    async def _edit(self, message_id: int, layout: Layout) -> None:
        if message_id == self._followup_id:
            edit = self.interaction.followup.edit_message
            await deliver(edit(message_id, **body_of(layout), attachments=layout.files()))
        else:
            await self._edit_original(layout)

    async def _edit_original(self, layout: Layout) -> None:
        if layout.picture:
            edit = self.interaction.edit_original_response
            await deliver(edit(**body_of(layout), attachments=layout.files()))
        else:
            await deliver(self._client.quick_edits.edit_original(self.interaction, layout))

    def _buy_time(self) -> None:
        if not self.answered:
            self._acknowledging = asyncio.create_task(self.acknowledge())

    def _apology(self, error: Exception) -> str:
        error_id = secrets.token_hex(4)
        self._failure_is_logged = False  # Whatever came before, the id must be found in the log.
        self._log_failure(logging.ERROR, f"failed with error {error_id}", error)
        if isinstance(error, sqlite3.Error):
            what = _("I couldn't reach my database, so nothing changed. Try again in a moment.")
        else:
            what = _("Something went wrong on my side. Your balance is safe.")
        advice = _("-# If this keeps happening, give this error id to the bot's host: {id}").format(
            id=error_id
        )
        return lines(what, advice)

    @property
    def answered(self) -> bool:
        """Whether the interaction has been answered. A late one is acknowledged on arrival.

        This avoids `interaction.response`, which would create a reference cycle for every click. In
        a busy bot, collecting those cycles stalls all tables.
        """
        return bool(self.interaction.extras.get("answered"))

    @answered.setter
    def answered(self, value: bool) -> None:
        self.interaction.extras["answered"] = value

    def in_public(self) -> AbstractContextManager[None]:
        """Write in the server's language, for text that the whole channel will read."""
        return speaking(self._client.languages.of_server(self.place.server_id))

    def in_private(self) -> AbstractContextManager[None]:
        """Write in the member's language. The interaction's own task does so by default."""
        return speaking(self._client.languages.of_reader(self.interaction))

    async def announce(self, message: Message) -> None:
        """Answer for all to see, unless it took so long that the answer is already private."""
        if self.answered:
            await self.say(message)
            return
        send = self.interaction.response.send_message
        with self._unless_lost():
            await self._respond(lambda: send(**body_of(message)))

    async def tell(self, player: PlayerId, text: str) -> None:
        """Ping one member in a public message, even after an acknowledgement."""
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
        """Open a form, or say that it is too late if the interaction is already answered."""
        if self.answered:
            await self.say(_("I was too slow to open that form. Please try again."))
            return
        form.custom_id = for_owner(for_pool(form.custom_id, self.pool), self.table_owner)
        with self._unless_lost():
            await self._respond(lambda: self.interaction.response.send_modal(form))

    async def acknowledge(self) -> None:
        """Acknowledge the interaction: a click silently, a command with a private "thinking"."""
        if self.answered:
            async with self._responding:  # Wait for a response that is still on its way.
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
        """Redraw the message that was clicked. Unlike `replace`, try once and raise on failure."""
        if self.answered:
            await self.acknowledge()
            await self._edit_original(view)
        else:
            await self._update(view)

    async def _update(self, view: Layout) -> None:
        """Respond by redrawing the message that was clicked."""
        if view.picture:
            edit = self.interaction.response.edit_message
            await self._respond(lambda: edit(**body_of(view), attachments=view.files()))
        else:
            await self._respond(lambda: self._client.quick_edits.respond(self.interaction, view))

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
                send_more = interaction.followup.send
                sent = await deliver(send_more(**body, files=files, ephemeral=True, wait=True))
                self._private_followup_id = sent.id

    async def _stop_thinking(self) -> None:
        """Replace the "thinking" placeholder with a short note, before a public followup.

        Otherwise Discord would turn that followup into a private edit of the placeholder.
        """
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
        """Log the first failure only, because later ones come from trying to report it."""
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
        """Log a failure to deliver the answer, instead of raising it."""
        try:
            yield
        except Undelivered as error:
            self._log_failure(logging.WARNING, "could not be answered", error)


def body_of(message: Message) -> dict[str, Any]:
    """The keyword arguments with which discord.py sends a message that pings nobody."""
    key = "content" if isinstance(message, str) else "view"
    return {key: message, "allowed_mentions": NO_PINGS}


def files_of(message: Message) -> list[discord.File]:
    return [] if isinstance(message, str) else message.files()
