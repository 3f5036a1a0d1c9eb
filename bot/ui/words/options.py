"""The options of tables and of the economy, in plain words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.game.economy import Economy
from bot.game.parsing.currency import CUSTOM_EMOJI, LONGEST_NAME
from bot.game.parsing.options import (
    Option,
    OptionWhy,
    UnknownOption,
    Value,
    fold,
    means_no,
    parse_value,
)
from bot.game.refusals import Refusal
from bot.game.rules import Rules, differences
from bot.game.variants import PRESETS, variant_of
from bot.game.wagers import has_side_bets, offers_side_bets
from bot.ui.words.language import _, cached_by_language, ngettext
from bot.ui.words.option_wording import WORDING
from bot.ui.words.text import (
    dotted,
    either,
    labelled,
    number,
    verbatim,
)
from bot.ui.words.typed import LONGEST, in_english, without_currency
from bot.ui.words.vocabulary import vocabulary_of

FEW_VALUES = 10
_DEFAULT_WORDS = ("default", "inherit", "reset")


def option_title(key: str) -> str:
    return str(WORDING[key].title)


def value_in_words(key: str, value: Any) -> str:
    """An option's value as plain text, for a label, a menu or a file."""
    wording = WORDING[key]
    if value in wording.values:
        return str(wording.values[value])
    if key == "currency_emoji":
        return CUSTOM_EMOJI.sub(r":\g<name>:", value)
    return wording.amount(value) if isinstance(value, int) else str(value)


def value_in_message(key: str, value: Any) -> str:
    """An option's value for a message's text, where an emoji is drawn and a name is escaped."""
    if key == "currency_name" and value:
        return verbatim(value)
    return str(value) if key == "currency_emoji" and value else value_in_words(key, value)


def values_that_work(option: Option) -> str:
    """The values that an option accepts, in words."""
    if option.key == "currency_name":
        return _("a name of up to {most} characters, such as gems").format(most=LONGEST_NAME)
    if option.key == "currency_emoji":
        return _("an emoji such as 💎, or one of this server's own")
    if isinstance(option.values, range):
        return _span(option.values, option.unit)
    if isinstance(option.default, bool):
        return _("`yes` or `no`")
    return either(f"`{value}`" for value in option.values)


def find_option(options: Mapping[str, Option], typed: str) -> Option:
    """Find an option by its key, title or label, or refuse."""
    for key, option in options.items():
        if fold(typed) in (fold(key), fold(option_title(key)), fold(option_label(key))):
            return option
    raise Refusal(UnknownOption(tuple(options)))


def preset_name(typed: str) -> str:
    """The exact name of the preset that someone typed. An unknown name is refused."""
    for name in PRESETS:
        if fold(typed) == fold(name):
            return name
    raise Refusal(OptionWhy.UNKNOWN_PRESET)


def find_preset(typed: str) -> Rules:
    return PRESETS[preset_name(typed)]


def read_value(option: Option, typed: str) -> Value:
    """Read a typed value for an option, either as the bot writes it or as the parser takes it."""
    if option.takes_text:
        is_usual = means_no(in_english(typed)) or fold(typed) == fold(
            value_in_words(option.key, "")
        )
        return "" if is_usual else parse_value(option, typed)
    words = {value: str(name) for value, name in WORDING[option.key].values.items()}
    shown = {value: value_in_words(option.key, value) for value in suggested_values(option)}
    digits = re.sub("[^0-9]", "", typed[:LONGEST])
    if digits and isinstance(option.values, range) and int(digits) in option.values:
        shown[int(digits)] = value_in_words(option.key, int(digits))
    for value, name in (words | shown).items():
        if fold(name) == fold(typed):  # It is as the bot writes it.
            return value
    if option.unit == "chips":
        typed = without_currency(typed)
    return parse_value(option, in_english(typed))


def read_change(option: Option, typed: str) -> Value | None:
    """Read a typed value for an option, or return None if it asks for the default."""
    return None if fold(in_english(typed)) in _DEFAULT_WORDS else read_value(option, typed)


def option_label(key: str) -> str:
    """An option's title followed by its key, as autocomplete shows it."""
    return f"{option_title(key)} ({key})"


def suggested_values(option: Option) -> Sequence[Value]:
    """The values to suggest: all if there are few, or else the lowest, default and highest."""
    values = option.values
    if len(values) <= FEW_VALUES:
        return values
    return sorted({int(values[0]), int(option.default), int(values[-1])})


def change_line(key: str, old: Value, new: Value) -> str:
    change = f"{value_in_message(key, old)} → **{value_in_message(key, new)}**"
    return labelled(option_title(key), change)


def change_lines(before: Rules, after: Rules) -> list[str]:
    """A line for each changed rule that applies to the new game."""
    return [
        change_line(key, getattr(before, key), value)
        for key, value in differences(before, after).items()
        if key in variant_of(after).options
    ]


def option_line(settings: Rules | Economy, key: str) -> str:
    value = value_in_message(key, getattr(settings, key))
    if key == "side_bets" and isinstance(settings, Rules) and has_side_bets(settings):
        value = value if offers_side_bets(settings) else _("only with 4 decks or more")
    return labelled(option_title(key), f"**{value}**")


def option_lines(rules: Rules) -> list[str]:
    return [option_line(rules, key) for key in variant_of(rules).options]


@cached_by_language
def headline(rules: Rules) -> str:
    """The main rules in one line: payouts, any Charlie, soft 17 and the number of decks."""
    charlie = variant_of(rules).charlie(rules)
    return dotted(
        vocabulary_of(rules).pays(rules),
        _("{cards}-card Charlie").format(cards=charlie) if charlie else None,
        _("Dealer hits soft 17") if rules.hit_soft_17 else _("Dealer stands on soft 17"),
        ngettext("{decks} deck", "{decks} decks", rules.decks).format(decks=rules.decks),
    )


def _span(values: range, unit: str) -> str:
    most = values[-1]
    low, high = number(values[0]), number(most)
    match unit:
        case "chips":  # With no unit, because a server may have its own name for chips.
            # Translators: A range of amounts, as in "1 to 5,000".
            return _("{low} to {high}").format(low=low, high=high)
        case "decks":
            return ngettext("{low} to {high} deck", "{low} to {high} decks", most).format(
                low=low, high=high
            )
        case "hands":
            return ngettext("{low} to {high} hand", "{low} to {high} hands", most).format(
                low=low, high=high
            )
        case "seats":
            return ngettext("{low} to {high} seat", "{low} to {high} seats", most).format(
                low=low, high=high
            )
        case "seconds":
            return ngettext("{low} to {high} second", "{low} to {high} seconds", most).format(
                low=low, high=high
            )
        case "minutes":
            return ngettext("{low} to {high} minute", "{low} to {high} minutes", most).format(
                low=low, high=high
            )
        case "hours":
            return ngettext("{low} to {high} hour", "{low} to {high} hours", most).format(
                low=low, high=high
            )
        case "days":
            return ngettext("{low} to {high} day", "{low} to {high} days", most).format(
                low=low, high=high
            )
        case "percent":
            return _("{low} to {high} percent").format(low=low, high=high)
    raise LookupError(f"There are no words for {unit}")
