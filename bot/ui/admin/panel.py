"""The private panel for table rules. Each control changes only its own option."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import SelectOption, ui

from bot.engine.rulebook import Rulebook
from bot.game.options import RULE_OPTIONS, Option
from bot.game.rules import PRESETS, Rules
from bot.game.variants import variant_of
from bot.store.servers import WHOLE_SERVER
from bot.ui.coaching import edge_note
from bot.ui.components import Item, button, card, form, route, text_field
from bot.ui.options import (
    FEW_VALUES,
    WORDING,
    change_lines,
    option_line,
    value_in_words,
    values_that_work,
)
from bot.ui.text import lines

SCOPE, PRESET, OPTION, VALUE = "rules-scope", "rules-preset", "rules-option", "rules-value"
FORM, TYPED, INHERIT, CLEAR = "rules-form", "rules-typed", "rules-inherit", "rules-clear"
LIMITS_FORM, LIMITS = "rules-limits-form", "rules-limits"

RULE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
]
PRESET_NOTES = {
    "classic": "6 decks, dealer stops on soft 17, surrender",
    "downtown": "2 decks, dealer draws on soft 17, no surrender",
    "single-deck": "1 deck, dealer draws on soft 17, no double after a split",
    "european": "No early check for blackjack, double on 9 to 11",
    "pontoon": "Hidden dealer cards, five-card tricks, ties lose",
}


def scope_name(channel_id: int) -> str:
    return "the whole server" if channel_id == WHOLE_SERVER else f"<#{channel_id}>"


def what_changed(before: Rules, after: Rules, channel_id: int) -> str:
    if not (changes := change_lines(before, after)):
        return f"That's already how {scope_name(channel_id)} plays."
    return lines(f"✅ From the next round in {scope_name(channel_id)}:", *changes)


def panel(
    book: Rulebook, channel_id: int, edge: float | None, editing: str | None, note: str | None
) -> ui.LayoutView:
    rules, own = book.rules(channel_id), book.own(channel_id)
    keys = variant_of(rules).options
    on_server = channel_id == WHOLE_SERVER
    legend = "differs from the defaults" if on_server else "is set here, over the server's rules"
    return card(
        f"## Rules for {scope_name(channel_id)}",
        lines(*(option_line(rules, key) + (" ✏️" if key in own else "") for key in keys)),
        f"-# ✏️ {legend}" if own else None,
        ui.Separator(),
        edge_note(edge),
        note,
        _menu(route(OPTION, channel_id), "Change a rule…", _option_choices(rules, editing)),
        *(_editor(book, channel_id, RULE_OPTIONS[editing]) if editing in keys else ()),
        _menu(route(PRESET, channel_id), "Start again from a preset…", _preset_choices()),
        _scope_menu(channel_id),
        ui.ActionRow(
            button("Bet limits…", route(LIMITS_FORM, channel_id, rules.min_bet, rules.max_bet)),
            button(
                "Back to defaults" if on_server else "Use server's rules",
                route(CLEAR, channel_id),
                enabled=bool(own),
            ),
        ),
    )


def value_form(channel_id: int, option: Option) -> ui.Modal:
    field = text_field("value", WORDING[option.key].title, values_that_work(option))
    return form("Change a rule", route(TYPED, channel_id, option.key), field)


def limits_form(channel_id: int, low: int, high: int) -> ui.Modal:
    fields = (
        text_field(key, WORDING[key].title, "Such as 500 or 10k", value=f"{value:,}")
        for key, value in (("min_bet", low), ("max_bet", high))
    )
    return form("Bet limits", route(LIMITS, channel_id, low, high), *fields)


def _editor(book: Rulebook, channel_id: int, option: Option) -> list[str | Item]:
    key, current = option.key, getattr(book.rules(channel_id), option.key)
    inherited = value_in_words(key, getattr(book.inherited(channel_id), key))
    back = button(
        f"Back to {inherited}",
        route(INHERIT, channel_id, key),
        enabled=key in book.own(channel_id),
    )
    meaning = f"-# {WORDING[key].meaning}"
    if len(option.values) > FEW_VALUES:
        typed = button("Type a value…", route(FORM, channel_id, key), discord.ButtonStyle.primary)
        return [meaning, ui.ActionRow(typed, back)]
    choices = (
        SelectOption(label=value_in_words(key, value), value=str(value), default=value == current)
        for value in option.values
    )
    return [meaning, _menu(route(VALUE, channel_id, key), "Choose…", choices), ui.ActionRow(back)]


def _option_choices(rules: Rules, editing: str | None) -> list[SelectOption]:
    return [
        SelectOption(
            label=WORDING[key].title,
            value=key,
            description=value_in_words(key, getattr(rules, key)),
            default=key == editing,
        )
        for key in variant_of(rules).options
    ]


def _preset_choices() -> list[SelectOption]:
    return [SelectOption(label=name, description=PRESET_NOTES[name]) for name in PRESETS]


def _menu(custom_id: str, placeholder: str, choices: Iterable[SelectOption]) -> Item:
    menu: ui.Select[Any] = ui.Select(
        custom_id=custom_id, placeholder=placeholder, options=list(choices)
    )
    return ui.ActionRow(menu)


def _scope_menu(channel_id: int) -> Item:
    menu: ui.ChannelSelect[Any] = ui.ChannelSelect(
        custom_id=SCOPE,
        placeholder="Whole server. Or pick one channel…",
        channel_types=RULE_CHANNELS,
        min_values=0,
        default_values=[discord.Object(channel_id)] if channel_id != WHOLE_SERVER else [],
    )
    return ui.ActionRow(menu)
