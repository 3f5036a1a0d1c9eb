"""Sends a table to its channel with the bot's own token."""

import discord

from bot.game.chips import PlayerId
from bot.session.ports import Frame
from bot.store.displays import Place
from bot.ui.discord.emojis import Deck
from bot.ui.discord.failures import deliver
from bot.ui.discord.gateway import Gateway
from bot.ui.table.message import ping_text, table_message

# Passed on every edit: discord.py leaves out the client's default when there is no content.
NO_PINGS = discord.AllowedMentions.none()


class DiscordChannel:
    def __init__(self, client: discord.Client, deck: Deck, gateway: Gateway, place: Place) -> None:
        self._gateway, self._server_id = gateway, place.server_id
        self._deck = deck
        self._channel = client.get_partial_messageable(place.channel_id, guild_id=place.server_id)

    def heard_since(self) -> float | None:
        return self._gateway.heard_since(self._server_id)

    async def post_table(self, frame: Frame) -> int:
        view = table_message(frame, self._deck.styles)
        return (await deliver(self._channel.send(view=view, allowed_mentions=NO_PINGS))).id

    async def edit_table(self, message_id: int, frame: Frame) -> None:
        message = self._channel.get_partial_message(message_id)
        await deliver(
            message.edit(view=table_message(frame, self._deck.styles), allowed_mentions=NO_PINGS)
        )

    async def ping(self, players: tuple[PlayerId, ...], deadline: float) -> int:
        users = [discord.Object(player) for player in players]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        request = self._channel.send(ping_text(players, deadline), allowed_mentions=mentions)
        return (await deliver(request)).id

    async def delete(self, message_id: int) -> None:
        await deliver(self._channel.get_partial_message(message_id).delete())
