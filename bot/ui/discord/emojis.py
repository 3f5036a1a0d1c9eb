"""Uploads the deck as application emojis. Until all are there, cards are written as text."""

import asyncio
import hashlib
import logging
from importlib import resources

import discord

from bot.game.cards import CODES
from bot.session.ports import Undelivered
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.table.style import PLAIN, TERSE, Style

log = logging.getLogger(__name__)

RETRY_SECONDS = (30, 120, 600, 3600, 3600, 3600)


def pictures() -> dict[str, bytes]:
    """By emoji name: the cards in order, then the back. Redrawing the deck changes every name."""
    folder = resources.files("bot.pictures.deck")
    images = {code: (folder / f"{code}.png").read_bytes() for code in (*CODES, "back")}
    version = hashlib.sha256(b"".join(images.values())).hexdigest()[:4]
    return {f"{code}_{version}": image for code, image in images.items()}


class Deck:
    def __init__(self) -> None:
        self.styles: tuple[Style, ...] = (PLAIN, TERSE)  # The best looking comes first.

    async def upload(self, client: discord.Client) -> None:
        for wait in RETRY_SECONDS:
            try:
                self.styles = (Style(emojis=await _upload_missing(client)), PLAIN, TERSE)
                return
            except (Undelivered, InvalidBody) as error:
                log.warning("Could not upload the card art; using text cards for now: %s", error)
                await asyncio.sleep(wait)


async def _upload_missing(client: discord.Client) -> tuple[str, ...]:
    there = {emoji.name: emoji for emoji in await deliver(client.fetch_application_emojis())}
    wanted = pictures()
    if missing := [name for name in wanted if name not in there]:
        log.info("Uploading %d card pictures in the background", len(missing))
    rejection = None
    for name in missing:
        try:
            upload = client.create_application_emoji(name=name, image=wanted[name])
            there[name] = await deliver(upload)
        except InvalidBody as error:  # That concerns this picture alone.
            rejection = error
    if rejection:
        raise rejection
    return tuple(str(there[name]) for name in wanted)
