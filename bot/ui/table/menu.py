"""The private menu behind a table's More button."""

from typing import NamedTuple

from bot.ui.layout.components import Layout, layout, row
from bot.ui.table.buttons import menu_buttons
from bot.ui.table.house import Presenter
from bot.ui.words.language import Phrase, _


class MenuButton(NamedTuple):
    """The usual `MenuEntry`: a button, with no news."""

    label: Phrase
    custom_id: str

    def line(self) -> None:
        return None

    def button(self) -> tuple[str, str]:
        return str(self.label), self.custom_id


def menu_layout(presenter: Presenter) -> Layout:
    """The menu, with every button that the table may have had no room for."""
    return layout(_("## More"), below=[row(*menu_buttons(presenter))])
