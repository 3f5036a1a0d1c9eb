"""Sends a table and its pings to its channel with the bot's own token."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

import discord

from bot.game.chips import PlayerId
from bot.game.table.view import TableView
from bot.session.ports import Frame, Link
from bot.store.displays import Place
from bot.ui.discord.failures import deliver
from bot.ui.discord.gateway import Gateway
from bot.ui.discord.languages import Languages
from bot.ui.discord.renderer import TableRenderer
from bot.ui.layout.components import Layout
from bot.ui.table.pointers import call_text, hurry_text
from bot.ui.table.presenters import presenter_of
from bot.ui.words.language import speaking

# Passed on every edit: discord.py leaves out the client's default when there is no content.
NO_PINGS = discord.AllowedMentions.none()


def pings_for(players: Iterable[PlayerId]) -> discord.AllowedMentions:
    """The mention setting that lets a message ping these players and nobody else."""
    users = [discord.Object(player) for player in players]
    return discord.AllowedMentions(everyone=False, roles=False, users=users)


class DiscordChannel:
    """A table's channel on Discord. It implements `Channel` in `bot/session/ports.py`."""

    def __init__(
        self,
        client: discord.Client,
        renderer: TableRenderer,
        gateway: Gateway,
        languages: Languages,
        place: Place,
    ) -> None:
        self._gateway, self._server_id = gateway, place.server_id
        self._client, self._renderer, self._languages = client, renderer, languages
        self._channel = client.get_partial_messageable(place.channel_id, guild_id=place.server_id)

    def heard_since(self) -> float | None:
        return self._gateway.heard_since(self._server_id)

    async def post_table(self, frame: Frame) -> int:
        async def post(view: Layout) -> discord.Message:
            return await deliver(
                self._channel.send(view=view, files=view.files(), allowed_mentions=NO_PINGS)
            )

        with self._speaking():
            return (await self._renderer.send_table(frame, self._channel.id, post)).id

    async def edit_table(self, message_id: int, frame: Frame) -> None:
        async def edit(view: Layout) -> None:
            message = self._channel.get_partial_message(message_id)
            await deliver(
                message.edit(view=view, attachments=view.files(), allowed_mentions=NO_PINGS)
            )

        with self._speaking():
            await self._renderer.send_table(frame, self._channel.id, edit)

    async def latest_message(self) -> int | None:
        channel = await deliver(self._client.fetch_channel(self._channel.id))
        return getattr(channel, "last_message_id", None)

    async def hurry(
        self, players: tuple[PlayerId, ...], deadline: float, table: Link | None
    ) -> int:
        with self._speaking():
            return await self._ping(players, hurry_text(players, deadline, table))

    async def call(self, view: TableView, players: tuple[PlayerId, ...], table: Link | None) -> int:
        with self._speaking():
            return await self._ping(players, call_text(presenter_of(view), players, table))

    async def delete(self, message_id: int) -> None:
        await deliver(self._channel.get_partial_message(message_id).delete())

    async def _ping(self, players: tuple[PlayerId, ...], text: str) -> int:
        return (await deliver(self._channel.send(text, allowed_mentions=pings_for(players)))).id

    def _speaking(self) -> AbstractContextManager[None]:
        return speaking(self._languages.of_server(self._server_id))
