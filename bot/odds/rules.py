"""What the solver asks of a table's rules."""

from msgspec.structs import replace

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.round import Phase, Round
from bot.game.rules import CLASSIC, Rules
from bot.game.shoe import StackedShoe
from bot.game.variants import variant_of
from bot.game.wagers import Seat

# Naming what does not matter means that a new option counts until someone says otherwise.
# Insurance is a side bet, priced apart from the hand.
NO_EFFECT_ON_ODDS = frozenset(
    {"insurance", "penetration", "turns", "hints", "seats", "solo", "look", "reveal"}
    | {"min_bet", "max_bet", "bet_seconds", "turn_seconds"}
)
_DEFAULTS = {key: getattr(CLASSIC, key) for key in NO_EFFECT_ON_ODDS}


def odds_rules(rules: Rules) -> Rules:
    """The rules with every option that cannot change the odds at its default: a cache key."""
    return replace(rules, **_DEFAULTS)


def opening_moves(
    rules: Rules, cards: tuple[Card, ...], shown: tuple[Card, ...]
) -> tuple[Move, ...]:
    """The legal moves of a seat's only hand, from the check that tables use; () if closed."""
    hand = Hand(cards)
    if variant_of(rules).closes(rules, hand, 1):
        return ()
    return Round(rules, StackedShoe(b""), Hand(shown), (Seat(0, (hand,)),), Phase.TURNS).legal(0)
