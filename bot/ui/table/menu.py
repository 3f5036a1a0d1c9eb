"""The private menu behind a table's More button."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.table.view import FeatureNote
from bot.session.ports import Link
from bot.ui.layout.components import Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.table.buttons import menu_buttons
from bot.ui.table.house import Presenter
from bot.ui.words.language import Phrase, _
from bot.ui.words.links import go_to
from bot.ui.words.text import lines, sentences

FRIENDS = Route[()]("play-with-friends", needs_member_permissions=True)


class MenuButton(NamedTuple):
    """The usual `FeatureNote` in the menu: a button, with no line."""

    label: Phrase
    custom_id: str

    def line(self) -> None:
        return None

    def button(self) -> tuple[str, str]:
        return str(self.label), self.custom_id


# Translators: A button that opens the channel's shared table.
PLAY_WITH_FRIENDS = MenuButton(Phrase("Play with friends"), FRIENDS())


def menu_layout(presenter: Presenter, entries: Sequence[FeatureNote], help_id: str) -> Layout:
    """The menu: any `entries`, and then every button that the table may have had no room for."""
    ways_on = [button(*each) for entry in entries if (each := entry.button())]
    spare = [each for each in menu_buttons(presenter, help_id) if each not in ways_on]
    return layout(
        lines(_("## More"), *(entry.line() for entry in entries)), below=[row(*ways_on, *spare)]
    )


def with_friends(table: Link | None) -> Layout:
    """What replaces the menu once it has brought up the channel's shared table."""
    how = _("Tap a bet at the shared table to sit down. Your friends can do the same.")
    return layout(lines(f"## {PLAY_WITH_FRIENDS.label}", sentences(how, go_to(table))))
