"""The games a table can deal. Nothing outside this package compares a variant's name."""

from bot.game.rules import Rules
from bot.game.variants.blackjack import Blackjack as Variant
from bot.game.variants.pontoon import Pontoon

__all__ = ["Variant", "variant_of"]

_VARIANTS = {"blackjack": Variant(), "pontoon": Pontoon()}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules.variant]
