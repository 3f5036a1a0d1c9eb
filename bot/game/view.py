"""A round as everyone at the table sees it: no face-down card and no secret."""

from msgspec import Struct

from bot.game.cards import Card, Total
from bot.game.chips import Chips
from bot.game.hand import Hand, Kind, Move
from bot.game.round import Phase, Round
from bot.game.rules import Rules


class HandView(Struct, frozen=True):
    cards: tuple[Card, ...]
    total: Total
    kind: Kind
    stake: Chips
    split: bool
    doubled: bool
    net: Chips | None  # None until the round is settled.


class SeatView(Struct, frozen=True):
    bet: Chips
    hands: tuple[HandView, ...]
    open_hand: int | None
    legal: tuple[Move, ...]  # Empty unless the seat has a decision now.
    insurance: Chips | None
    insurance_net: Chips | None
    net: Chips | None


class RoundView(Struct, frozen=True):
    rules: Rules
    phase: Phase
    dealer: HandView  # The face-up cards only.
    face_down: int
    seats: tuple[SeatView, ...]
    seen: bytes  # The cards of this shoe's earlier rounds.


def view_round(round: Round) -> RoundView:
    settled = round.phase is Phase.SETTLED
    shown = round.dealer.cards[: round.variant.dealer_cards_shown if round.phase.live else None]

    def view_hand(hand: Hand, net: Chips | None) -> HandView:
        kind = round.variant.kind(hand)
        return HandView(hand.cards, hand.total, kind, hand.stake, hand.split, hand.doubled, net)

    def view_seat(position: int) -> SeatView:
        seat = round.seats[position]
        nets = [round.hand_net(hand) if settled else None for hand in seat.hands]
        insurance_net = round.insurance_net(seat) if settled else None
        return SeatView(
            seat.bet,
            tuple(map(view_hand, seat.hands, nets)),
            seat.open_hand if round.phase.live else None,
            round.legal(position),
            seat.insurance,
            insurance_net,
            sum(filter(None, [*nets, insurance_net])) if settled else None,
        )

    return RoundView(
        round.rules,
        round.phase,
        view_hand(Hand(shown), None),
        len(round.dealer.cards) - len(shown),
        tuple(map(view_seat, range(len(round.seats)))),
        round.shoe.seen,
    )
