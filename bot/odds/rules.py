"""What the solver asks of a table's rules."""

from functools import lru_cache

from msgspec.structs import replace

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.round import Phase, Round
from bot.game.rules import CLASSIC, OPTION_KEYS, Rules
from bot.game.shoe import StackedShoe
from bot.game.variants import Variant, variant_of
from bot.game.wagers import Seat

# Naming what does not matter means that a new option counts until someone says otherwise.
# Insurance and the side bets are priced apart from the hand.
NO_EFFECT_ON_ODDS = frozenset(
    {"insurance", "side_bets", "penetration", "turns", "hints", "seats", "solo", "look", "reveal"}
    | {"solo_public", "solo_games", "solo_shoe"}
    | {"min_bet", "max_bet", "bet_seconds", "turn_seconds"}
)
RULE_SETS_KEPT = 64  # How many stay ready for drills. Each takes tens of kilobytes.


@lru_cache(maxsize=256)  # So that the other caches' keys share one copy.
def odds_rules(rules: Rules) -> Rules:
    """The rules with every option that cannot change the odds at its default: a cache key."""
    unused = options_without_effect(variant_of(rules))
    return replace(rules, **{key: getattr(CLASSIC, key) for key in unused})


def options_without_effect(variant: Variant) -> frozenset[str]:
    """The options that bear on no game's odds, and those that this game does not have."""
    return NO_EFFECT_ON_ODDS | (set(OPTION_KEYS) - {"variant", *variant.options})


def has_index_plays(rules: Rules) -> bool:
    """Whether Hi-Lo indices make sense for this game. Each is for a hand against one upcard."""
    return variant_of(rules).dealer_cards_shown == 1


def indices_fit_longer_hands(rules: Rules) -> bool:
    """Whether a total plays alike however many cards make it. A bonus or a Charlie spoils that."""
    variant = variant_of(rules)
    return not (variant.bonuses or variant.charlie(rules))


def legal_moves(
    rules: Rules, hand: Hand, shown: tuple[Card, ...], hands: int = 1
) -> tuple[Move, ...]:
    """The legal moves of one of a seat's `hands`, as a table checks them. Empty if it is closed."""
    if variant_of(rules).closes(rules, hand, hands):
        return ()
    return Round(
        rules, StackedShoe(b""), Hand(shown), (Seat(0, (hand,) * hands),), Phase.TURNS
    ).legal(0)
