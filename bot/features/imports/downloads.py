"""Saves a file that a member has attached to a command."""

import asyncio
from pathlib import Path

import aiohttp
from discord import Attachment

from bot.features.imports.refusals import PreviewWhy
from bot.game.refusals import Refusal
from bot.session.ports import Undelivered
from bot.ui.discord.failures import deliver

PIECE_BYTES = 2**18


async def download(file: Attachment, path: Path) -> None:
    """Write the file to `path`, in a new folder, without holding much of it in memory."""
    path.parent.mkdir(mode=0o700, parents=True)
    with await asyncio.to_thread(path.open, "wb") as saved:
        # discord.py can only fetch a file whole, which takes twice its size in memory.
        if file.size <= PIECE_BYTES:
            try:
                content = await deliver(file.read())
            except Undelivered:
                raise Refusal(PreviewWhy.NOT_DOWNLOADED) from None
            await asyncio.to_thread(saved.write, content)
            return
        try:
            async with (
                aiohttp.ClientSession(raise_for_status=True) as session,
                session.get(file.url) as response,
            ):
                async for piece in response.content.iter_chunked(PIECE_BYTES):
                    await asyncio.to_thread(saved.write, piece)
        except (aiohttp.ClientError, TimeoutError):
            raise Refusal(PreviewWhy.NOT_DOWNLOADED) from None
