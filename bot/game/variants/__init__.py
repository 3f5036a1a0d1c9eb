"""The games a table can deal. Nothing outside this package compares a variant's name."""

from msgspec.structs import replace

from bot.game.rules import Rules
from bot.game.variants.blackjack import Blackjack
from bot.game.variants.double_exposure import DoubleExposure
from bot.game.variants.free_bet import FreeBet
from bot.game.variants.pontoon import Pontoon
from bot.game.variants.spanish import Spanish

Variant = Blackjack

VARIANTS: dict[str, Variant] = {
    variant.name: variant
    for variant in (
        Blackjack(),
        Pontoon(),
        Spanish(),
        FreeBet(),
        DoubleExposure(),
    )
}
Rules.variant_names = VARIANTS.keys()

PRESETS = {
    name: replace(rules, variant=variant.name)
    for variant in VARIANTS.values()
    for name, rules in variant.presets.items()
}


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.variant]
