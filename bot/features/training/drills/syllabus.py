"""Every spot of a game's chart: the hands that make it, and how much there is to learn at it."""

from functools import lru_cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bot.game.cards import Card, is_ace, points, rank
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import NOMINAL_BET, Position, Spot
from bot.game.training import skill_key
from bot.game.variants import variant_of
from bot.odds.chart import solved_spots, strategy_chart
from bot.odds.packed import Packed, decode_examples
from bot.odds.rules import RULE_SETS_KEPT, odds_rules

OBVIOUS_MARGIN = 0.15  # Of a bet.
_DEALER_STANDS_ON = 17
_LOWEST_AFTER_A_SOUND_DOUBLE = 11


class Topic(Struct, frozen=True, array_like=True):
    """One spot of the strategy chart, as something to learn."""

    spot: Spot
    key: str
    move: Move  # The basic strategy move.
    hands: bytes  # Encoded examples, for `deal`.
    long_hands: bytes  # Those whose number of cards makes them a hit instead.
    margin: float  # Over the next best move, for each chip bet.
    at_stake: float  # What the likeliest miss costs.
    is_obvious: bool


def topics(rules: Rules) -> list[Topic]:
    """Every spot at which these rules give the player a choice of moves."""
    return _topics(odds_rules(rules)).unpack()


def deal(rules: Rules, hands: bytes, chance: Random) -> Position:
    """One of a topic's hands, in real cards that one shoe could hold."""
    examples = decode_examples(hands)
    (example,) = chance.choices(examples, [each.chance for each in examples])
    shoe = list(variant_of(rules).deck * rules.decks)
    chance.shuffle(shoe)

    def take(like: Card, *, same_rank: bool = False) -> Card:
        likeness = rank if same_rank else points
        shoe.remove(card := next(each for each in shoe if likeness(each) == likeness(like)))
        return card

    hand = example.hand
    wanted = list(hand.cards)
    if not hand.split:  # A split hand keeps its order: the first card says what was split.
        wanted.sort(key=lambda card: (is_ace(card), card))  # No early total ends the hand.
    # Whether two ten-value cards are a pair can go by their ranks.
    by_rank = len(wanted) == 2 and points(wanted[0]) == points(wanted[1])
    cards = [take(card, same_rank=by_rank) for card in wanted]
    if len(cards) == 2 and not hand.split:
        chance.shuffle(cards)
    dealt = replace(hand, cards=tuple(cards), stake=0, free=0 if hand.stake else NOMINAL_BET)
    shown = tuple(map(take, example.shown))
    return Position(rules, dealt, shown, rules.max_hands if hand.split else 1)


@lru_cache(maxsize=RULE_SETS_KEPT)
def _topics(rules: Rules) -> Packed[Topic]:
    chart, found = strategy_chart(rules), []
    for solved in (each for each in solved_spots(rules) if len(each.gains) > 1):
        spot, hands, long_hands = solved.spot, solved.hands, solved.long_hands
        hand = decode_examples(hands)[0].hand
        if move := chart.move(spot, solved.gains, len(hand.cards)):
            margin, at_stake, is_obvious = _stakes(hand, solved.gains, move)
            key, is_obvious = skill_key(rules.variant, spot, move), is_obvious and not long_hands
            found.append(Topic(spot, key, move, hands, long_hands, margin, at_stake, is_obvious))
    return Packed(list[Topic], found)


def _stakes(hand: Hand, gains: dict[Move, float], best: Move) -> tuple[float, float, bool]:
    """The best move's margin, the cost of the likeliest mistake, and whether the move is obvious.

    It assumes that a beginner's instinct is to play as the dealer does.
    """
    instinct = Move.HIT if hand.total.value < _DEALER_STANDS_ON else Move.STAND
    margin = gains[best] - max(gain for move, gain in gains.items() if move is not best)
    if hand.doubled and hand.total.value < _LOWEST_AFTER_A_SOUND_DOUBLE:
        return margin, margin, True
    if best is instinct or instinct not in gains:
        return margin, margin, margin >= OBVIOUS_MARGIN
    return margin, gains[best] - gains[instinct], False
