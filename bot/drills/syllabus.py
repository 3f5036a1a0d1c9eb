"""Every spot of a game's chart: the hands that make it, and how much there is to learn at it."""

from collections import defaultdict
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.game.cards import Card, is_ace, points, rank
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.spots import Position, Spot, spot_of
from bot.game.training import skill_key
from bot.game.variants import variant_of
from bot.odds.chart import open_hands, strategy_chart
from bot.odds.openings import Opening
from bot.odds.results import Axis
from bot.odds.rules import odds_rules

OBVIOUS_MARGIN = 0.15  # Of a bet.
_DEALER_STANDS_ON = 17


class Topic(NamedTuple):
    spot: Spot
    key: str
    move: Move  # The chart's.
    hands: list[Opening]
    shown: tuple[int, ...]  # The points of the dealer's face-up cards.
    margin: float  # Over the next best move, for each chip bet.
    at_stake: float  # What the likeliest miss costs.
    is_obvious: bool


def topics(rules: Rules) -> list[Topic]:
    return _topics(odds_rules(rules))


def deal(rules: Rules, topic: Topic, chance: Random) -> Position:
    """One of its hands, in real cards that one shoe could hold."""
    (opening,) = chance.choices(topic.hands, [each.chance for each in topic.hands])
    shoe = list(variant_of(rules).deck * rules.decks)
    chance.shuffle(shoe)

    def take(like: Card, *, same_rank: bool = False) -> Card:
        likeness = rank if same_rank else points
        shoe.remove(card := next(each for each in shoe if likeness(each) == likeness(like)))
        return card

    wanted = sorted(opening.hand.cards, key=lambda card: (is_ace(card), card))  # It stays open.
    # Whether two ten-value cards are a pair can go by their ranks.
    by_rank = len(wanted) == 2 and points(wanted[0]) == points(wanted[1])
    cards = [take(card, same_rank=by_rank) for card in wanted]
    if len(cards) == 2:
        chance.shuffle(cards)
    return Position(rules, Hand(tuple(cards)), tuple(take(each - 1) for each in topic.shown))


@lru_cache(maxsize=8)
def _topics(rules: Rules) -> list[Topic]:
    (axis, columns), chart = open_hands(rules), strategy_chart(rules)
    found = []
    for column, openings in columns.items():
        shown, by_spot = (column,) if axis is Axis.UPCARD else (), defaultdict(list)
        for opening in openings:
            cards_shown = tuple(each - 1 for each in shown)
            by_spot[spot_of(opening.hand, cards_shown, tuple(opening.gains))].append(opening)
        for spot, hands in by_spot.items():
            gains = _average_gains(hands)
            if len(gains) > 1 and (move := chart.move(spot, gains)):
                key = skill_key(rules.variant, spot, move)
                found.append(Topic(spot, key, move, hands, shown, *_stakes(hands[0], gains, move)))
    return found


def _average_gains(hands: list[Opening]) -> dict[Move, float]:
    total = sum(hand.chance for hand in hands)
    return {
        move: sum(hand.chance * hand.gains[move] for hand in hands) / total
        for move in Move
        if all(move in hand.gains for hand in hands)
    }


def _stakes(hand: Opening, gains: dict[Move, float], best: Move) -> tuple[float, float, bool]:
    """A beginner's instinct is to play as the dealer does."""
    instinct = Move.HIT if hand.hand.total.value < _DEALER_STANDS_ON else Move.STAND
    margin = gains[best] - max(gain for move, gain in gains.items() if move is not best)
    if best is instinct or instinct not in gains:
        return margin, margin, margin >= OBVIOUS_MARGIN
    return margin, gains[best] - gains[instinct], False
