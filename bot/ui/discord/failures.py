"""Sorts Discord's failures into the few kinds that the bot acts on."""

import re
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


class InvalidBody(Exception):
    """Discord rejected the content of a request.

    That is nearly always the bot's own fault, but Discord is known to reject valid uploads too.
    """


async def deliver(request: Awaitable[T]) -> T:
    """Await a request to Discord, and raise its failure as `Undelivered` or `InvalidBody`."""
    try:
        return await request
    except discord.HTTPException as error:
        detail = f"{error.status} (code {error.code}) {error.text}"
        if error.code == _INVALID_BODY:
            raise InvalidBody(detail) from None
        passing = error.status == 429 or error.status >= 500
        trouble = Trouble.PASSING if passing else _TROUBLE_BY_CODE.get(error.code, Trouble.REFUSED)
        raise Undelivered(trouble, detail) from None
    except (OSError, aiohttp.ClientError, discord.RateLimited) as error:
        # Only the kind is kept: the text may hold a URL with an interaction's token.
        raise Undelivered(Trouble.PASSING, type(error).__name__) from None


def summary_of(error: Exception) -> str:
    """Describe an error by Discord's status and code, or else by its kind.

    The error's own text is left out, because it could quote anything.
    """
    codes = re.match(r"\d+ \(code \d+\)", str(error))
    if codes and isinstance(error, Undelivered | InvalidBody):
        return codes[0]
    return error.trouble.name if isinstance(error, Undelivered) else type(error).__name__
