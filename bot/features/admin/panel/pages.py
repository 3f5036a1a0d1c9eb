"""The panel's pages, and the buttons that turn them."""

from enum import StrEnum, auto

import discord

from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.game.rules import GAME_KEYS
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import Component, Layout, button, channel_menu, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import Phrase, _, pgettext
from bot.ui.words.text import dotted


class PanelPage(StrEnum):
    """A page of the settings panel."""

    GAME = auto()
    TABLE = auto()
    ECONOMY = auto()
    SERVER = auto()


PAGE = Route[PanelPage, int]("panel")  # With the scope: a channel, or `WHOLE_SERVER`.
SCOPE = Route[PanelPage]("rules-scope")
# The onboarding feature answers this. It says whether the button follows an import.
SET_UP = Route[bool]("set-up", works_after_a_restore=True)

_TITLES = {
    PanelPage.GAME: Phrase("Game", "panel page"),
    PanelPage.TABLE: Phrase("Table", "panel page"),
    PanelPage.ECONOMY: Phrase("Economy", "panel page"),
    PanelPage.SERVER: Phrase("Server", "panel page"),
}
TABLE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
]


def page_of(key: str) -> PanelPage:
    """The page that shows an option."""
    if key in ECONOMY_OPTIONS:
        return PanelPage.ECONOMY
    return PanelPage.GAME if key in GAME_KEYS else PanelPage.TABLE


def scope_name(scope: int) -> str:
    return _("whole server") if scope == WHOLE_SERVER else f"<#{scope}>"


def page_layout(page: PanelPage, scope: int, *parts: str | Component | None) -> Layout:
    """A page with its heading and tabs.

    A page that applies to the whole server still carries the scope, so that the rules pages return
    to the same channel.
    """
    applies_to = scope if page in (PanelPage.GAME, PanelPage.TABLE) else WHOLE_SERVER
    heading = dotted(
        str(_TITLES[page]), None if page is PanelPage.SERVER else scope_name(applies_to)
    )
    tabs = (button(str(_TITLES[each]), PAGE(each, scope)) for each in PanelPage if each is not page)
    return layout(f"## {heading}", *parts, below=[row(*tabs), row(set_up_button())])


def set_up_button(*, after_an_import: bool = False) -> Component:
    # Translators: It starts a few guided steps that choose the server's main settings.
    return button(pgettext("button", "Set up"), SET_UP(after_an_import))


def scope_menu(page: PanelPage, scope: int) -> list[str | Component]:
    """The menu that chooses whether rules are set for the whole server or for one channel."""
    return [
        _("-# These controls change: {scope}").format(scope=scope_name(scope)),
        channel_menu(SCOPE(page), _("Whole server, or pick one channel…"), TABLE_CHANNELS, scope),
    ]
