"""Sorts Discord's failures into the few kinds that the bot acts on."""

from collections.abc import Awaitable
from typing import TypeVar

import aiohttp
import discord

from bot.session.ports import Trouble, Undelivered

T = TypeVar("T")

_INVALID_BODY = 50035
_TROUBLE_BY_CODE = {
    10003: Trouble.CHANNEL_GONE,
    10008: Trouble.MESSAGE_GONE,
    50083: Trouble.ARCHIVED,
}


async def deliver(request: Awaitable[T]) -> T:
    try:
        return await request
    except discord.HTTPException as error:
        if error.code == _INVALID_BODY:  # The bot's own fault, to be logged as one.
            raise
        passing = error.status == 429 or error.status >= 500
        trouble = Trouble.PASSING if passing else _TROUBLE_BY_CODE.get(error.code, Trouble.REFUSED)
        raise Undelivered(trouble, f"{error.status} (code {error.code}) {error.text}") from None
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        # Only the kind is kept: the text may hold a URL with an interaction's token.
        raise Undelivered(Trouble.PASSING, type(error).__name__) from None
