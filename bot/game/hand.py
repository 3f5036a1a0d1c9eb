"""A hand of cards and the moves that can be made on it."""

from enum import StrEnum

from msgspec import Struct

from bot.game.cards import Card, Total, total
from bot.game.chips import Chips


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


HAND_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
STAKING_MOVES = (Move.DOUBLE, Move.SPLIT, Move.INSURE)


class Kind(StrEnum):
    """What a hand amounts to."""

    TOTAL = "total"
    NATURAL = "natural"  # A blackjack or a pontoon.
    TRICK = "trick"  # It wins whatever the dealer draws, such as five cards in Pontoon.
    BUST = "bust"
    SURRENDERED = "surrendered"


class Score(Struct, frozen=True):
    """All that a payout knows of a hand. Hands with one score are paid alike."""

    kind: Kind
    total: int
    detail: str = ""  # Whatever else a variant pays for, such as "suited".


class Hand(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...]
    stake: Chips = 0
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    closed: bool = False

    @property
    def total(self) -> Total:
        return total(self.cards)
