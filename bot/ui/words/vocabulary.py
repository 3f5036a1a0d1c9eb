"""Finds each variant's words in `bot.ui.words.variants`, by the variant's name."""

from importlib import import_module

from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.game.variants import PRESETS, VARIANTS
from bot.ui.words.variants.blackjack import Words as Vocabulary

__all__ = ["VOCABULARIES", "Vocabulary", "move_at", "preset_note", "vocabulary_of"]

VOCABULARIES: dict[str, Vocabulary] = {
    name: import_module(f"bot.ui.words.variants.{name.replace('-', '_')}").Words()
    for name in VARIANTS
}


def vocabulary_of(rules: Rules) -> Vocabulary:
    return VOCABULARIES[rules.variant]


def preset_note(name: str) -> str:
    """A preset's one-line description."""
    return str(vocabulary_of(PRESETS[name]).presets[name])


def move_at(position: Position, move: Move) -> str:
    """A move's name in a position, as its button shows it."""
    return vocabulary_of(position.rules).move_on(position.rules, position.hand, move)
