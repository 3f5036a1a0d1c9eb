"""The games a table can deal. Nothing outside this package compares a variant's name."""

from bot.game.rules import CLASSIC, Rules
from bot.game.variants.blackjack import Blackjack as Variant
from bot.game.variants.pontoon import Pontoon

__all__ = ["PRESETS", "Variant", "variant_of"]

_VARIANTS = {"blackjack": Variant(), "pontoon": Pontoon()}
PRESETS = {
    "classic": CLASSIC,
    "downtown": Rules(decks=2, hit_soft_17=True, surrender=False),
    "single-deck": Rules(
        decks=1, hit_soft_17=True, double_after_split=False, surrender=False, penetration=50
    ),
    "european": Rules(peek=False, double_on="9-11", max_hands=2, surrender=False),
    "pontoon": Rules(variant="pontoon", decks=2, hit_soft_17=True, split_on="rank", max_hands=3),
}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules.variant]
