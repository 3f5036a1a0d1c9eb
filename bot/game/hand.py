"""A hand of cards and the moves that can be made on it."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.game.cards import Card, Total, total
from bot.game.chips import Chips


class Move(StrEnum):
    """A choice that a player can make, on a hand or about insurance."""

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
    TRICK = "trick"  # It wins whatever the dealer draws, such as a Charlie.
    BUST = "bust"
    SURRENDERED = "surrendered"


class Score(Struct, frozen=True):
    """All that a payout knows of a hand. Hands with one score are paid alike."""

    kind: Kind
    total: int
    detail: str = ""  # Whatever else a variant pays for, such as "6 cards".


class Hand(Struct, frozen=True, omit_defaults=True):
    """A hand's cards, what is bet on it, and what has been done with it."""

    cards: tuple[Card, ...]
    stake: Chips = 0  # The player's own chips.
    split: bool = False
    doubled: bool = False
    surrendered: bool = False
    closed: bool = False
    free: Chips = 0  # A free bet, which wins like the player's own but costs nothing if it loses.

    @property
    def total(self) -> Total:
        return total(self.cards)

    def raised(self, amount: Chips, *, free: bool) -> "Hand":
        """The hand with `amount` added to its free bet, or to the player's own."""
        if free:
            return replace(self, free=self.free + amount)
        return replace(self, stake=self.stake + amount)

    def halves(self, bet: Chips, *, free: bool) -> tuple["Hand", "Hand"]:
        """Split a pair into two hands. The first keeps its bet, and the second gets a new one."""
        first, second = self.cards
        kept = replace(self, cards=(first,), split=True)
        return kept, Hand((second,), split=True).raised(bet, free=free)
