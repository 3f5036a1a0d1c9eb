"""The panel's pages, and the buttons that turn them."""

from enum import StrEnum, auto

import discord

from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.game.rules import GAME_KEYS
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import Component, Layout, button, channel_menu, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import Phrase, _
from bot.ui.words.text import dotted


class Page(StrEnum):
    GAME = auto()
    TABLE = auto()
    ECONOMY = auto()
    SERVER = auto()


PAGE = Route[Page, int]("panel")  # With the scope: a channel, or `WHOLE_SERVER`.
SCOPE = Route[Page]("rules-scope")

_TITLES = {
    Page.GAME: Phrase("Game", "panel page"),
    Page.TABLE: Phrase("Table", "panel page"),
    Page.ECONOMY: Phrase("Economy", "panel page"),
    Page.SERVER: Phrase("Server", "panel page"),
}
_RULE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
]


def page_of(key: str) -> Page:
    if key in ECONOMY_OPTIONS:
        return Page.ECONOMY
    return Page.GAME if key in GAME_KEYS else Page.TABLE


def scope_name(scope: int) -> str:
    return _("whole server") if scope == WHOLE_SERVER else f"<#{scope}>"


def page_layout(page: Page, scope: int, *parts: str | Component | None) -> Layout:
    """A page with no scope of its own still keeps it, for the way back."""
    applies_to = scope if page in (Page.GAME, Page.TABLE) else WHOLE_SERVER
    heading = dotted(str(_TITLES[page]), None if page is Page.SERVER else scope_name(applies_to))
    tabs = (button(str(_TITLES[each]), PAGE(each, scope)) for each in Page if each is not page)
    return layout(f"## {heading}", *parts, below=[row(*tabs)])


def scope_menu(page: Page, scope: int) -> list[str | Component]:
    return [
        _("-# These controls change: {scope}").format(scope=scope_name(scope)),
        channel_menu(SCOPE(page), _("Whole server. Or pick one channel…"), _RULE_CHANNELS, scope),
    ]
