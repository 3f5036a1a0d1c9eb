"""Uploads the deck as application emojis. Until all are there, cards are written as text."""

import logging
import re
from importlib import resources

import discord

from bot.game.cards import ALL_CARDS, CODES
from bot.scheduler import OutsideFailure
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.table.style import PLAIN, TERSE, Style
from bot.ui.words.cards import card_name, face_down_name
from bot.ui.words.language import ENGLISH, speaking

log = logging.getLogger(__name__)

_FOLDER = resources.files("bot.pictures.deck")
# The keys of the card backs that players can choose, besides the usual one.
_OTHER_BACKS = sorted(
    found[1] for file in _FOLDER.iterdir() if (found := re.fullmatch(r"back-(\w+)\.png", file.name))
)


def pictures() -> dict[str, bytes]:
    """The picture of each card in order, then the usual back and the others, by emoji name.

    The names are words that a screen reader can say. An emoji's picture cannot be changed, so a
    redrawn deck needs new names.
    """
    with speaking(ENGLISH):
        files = {card_name(card): CODES[card] for card in ALL_CARDS} | {face_down_name(): "back"}
        files |= {f"{face_down_name()}_{design}": f"back-{design}" for design in _OTHER_BACKS}
    return {
        re.sub("[ -]", "_", name): (_FOLDER / f"{file}.png").read_bytes()
        for name, file in files.items()
    }


class Deck:
    """The styles in which cards can be written. Emojis join them once they are uploaded."""

    def __init__(self) -> None:
        self.styles: tuple[Style, ...] = (PLAIN, TERSE)  # The best looking comes first.

    async def upload(self, client: discord.Client) -> None:
        """Upload any card emojis that the application lacks, and then start using the emojis."""
        try:
            emojis = await _upload_missing(client)
        except InvalidBody as error:
            raise OutsideFailure(error) from None
        deck, backs = emojis[: len(ALL_CARDS) + 1], emojis[len(ALL_CARDS) + 1 :]
        other_backs = tuple(zip(_OTHER_BACKS, backs, strict=True))
        self.styles = (Style(deck, other_backs), PLAIN, TERSE)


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
