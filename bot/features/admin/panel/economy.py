"""The panel's page for the economy."""

from bot.features.admin.panel.editor import OPTION, editor
from bot.features.admin.panel.pages import PanelPage, page_layout
from bot.game.economy import Economy
from bot.game.parsing.options import ECONOMY_OPTIONS
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import Layout, separator
from bot.ui.option_menus import option_menu
from bot.ui.words.language import _
from bot.ui.words.options import change_line, option_line
from bot.ui.words.text import lines


def economy_page(economy: Economy, scope: int, editing: str | None, note: str | None) -> Layout:
    controls = []
    if option := ECONOMY_OPTIONS.get(editing or ""):
        current = getattr(economy, option.key)
        is_set = current != option.default
        controls = editor(scope, WHOLE_SERVER, option, current, option.default, is_set=is_set)
    return page_layout(
        PanelPage.ECONOMY,
        scope,
        lines(*(option_line(economy, key) for key in ECONOMY_OPTIONS)),
        separator(),
        note,
        option_menu(OPTION(scope), _("Change a setting…"), economy, ECONOMY_OPTIONS, editing),
        *controls,
    )


def what_changed(before: Economy, after: Economy, key: str) -> str:
    """The note that confirms a change to one economy setting."""
    if before == after:
        return _("✅ That setting already has this value.")
    return f"✅ {change_line(key, getattr(before, key), getattr(after, key))}"
