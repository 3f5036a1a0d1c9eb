"""A decision by itself, away from any table, and its cell of the strategy chart."""

from enum import StrEnum, auto

from msgspec import Struct

from bot.game.cards import Card, points
from bot.game.chips import CHIP
from bot.game.hand import Hand, Move
from bot.game.round import Phase, Round
from bot.game.rules import Rules
from bot.game.shoe import StackedShoe
from bot.game.view import RoundView, view_round
from bot.game.wagers import Seat

NOMINAL_BET = 100 * CHIP  # So that a cost reads as chips in a hundred.


class Block(StrEnum):
    HARD = auto()
    SOFT = auto()
    PAIR = auto()
    INSURANCE = auto()


class Spot(Struct, frozen=True, array_like=True):
    block: Block
    value: int  # The total, or one card of a pair with an ace as 1.
    column: int  # The points of the dealer's card, or if none is shown the number of cards held.


INSURANCE = Spot(Block.INSURANCE, 0, 1)


class Position(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    hand: Hand
    shown: tuple[Card, ...]  # The dealer's face-up cards.
    hands: int = 1  # That the seat has, after any splits.
    insurance: bool = False  # That is the question.
    seen: bytes = b""  # Earlier cards of the shoe, if they are to be counted.

    @classmethod
    def at(cls, view: RoundView, seat: int) -> "Position":
        """Without the rest of the table, or the shoe."""
        hands = view.seats[seat].hands
        held = hands[view.seats[seat].open_hand or 0]
        hand = Hand(held.cards, split=held.split, doubled=held.doubled)
        return cls(view.rules, hand, view.dealer.cards, len(hands), view.phase is Phase.INSURANCE)

    def view(self) -> RoundView:
        """As a round of one seat, with the nominal bet on the hand."""
        hand = Hand(self.hand.cards, NOMINAL_BET, self.hand.split, self.hand.doubled)
        played = (Hand((), split=True, closed=True),) * (self.hands - 1)
        dealer = Hand((*self.shown, 0, 0)[:2])  # The view leaves out those that are face down.
        seats = (Seat(NOMINAL_BET, (*played, hand)),)
        phase = Phase.INSURANCE if self.insurance else Phase.TURNS
        return view_round(Round(self.rules, StackedShoe(b"", self.seen), dealer, seats, phase))


def spot_of(hand: Hand, shown: tuple[Card, ...], moves: tuple[Move, ...]) -> Spot:
    """`moves` are those that may be made. A pair that cannot be split counts by its total."""
    if Move.DECLINE in moves:
        return INSURANCE
    column = column_of(shown, len(hand.cards))
    if Move.SPLIT in moves:
        return Spot(Block.PAIR, points(hand.cards[0]), column)
    total, soft = hand.total
    return Spot(Block.SOFT if soft else Block.HARD, total, column)


def column_of(shown: tuple[Card, ...], cards_held: int) -> int:
    return points(shown[0]) if shown else cards_held
