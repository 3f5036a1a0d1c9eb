"""A round as everyone at the table sees it: no face-down card and no secret."""

from msgspec import Struct

from bot.game.cards import Card, Total
from bot.game.chips import Chips
from bot.game.hand import Hand, Kind, Move
from bot.game.round import Phase, Round
from bot.game.rules import Rules
from bot.game.wagers import Side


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
    rules, variant, shown = round.rules, round.variant, round.dealer_shows
    live, waiting = round.phase.live, round.waiting()

    def view_hand(hand: Hand, net: Chips | None) -> HandView:
        kind = variant.kind(rules, hand)
        return HandView(hand.cards, hand.total, kind, hand.stake, hand.split, hand.doubled, net)

    def view_seat(position: int) -> SeatView:
        seat, nets = round.seats[position], round.settlement(position)
        return SeatView(
            seat.bet,
            tuple([view_hand(hand, nets.get(i)) for i, hand in enumerate(seat.hands)]),
            seat.open_hand if live else None,
            round.legal(position) if position in waiting else (),
            seat.insurance,
            nets.get(Side.INSURANCE, 0) if nets else None,
            sum(nets.values()) if nets else None,
        )

    return RoundView(
        rules,
        round.phase,
        view_hand(Hand(shown), None),
        len(round.dealer.cards) - len(shown),
        tuple(map(view_seat, range(len(round.seats)))),
        round.shoe.seen,
    )
