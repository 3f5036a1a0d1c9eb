"""A round as everyone at the table sees it: no face-down card and no secret."""

from msgspec import Struct
from msgspec.structs import replace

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


def reveal_steps(round: RoundView) -> list[int]:
    """How many of the dealer's cards to show in each step before the result."""
    cards = len(round.dealer.cards)
    return sorted({2, cards - 1}) if round.phase is Phase.SETTLED and cards > 2 else []


def while_the_dealer_draws(round: RoundView, cards: int) -> RoundView:
    """A settled round as it stood when the dealer had that many: no later card, and no result."""
    hand = Hand(round.dealer.cards[:cards])
    dealer = replace(round.dealer, cards=hand.cards, total=hand.total, kind=Kind.TOTAL)
    seats = tuple(
        replace(
            seat,
            net=None,
            insurance_net=None,
            hands=tuple(replace(h, net=None) for h in seat.hands),
        )
        for seat in round.seats
    )
    return replace(round, dealer=dealer, seats=seats)
