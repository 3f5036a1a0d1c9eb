"""Autocomplete. It shows nothing about a server, so it needs no permission check."""

from collections.abc import Iterable, Mapping
from itertools import islice

from discord.app_commands import Choice

from bot.game.parsing.options import Option, fold
from bot.game.refusals import Refusal
from bot.game.variants import PRESETS
from bot.ui.words.options import (
    find_option,
    option_label,
    read_value,
    suggested_values,
    value_in_words,
)

MOST_SUGGESTIONS = 25  # Discord refuses a longer list.


def presets(typed: str) -> list[Choice[str]]:
    """Suggest the presets whose names contain the typed text."""
    return _matching(((name, name) for name in PRESETS), typed)


def keys(options: Mapping[str, Option], typed: str) -> list[Choice[str]]:
    """Suggest the options whose title or key contains the typed text."""
    return _matching(((option_label(key), key) for key in options), typed)


def values(options: Mapping[str, Option], key: str | None, typed: str) -> list[Choice[str]]:
    """Suggest values for an option: the typed one if it is valid, or else those that match."""
    try:
        option = find_option(options, key or "")
    except Refusal:
        return []
    try:
        value = read_value(option, typed)
    except Refusal:
        named = ((value_in_words(option.key, v), str(v)) for v in suggested_values(option))
        return _matching(named, typed)
    return [Choice(name=value_in_words(option.key, value), value=str(value) or "off")]


def _matching(named: Iterable[tuple[str, str]], typed: str) -> list[Choice[str]]:
    found = (Choice(name=name, value=value) for name, value in named if fold(typed) in fold(name))
    return list(islice(found, MOST_SUGGESTIONS))
