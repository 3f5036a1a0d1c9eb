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
from bot.ui.layout.routes import FormRoute, Route
from bot.ui.player.coaching import edge_note
from bot.ui.words.language import _
from bot.ui.words.option_wording import WORDING
from bot.ui.words.options import (
    FEW_VALUES,
    change_lines,
    option_line,
    option_title,
    value_in_words,
    values_that_work,
)
from bot.ui.words.text import lines, number
from bot.ui.words.vocabulary import preset_note

# Each but the first starts with the channel whose rules are shown; then comes an option's key.
SCOPE = Route[()]("rules-scope")
PRESET = Route[int]("rules-preset")
OPTION = Route[int]("rules-option")
CLEAR = Route[int]("rules-clear")
VALUE = Route[int, str]("rules-value")
FORM = FormRoute[int, str]("rules-form")
TYPED = Route[int, str]("rules-typed")
INHERIT = Route[int, str]("rules-inherit")
# These end with the limits that were shown.
LIMITS_FORM = FormRoute[int, int, int]("rules-limits-form")
LIMITS = Route[int, int, int]("rules-limits")

RULE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.stage_voice,
    discord.ChannelType.forum,
]


def what_changed(before: Rules, after: Rules, channel_id: int) -> str:
    changes, channel = change_lines(before, after), f"<#{channel_id}>"
    if channel_id == WHOLE_SERVER:
        if not changes:
            return _("That's already how the whole server plays.")
        return lines(_("✅ From the next round in the whole server:"), *changes)
    if not changes:
        return _("That's already how {channel} plays.").format(channel=channel)
    return lines(_("✅ From the next round in {channel}:").format(channel=channel), *changes)


def panel(
    book: Rulebook, channel_id: int, edge: Edge, editing: str | None, note: str | None
) -> Layout:
    rules, own = book.rules(channel_id), book.own(channel_id)
    keys = variant_of(rules).options
    if channel_id == WHOLE_SERVER:
        title = _("## Rules for the whole server")
        legend, clear = _("-# ✏️ differs from the defaults"), _("Back to defaults")
    else:
        title = _("## Rules for {channel}").format(channel=f"<#{channel_id}>")
        legend, clear = _("-# ✏️ is set here, over the server's rules"), _("Use server's rules")
    return layout(
        title,
        lines(*(option_line(rules, key) + (" ✏️" if key in own else "") for key in keys)),
        legend if own else None,
        separator(),
        edge_note(edge),
        note,
        menu(OPTION(channel_id), _("Change a rule…"), _option_choices(rules, editing)),
        *(_editor(book, channel_id, RULE_OPTIONS[editing]) if editing in keys else ()),
        menu(PRESET(channel_id), _("Start again from a preset…"), _preset_choices()),
        channel_menu(SCOPE(), _("Whole server. Or pick one channel…"), RULE_CHANNELS, channel_id),
        row(
            button(_("Bet limits…"), LIMITS_FORM(channel_id, rules.min_bet, rules.max_bet)),
            button(clear, CLEAR(channel_id), enabled=bool(own)),
        ),
    )


def value_form(channel_id: int, option: Option) -> ui.Modal:
    field = text_field("value", option_title(option.key), values_that_work(option))
    return form(_("Change a rule"), TYPED(channel_id, option.key), field)


def limits_form(channel_id: int, low: int, high: int) -> ui.Modal:
    fields = (
        text_field(key, option_title(key), _("Such as 500 or 10k"), value=number(value))
        for key, value in (("min_bet", low), ("max_bet", high))
    )
    return form(_("Bet limits"), LIMITS(channel_id, low, high), *fields)


def _editor(book: Rulebook, channel_id: int, option: Option) -> list[str | Component]:
    key, current = option.key, getattr(book.rules(channel_id), option.key)
    inherited = value_in_words(key, getattr(book.inherited(channel_id), key))
    back = button(
        # Translators: A button. The value is written as in the list of rules.
        _("Back to {value}").format(value=inherited),
        INHERIT(channel_id, key),
        enabled=key in book.own(channel_id),
    )
    meaning = f"-# {WORDING[key].meaning}"
    if len(option.values) > FEW_VALUES:
        typed = button(_("Type a value…"), FORM(channel_id, key), discord.ButtonStyle.primary)
        return [meaning, row(typed, back)]
    choices = (
        SelectOption(label=value_in_words(key, value), value=str(value), default=value == current)
        for value in option.values
    )
    return [meaning, menu(VALUE(channel_id, key), _("Choose…"), choices), row(back)]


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
