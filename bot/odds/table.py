"""What the solver asks of a table's rules."""

from bot.game.cards import Card
from bot.game.hand import Hand, Move
from bot.game.round import Phase, Round, Seat
from bot.game.rules import Rules
from bot.game.shoe import StackedShoe
from bot.game.variants import variant_of

# Naming what does not matter means that a new option counts until someone says otherwise.
# Insurance is a side bet, priced apart from the hand.
NO_EFFECT_ON_ODDS = frozenset(
    {"insurance", "penetration", "turns", "hints", "seats"}
    | {"min_bet", "max_bet", "bet_seconds", "turn_seconds"}
)


def odds_rules(rules: Rules) -> Rules:
    """The rules with every option that cannot change the odds at its default: a cache key."""
    keys = (key for key in variant_of(rules).options if key not in NO_EFFECT_ON_ODDS)
    return Rules(**{key: getattr(rules, key) for key in keys})


def opening_moves(rules: Rules, cards: tuple[Card, ...], upcard: Card | None) -> tuple[Move, ...]:
    """The legal moves of a seat's only hand, from the check that tables use; () if closed."""
    hand = Hand(cards)
    if variant_of(rules).closes(rules, hand, 1):
        return ()
    dealer = Hand(() if upcard is None else (upcard,))
    return Round(rules, StackedShoe(b""), dealer, (Seat(0, (hand,)),), Phase.TURNS).legal(0)
