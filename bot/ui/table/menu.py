"""The private menu behind an own table's More button, which leads to everything else."""

from typing import NamedTuple

from bot.ui.words.language import Phrase


class MenuButton(NamedTuple):
    """The usual `MenuEntry`: a button, with no news."""

    label: Phrase
    custom_id: str

    def line(self) -> None:
        return None

    def button(self) -> tuple[str, str]:
        return str(self.label), self.custom_id
