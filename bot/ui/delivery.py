"""Sends a table to its channel, and sorts Discord's failures into what a session can act on."""

from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.game.chips import PlayerId
from bot.session.ports import Picture, Trouble, Undelivered
from bot.store.tables import Place
from bot.ui.table.message import ping_text, table_message

T = TypeVar("T")

# Passed on every edit: discord.py leaves out the client's default when there is no content.
NO_PINGS = discord.AllowedMentions.none()
_TROUBLE_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10008: Trouble.MESSAGE_GONE,
    50083: Trouble.ARCHIVED,
}


async def deliver(request: Awaitable[T]) -> T:
    try:
        return await request
    except discord.HTTPException as error:
        passing = error.status == 429 or error.status >= 500
        trouble = Trouble.PASSING if passing else _TROUBLE_BY_CODE.get(error.code, Trouble.REFUSED)
        raise Undelivered(trouble, f"{error.status} (code {error.code}) {error.text}") from None
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        # Only the kind is kept: the text may hold a URL with an interaction's token.
        raise Undelivered(Trouble.PASSING, type(error).__name__) from None


class DiscordChannel:
    def __init__(self, client: discord.Client, place: Place) -> None:
        self._channel = client.get_partial_messageable(place.channel_id, guild_id=place.server_id)

    async def post_table(self, picture: Picture) -> int:
        request = self._channel.send(view=table_message(picture), allowed_mentions=NO_PINGS)
        return (await deliver(request)).id

    async def edit_table(self, message_id: int, picture: Picture) -> None:
        message = self._channel.get_partial_message(message_id)
        await deliver(message.edit(view=table_message(picture), allowed_mentions=NO_PINGS))

    async def ping(self, players: tuple[PlayerId, ...], deadline: float) -> int:
        users = [discord.Object(player) for player in players]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        request = self._channel.send(ping_text(players, deadline), allowed_mentions=mentions)
        return (await deliver(request)).id

    async def delete(self, message_id: int) -> None:
        await deliver(self._channel.get_partial_message(message_id).delete())
