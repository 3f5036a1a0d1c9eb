"""The state of one round, and what may be done in it. `play` moves it on."""

from enum import StrEnum

from msgspec import Struct

from bot.game.chips import Chips, times
from bot.game.hand import HAND_MOVES, INSURANCE_MOVES, Hand, Kind, Move
from bot.game.refusals import Why
from bot.game.rules import Rules
from bot.game.shoe import Shoe, StackedShoe
from bot.game.variants import Variant, variant_of


class Phase(StrEnum):
    INSURANCE = "insurance"
    TURNS = "turns"
    SETTLED = "settled"
    VOID = "void"

    @property
    def live(self) -> bool:
        return self in (Phase.INSURANCE, Phase.TURNS)


class Action(Struct, frozen=True, array_like=True, omit_defaults=True):
    seat: int
    move: Move
    amount: Chips = 0  # Insurance only.
    timeout: bool = False
    # For the review only. A balance is noted if it could have limited the choice.
    hinted: bool = False
    balance: Chips | None = None


class Seat(Struct, frozen=True):
    bet: Chips
    hands: tuple[Hand, ...]
    insurance: Chips | None = None  # None until answered; 0 is declined.

    @property
    def open_hand(self) -> int | None:
        """The position of the hand that this seat plays next."""
        return next((i for i, hand in enumerate(self.hands) if not hand.closed), None)

    @property
    def staked(self) -> Chips:
        return sum(hand.stake for hand in self.hands) + (self.insurance or 0)

    @property
    def most_insurance(self) -> Chips:
        return self.bet // 2


class Round(Struct, frozen=True):
    rules: Rules
    shoe: Shoe | StackedShoe
    dealer: Hand
    seats: tuple[Seat, ...]
    phase: Phase
    actions: tuple[Action, ...] = ()

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    def waiting(self) -> list[int]:
        """The seats that have a decision to make now."""
        if self.phase is Phase.INSURANCE:
            return [i for i, seat in enumerate(self.seats) if seat.insurance is None]
        if self.phase is not Phase.TURNS:
            return []
        unfinished = [i for i, seat in enumerate(self.seats) if not seat.hands[-1].closed]
        return unfinished if self.rules.turns == "together" else unfinished[:1]

    def legal(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.waiting():
            return ()
        offered = self.variant.moves_offered(self.rules)
        moves = INSURANCE_MOVES if self.phase is Phase.INSURANCE else HAND_MOVES
        return tuple(move for move in moves if move in offered and not self._card_bar(seat, move))

    def bar(self, seat: int, move: Move) -> Why | None:
        """Why the seat may not make this move now, or None if it may."""
        if not self.phase.live:
            return Why.NO_HAND
        if move not in self.variant.moves_offered(self.rules):
            return Why.NOT_AT_THIS_TABLE
        return self.turn_bar(seat) or self._card_bar(seat, move)

    def turn_bar(self, seat: int) -> Why | None:
        if seat in self.waiting():
            return None
        if self.phase is Phase.INSURANCE:
            return Why.INSURANCE_ANSWERED
        return Why.HAND_FINISHED if self.seats[seat].open_hand is None else Why.NOT_YOUR_TURN

    def _card_bar(self, seat: int, move: Move) -> Why | None:
        if self.phase is Phase.INSURANCE:
            return None if move in INSURANCE_MOVES else Why.INSURANCE_FIRST
        hands = self.seats[seat].hands
        hand = next(hand for hand in hands if not hand.closed)
        match move:
            case Move.HIT:
                return self.variant.hit_bar(self.rules, hand)
            case Move.STAND:
                return self.variant.stand_bar(hand)
            case Move.DOUBLE:
                return self.variant.double_bar(self.rules, hand)
            case Move.SPLIT:
                return self.variant.split_bar(self.rules, hand, len(hands))
            case Move.SURRENDER:
                return self.variant.surrender_bar(self.rules, hand, self.dealer.cards[0])
            case Move.INSURE | Move.DECLINE:
                return Why.INSURANCE_NOT_OFFERED

    def hand_net(self, hand: Hand) -> Chips:
        return times(hand.stake, self.variant.payout(self.rules, hand, self.dealer))

    def insurance_net(self, seat: Seat) -> Chips:
        won = self.variant.kind(self.dealer) is Kind.NATURAL
        return (seat.insurance or 0) * (2 if won else -1)

    def nets(self) -> tuple[Chips, ...]:
        """Each seat's gain or loss, insurance included. Nothing unless the round is settled."""
        if self.phase is not Phase.SETTLED:
            return (0,) * len(self.seats)
        return tuple(
            sum(map(self.hand_net, seat.hands)) + self.insurance_net(seat) for seat in self.seats
        )
