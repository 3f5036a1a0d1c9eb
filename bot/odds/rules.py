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
# Insurance and the side bets are priced apart from the hand.
NO_EFFECT_ON_ODDS = frozenset(
    {"insurance", "side_bets", "penetration", "turns", "hints", "seats", "solo", "look", "reveal"}
    | {"min_bet", "max_bet", "bet_seconds", "turn_seconds"}
)
_DEFAULTS = {key: getattr(CLASSIC, key) for key in NO_EFFECT_ON_ODDS}


def odds_rules(rules: Rules) -> Rules:
    """The rules with every option that cannot change the odds at its default: a cache key."""
    return replace(rules, **_DEFAULTS)


def legal_moves(
    rules: Rules, hand: Hand, shown: tuple[Card, ...], hands: int = 1
) -> tuple[Move, ...]:
    """Those of one of a seat's `hands`, from the check that tables use; () if it is closed."""
    if variant_of(rules).closes(rules, hand, hands):
        return ()
    return Round(
        rules, StackedShoe(b""), Hand(shown), (Seat(0, (hand,) * hands),), Phase.TURNS
    ).legal(0)
