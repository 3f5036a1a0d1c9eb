"""Finds each variant's words in `bot.ui.words.variants`, by the variant's name."""

from importlib import import_module

from bot.game.parsing.options import RULE_OPTIONS
from bot.game.rules import Rules
from bot.game.variants import PRESETS
from bot.ui.words.variants.blackjack import Words as Vocabulary

__all__ = ["VOCABULARIES", "Vocabulary", "preset_note", "vocabulary_of"]

VOCABULARIES: dict[str, Vocabulary] = {
    name: import_module(f"bot.ui.words.variants.{name.replace('-', '_')}").Words()
    for name in map(str, RULE_OPTIONS["variant"].values)
}


def vocabulary_of(rules: Rules) -> Vocabulary:
    return VOCABULARIES[rules.variant]


def preset_note(name: str) -> str:
    return str(vocabulary_of(PRESETS[name]).presets[name])
