"""A decision by itself, away from any table, and its cell of the strategy chart."""

from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import replace

from bot.game.cards import Card, points, total
from bot.game.chips import CHIP
from bot.game.hand import Hand, Move
from bot.game.round import Phase, Round
from bot.game.rules import Rules
from bot.game.shoe import StackedShoe
from bot.game.view import RoundView, view_round
from bot.game.wagers import Seat

NOMINAL_BET = 100 * CHIP  # With this bet, a cost in chips is also a percentage.
HIGHEST_LOW_TOTAL = 11


class Block(StrEnum):
    """A section of the strategy chart's rows."""

    HARD = auto()
    SOFT = auto()
    PAIR = auto()
    DOUBLED = auto()  # Doubled hands, in games where they may still surrender.
    INSURANCE = auto()


class Sheet(StrEnum):
    """One page of a strategy chart. A chart has as many as it needs to be readable on a phone."""

    USUAL = auto()
    FREE_HAND = auto()
    DEALER_LOW = auto()
    DEALER_HIGH = auto()
    DEALER_SOFT = auto()


class Spot(Struct, frozen=True, array_like=True, omit_defaults=True):
    """The address of one cell of the strategy chart."""

    block: Block
    value: int  # The total, or one card of a pair with an ace as 1.
    # The upcard's points, or the total of two face-up cards. If the dealer shows none, it is the
    # number of cards that the player holds.
    column: int
    sheet: Sheet = Sheet.USUAL


INSURANCE = Spot(Block.INSURANCE, 0, 1)


class Position(Struct, frozen=True, omit_defaults=True):
    """One decision, with just enough of its round to price it."""

    rules: Rules
    hand: Hand
    shown: tuple[Card, ...]  # The dealer's face-up cards.
    hands: int = 1  # How many hands the seat has, after any splits.
    insurance: bool = False  # Whether the decision is about insurance.

    @classmethod
    def at(cls, view: RoundView, seat: int) -> "Position":
        """The seat's current decision, without the rest of the table or the shoe."""
        hands = view.seats[seat].hands
        held = hands[view.seats[seat].open_hand or 0]
        free = 0 if held.stake else NOMINAL_BET
        hand = Hand(held.cards, split=held.split, doubled=held.doubled, free=free)
        return cls(view.rules, hand, view.dealer.cards, len(hands), view.phase is Phase.INSURANCE)

    def view(self) -> RoundView:
        """The position as a round of one seat, with the nominal bet on the hand."""
        hand = replace(self.hand, stake=NOMINAL_BET - self.hand.free)
        played = (Hand((), split=True, closed=True),) * (self.hands - 1)
        dealer = Hand((*self.shown, 0, 0)[:2])  # The view leaves out those that are face down.
        seats = (Seat(NOMINAL_BET, (*played, hand)),)
        phase = Phase.INSURANCE if self.insurance else Phase.TURNS
        return view_round(Round(self.rules, StackedShoe(b""), dealer, seats, phase))


def spot_of(hand: Hand, shown: tuple[Card, ...], moves: tuple[Move, ...]) -> Spot:
    """The chart cell for a hand whose legal moves are `moves`.

    A pair that cannot be split is looked up by its total.
    """
    if Move.DECLINE in moves:
        return INSURANCE
    sheet, column = column_of(shown, len(hand.cards))
    if Move.SPLIT in moves:
        return Spot(Block.PAIR, points(hand.cards[0]), column, sheet)
    value, soft = hand.total
    if hand.doubled and Move.SURRENDER in moves:
        return Spot(Block.DOUBLED, value, column, sheet)
    block = Block.SOFT if soft else Block.HARD
    return Spot(block, value, column, Sheet.FREE_HAND if hand.free else sheet)


def column_of(shown: tuple[Card, ...], cards_held: int) -> tuple[Sheet, int]:
    """The chart's sheet and column for the dealer's face-up cards."""
    if len(shown) < 2:
        return Sheet.USUAL, points(shown[0]) if shown else cards_held
    value, soft = total(shown)
    if soft:
        return Sheet.DEALER_SOFT, value
    return Sheet.DEALER_LOW if value <= HIGHEST_LOW_TOTAL else Sheet.DEALER_HIGH, value
