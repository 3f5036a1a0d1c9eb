"""Wagers beside the hand, and what wins the two that the deal decides."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from bot.game.cards import RANKS, Card, rank, suit
from bot.game.chips import Chips

FEWEST_DECKS = 4  # With fewer, the house edge on Pairs is 14% or more.


class Side(StrEnum):
    """What a wager may be on, other than one of the seat's hands."""

    INSURANCE = "insurance"
    PAIRS = "pairs"
    THREE_CARD = "21+3"


class Line(StrEnum):
    """A winning combination in a side bet's pay table."""

    SUITED_PAIR = auto()
    COLOURED_PAIR = auto()
    MIXED_PAIR = auto()
    SUITED_THREE = auto()
    STRAIGHT_FLUSH = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()


# What each line pays to one, with the best line first.
PAYS = {
    Side.PAIRS: {Line.SUITED_PAIR: 25, Line.COLOURED_PAIR: 12, Line.MIXED_PAIR: 6},
    Side.THREE_CARD: {
        Line.SUITED_THREE: 100,
        Line.STRAIGHT_FLUSH: 40,
        Line.THREE_OF_A_KIND: 30,
        Line.STRAIGHT: 10,
        Line.FLUSH: 5,
    },
}
SIDE_BETS = tuple(PAYS)

_RED = (1, 2)  # The indexes of hearts and diamonds.
_STRAIGHTS = [{low, low + 1, (low + 2) % len(RANKS)} for low in range(len(RANKS) - 1)]


class SideWager(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Insurance or a side bet, with the chips on it."""

    on: Side
    stake: Chips  # 0 if it was offered and declined.
    line: Line | None = None  # The line that a side bet hit at the deal, if any.

    @property
    def net(self) -> Chips:
        """The gain or loss of a side bet that has been dealt. It does not apply to insurance."""
        return self.stake * PAYS[self.on][self.line] if self.line else -self.stake


class Bets(Struct, frozen=True, array_like=True, omit_defaults=True):
    """All that one player puts down before a deal. `main` and `side` go on each of their hands."""

    main: Chips
    side: tuple[SideWager, ...] = ()
    hands: int = 1

    @property
    def total(self) -> Chips:
        return self.hands * (self.main + sum([wager.stake for wager in self.side]))

    @classmethod
    def of(cls, main: Chips, pairs: Chips, three_card: Chips) -> "Bets":
        """Build the bets from their three amounts. A side bet of 0 is left out."""
        stakes = zip(SIDE_BETS, (pairs, three_card), strict=True)
        return cls(main, tuple(SideWager(side, stake) for side, stake in stakes if stake))

    def amounts(self) -> tuple[Chips, Chips, Chips]:
        """The main, Pairs and 21+3 amounts, in the order that `of` takes them."""
        stakes = {wager.on: wager.stake for wager in self.side}
        return self.main, stakes.get(Side.PAIRS, 0), stakes.get(Side.THREE_CARD, 0)


def line_of(side: Side, cards: Sequence[Card]) -> Line | None:
    """The best line that the cards make, if any. They are the player's two, then the upcard."""
    return _pair(*cards[:2]) if side is Side.PAIRS else _poker_hand(cards)


def _pair(first: Card, second: Card) -> Line | None:
    if rank(first) != rank(second):
        return None
    if first == second:
        return Line.SUITED_PAIR
    same_colour = (suit(first) in _RED) == (suit(second) in _RED)
    return Line.COLOURED_PAIR if same_colour else Line.MIXED_PAIR


def _poker_hand(cards: Sequence[Card]) -> Line | None:
    ranks, suited = set(map(rank, cards)), len(set(map(suit, cards))) == 1
    if len(ranks) == 1:
        return Line.SUITED_THREE if suited else Line.THREE_OF_A_KIND
    if ranks in _STRAIGHTS:
        return Line.STRAIGHT_FLUSH if suited else Line.STRAIGHT
    return Line.FLUSH if suited else None
