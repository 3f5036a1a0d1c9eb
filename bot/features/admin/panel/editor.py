"""The controls that choose one option and change it, alike for rules and the economy."""

from discord import ButtonStyle, ui

from bot.features.admin.panel.pages import scope_name
from bot.game.parsing.options import Option, Value
from bot.ui.layout.components import Component, button, row
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.option_menus import value_menu
from bot.ui.words.language import _
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import (
    FEW_VALUES,
    option_title,
    value_in_message,
    value_in_words,
    values_that_work,
)
from bot.ui.words.text import labelled, lines

# Each starts with the panel's scope; then comes an option's key.
OPTION = Route[int]("rules-option")
VALUE = Route[int, str]("rules-value")
FORM = FormRoute[int, str]("rules-form")
TYPED = Route[int, str]("rules-typed")
INHERIT = Route[int, str]("rules-inherit")


def editor(
    scope: int, applies_to: int, option: Option, current: Value, inherited: Value, *, is_set: bool
) -> list[str | Component]:
    """The controls for one option: a menu or a form for its value, and a button to unset it."""
    key = option.key
    # Translators: A button. The value is written as in the list of rules.
    label = _("Back to {value}").format(value=value_in_words(key, inherited))
    back = button(label, INHERIT(scope, key), enabled=is_set)
    caption = lines(
        labelled(_caption(key, applies_to), f"**{value_in_message(key, current)}**"),
        f"-# {WORDING[key].meaning}",
    )
    if option.takes_text or len(option.values) > FEW_VALUES:
        return [
            caption,
            row(button(_("Type a value…"), FORM(scope, key), ButtonStyle.primary), back),
        ]
    return [caption, value_menu(VALUE(scope, key), key, option.values, current), row(back)]


def value_form(scope: int, applies_to: int, option: Option) -> ui.Modal:
    field = text_field("value", option_title(option.key), values_that_work(option))
    caption = _caption(option.key, applies_to)
    return form(_("Change a setting"), TYPED(scope, option.key), caption, field)


def _caption(key: str, applies_to: int) -> str:
    return f"**{option_title(key)}** · {scope_name(applies_to)}"
