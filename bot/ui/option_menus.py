"""The menus that change a setting: one to choose the setting, and one to choose its value.

The admins' panel and a player's training rules both use them.
"""

from collections.abc import Iterable

from discord import SelectOption

from bot.game.economy import Economy
from bot.game.parsing.options import Value
from bot.game.rules import Rules
from bot.game.variants import PRESETS
from bot.ui.layout.components import Component, menu
from bot.ui.words.language import _
from bot.ui.words.options import option_title, value_in_words
from bot.ui.words.vocabulary import preset_note


def option_menu(
    custom_id: str,
    placeholder: str,
    settings: Rules | Economy,
    keys: Iterable[str],
    editing: str | None,
) -> Component:
    """The menu that chooses which option to edit."""
    choices = (
        SelectOption(
            label=option_title(key),
            value=key,
            description=value_in_words(key, getattr(settings, key)),
            default=key == editing,
        )
        for key in keys
    )
    return menu(custom_id, placeholder, choices)


def value_menu(custom_id: str, key: str, values: Iterable[Value], current: Value) -> Component:
    """The menu that chooses one option's value."""
    choices = (
        SelectOption(label=value_in_words(key, value), value=str(value), default=value == current)
        for value in values
    )
    return menu(custom_id, _("Choose…"), choices)


def preset_menu(custom_id: str) -> Component:
    """The menu that chooses a preset."""
    choices = (SelectOption(label=name, description=preset_note(name)) for name in PRESETS)
    return menu(custom_id, _("Use a preset…"), choices)
