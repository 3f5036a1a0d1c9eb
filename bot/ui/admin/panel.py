"""The private panel for table rules. Each control changes only its own option."""

import discord
from discord import SelectOption, ui

from bot.engine.rulebook import Rulebook
from bot.game.parsing.options import RULE_OPTIONS, Option
from bot.game.rules import Rules
from bot.game.variants import PRESETS, variant_of
from bot.odds.results import Edge
from bot.store.servers import WHOLE_SERVER
from bot.ui.layout.components import (
    Component,
    Layout,
    button,
    channel_menu,
    layout,
    menu,
    row,
    separator,
)
from bot.ui.layout.forms import form, text_field
from bot.ui.layout.routes import Route
from bot.ui.player.coaching import edge_note
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import (
    FEW_VALUES,
    change_lines,
    option_line,
    option_title,
    value_in_words,
    values_that_work,
)
from bot.ui.words.text import lines
from bot.ui.words.vocabulary import preset_note

# Each but the first starts with the channel whose rules are shown; then comes an option's key.
SCOPE = Route[()]("rules-scope")
PRESET = Route[int]("rules-preset")
OPTION = Route[int]("rules-option")
CLEAR = Route[int]("rules-clear")
VALUE = Route[int, str]("rules-value")
FORM = Route[int, str]("rules-form")
TYPED = Route[int, str]("rules-typed")
INHERIT = Route[int, str]("rules-inherit")
# These end with the limits that were shown.
LIMITS_FORM = Route[int, int, int]("rules-limits-form")
LIMITS = Route[int, int, int]("rules-limits")

RULE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
]


def scope_name(channel_id: int) -> str:
    return "the whole server" if channel_id == WHOLE_SERVER else f"<#{channel_id}>"


def what_changed(before: Rules, after: Rules, channel_id: int) -> str:
    if not (changes := change_lines(before, after)):
        return f"That's already how {scope_name(channel_id)} plays."
    return lines(f"✅ From the next round in {scope_name(channel_id)}:", *changes)


def panel(
    book: Rulebook, channel_id: int, edge: Edge, editing: str | None, note: str | None
) -> Layout:
    rules, own = book.rules(channel_id), book.own(channel_id)
    keys = variant_of(rules).options
    on_server = channel_id == WHOLE_SERVER
    legend = "differs from the defaults" if on_server else "is set here, over the server's rules"
    return layout(
        f"## Rules for {scope_name(channel_id)}",
        lines(*(option_line(rules, key) + (" ✏️" if key in own else "") for key in keys)),
        f"-# ✏️ {legend}" if own else None,
        separator(),
        edge_note(edge),
        note,
        menu(OPTION(channel_id), "Change a rule…", _option_choices(rules, editing)),
        *(_editor(book, channel_id, RULE_OPTIONS[editing]) if editing in keys else ()),
        menu(PRESET(channel_id), "Start again from a preset…", _preset_choices()),
        channel_menu(SCOPE(), "Whole server. Or pick one channel…", RULE_CHANNELS, channel_id),
        row(
            button("Bet limits…", LIMITS_FORM(channel_id, rules.min_bet, rules.max_bet)),
            button(
                "Back to defaults" if on_server else "Use server's rules",
                CLEAR(channel_id),
                enabled=bool(own),
            ),
        ),
    )


def value_form(channel_id: int, option: Option) -> ui.Modal:
    field = text_field("value", option_title(option.key), values_that_work(option))
    return form("Change a rule", TYPED(channel_id, option.key), field)


def limits_form(channel_id: int, low: int, high: int) -> ui.Modal:
    fields = (
        text_field(key, option_title(key), "Such as 500 or 10k", value=f"{value:,}")
        for key, value in (("min_bet", low), ("max_bet", high))
    )
    return form("Bet limits", LIMITS(channel_id, low, high), *fields)


def _editor(book: Rulebook, channel_id: int, option: Option) -> list[str | Component]:
    key, current = option.key, getattr(book.rules(channel_id), option.key)
    inherited = value_in_words(key, getattr(book.inherited(channel_id), key))
    back = button(
        f"Back to {inherited}",
        INHERIT(channel_id, key),
        enabled=key in book.own(channel_id),
    )
    meaning = f"-# {WORDING[key].meaning}"
    if len(option.values) > FEW_VALUES:
        typed = button("Type a value…", FORM(channel_id, key), discord.ButtonStyle.primary)
        return [meaning, row(typed, back)]
    choices = (
        SelectOption(label=value_in_words(key, value), value=str(value), default=value == current)
        for value in option.values
    )
    return [meaning, menu(VALUE(channel_id, key), "Choose…", choices), row(back)]


def _option_choices(rules: Rules, editing: str | None) -> list[SelectOption]:
    return [
        SelectOption(
            label=option_title(key),
            value=key,
            description=value_in_words(key, getattr(rules, key)),
            default=key == editing,
        )
        for key in variant_of(rules).options
    ]


def _preset_choices() -> list[SelectOption]:
    return [SelectOption(label=name, description=preset_note(name)) for name in PRESETS]
