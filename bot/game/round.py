"""The state of one round, and what may be done in it. `play` moves it on."""

from enum import StrEnum

from msgspec import Struct

from bot.game.cards import Card
from bot.game.chips import Chips
from bot.game.hand import HAND_MOVES, INSURANCE_MOVES, Hand, Move
from bot.game.refusals import Why
from bot.game.rules import Rules
from bot.game.shoe import Shoe, StackedShoe
from bot.game.variants import Variant, variant_of
from bot.game.wagers import Seat, WagerId, settle


class Phase(StrEnum):
    """The stage that a round has reached. A void round was cancelled."""

    INSURANCE = "insurance"
    TURNS = "turns"
    SETTLED = "settled"
    VOID = "void"

    @property
    def live(self) -> bool:
        """Whether the round is still being played."""
        return self in (Phase.INSURANCE, Phase.TURNS)


class Action(Struct, frozen=True, array_like=True, omit_defaults=True):
    """One move by one seat, as it is stored."""

    seat: int
    move: Move
    amount: Chips = 0  # Insurance only.
    timeout: bool = False
    # For the review only. A balance is noted if it could have limited the choice.
    hinted: bool = False
    balance: Chips | None = None


class Round(Struct, frozen=True):
    """The whole state of one round, including its face-down cards and its shoe."""

    rules: Rules
    shoe: Shoe | StackedShoe
    dealer: Hand
    seats: tuple[Seat, ...]
    phase: Phase
    actions: tuple[Action, ...] = ()

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @property
    def dealer_shows(self) -> tuple[Card, ...]:
        """The dealer's face-up cards."""
        return self.dealer.cards[: self.variant.dealer_cards_shown if self.phase.live else None]

    def waiting(self) -> list[int]:
        """The seats that have a decision to make now."""
        if self.phase is Phase.INSURANCE:
            return [i for i, seat in enumerate(self.seats) if seat.insurance is None]
        if self.phase is not Phase.TURNS:
            return []
        unfinished = [i for i, seat in enumerate(self.seats) if not seat.hands[-1].closed]
        return unfinished if self.rules.turns == "together" else unfinished[:1]

    def legal(self, seat: int) -> tuple[Move, ...]:
        """The moves that the seat may make now, whether or not the player can afford them."""
        if seat not in self.waiting():
            return ()
        offered = self.variant.moves_offered(self.rules)
        moves = INSURANCE_MOVES if self.phase is Phase.INSURANCE else HAND_MOVES
        return tuple(
            [move for move in moves if move in offered and not self._why_not_in_turn(seat, move)]
        )

    def plain_moves(self, seat: int) -> tuple[Move, ...]:
        """The seat's legal moves among hit, stand and decline, which cost nothing."""
        return tuple(
            move for move in self.legal(seat) if move in (Move.HIT, Move.STAND, Move.DECLINE)
        )

    def why_not(self, seat: int, move: Move) -> Why | None:
        """Why the seat may not make this move now, or None if it may."""
        if not self.phase.live:
            return Why.NO_HAND
        if move not in self.variant.moves_offered(self.rules):
            return Why.NOT_AT_THIS_TABLE
        return self.why_not_turn(seat) or self._why_not_in_turn(seat, move)

    def why_not_turn(self, seat: int) -> Why | None:
        """Why the seat has no decision now, or None if it has one."""
        if seat in self.waiting():
            return None
        if self.phase is Phase.INSURANCE:
            return Why.INSURANCE_ANSWERED
        return Why.HAND_FINISHED if self.seats[seat].open_hand is None else Why.NOT_YOUR_TURN

    def _why_not_in_turn(self, seat: int, move: Move) -> Why | None:
        if self.phase is Phase.INSURANCE:
            return None if move in INSURANCE_MOVES else Why.INSURANCE_FIRST
        hands, position = self.seats[seat].hands, self.seats[seat].open_hand
        assert position is not None
        rules, variant, hand = self.rules, self.variant, hands[position]
        match move:
            case Move.HIT:
                return variant.why_not_hit(rules, hand)
            case Move.STAND:
                return variant.why_not_stand(rules, hand)
            case Move.DOUBLE:
                return variant.why_not_double(rules, hand)
            case Move.SPLIT:
                return variant.why_not_split(rules, hand, len(hands))
            case Move.SURRENDER:
                return variant.why_not_surrender(rules, hand, self.dealer_shows)
            case Move.INSURE | Move.DECLINE:
                return Why.INSURANCE_NOT_OFFERED

    def settlement(self, seat: int) -> dict[WagerId, Chips]:
        """What each of the seat's wagers gained or lost. Empty unless the round is settled."""
        if self.phase is not Phase.SETTLED:
            return {}
        return settle(self.rules, self.seats[seat], self.dealer)

    def nets(self) -> tuple[Chips, ...]:
        """Each seat's gain or loss over all its wagers."""
        return tuple([sum(self.settlement(seat).values()) for seat in range(len(self.seats))])
