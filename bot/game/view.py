"""A round as everyone at the table sees it: no face-down card and no server seed."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.cards import Card, Total
from bot.game.chips import Chips
from bot.game.hand import Hand, Kind, Move
from bot.game.round import Phase, Round
from bot.game.rules import Rules
from bot.game.side_bets import Side, SideWager
from bot.game.wagers import Seat


class HandView(Struct, frozen=True):
    """A hand's face-up cards, with its total, its bet and its result."""

    cards: tuple[Card, ...]
    total: Total
    kind: Kind
    stake: Chips
    free: Chips
    split: bool
    doubled: bool
    net: Chips | None  # None until the round is settled.


class SeatView(Struct, frozen=True):
    """A seat's hands and wagers, with the moves that it may make."""

    bet: Chips
    hands: tuple[HandView, ...]
    open_hand: int | None
    legal: tuple[Move, ...]  # Empty unless the seat has a decision now.
    insurance: Chips | None
    insurance_net: Chips | None
    side_bets: tuple[SideWager, ...]
    net: Chips | None

    @property
    def most_insurance(self) -> Chips:
        return Seat(self.bet, ()).most_insurance


class RoundView(Struct, frozen=True):
    """The public part of a round."""

    rules: Rules
    phase: Phase
    dealer: HandView  # The face-up cards only.
    face_down: int
    seats: tuple[SeatView, ...]
    seen: bytes  # The cards of this shoe's earlier rounds.

    @property
    def is_played_at_once(self) -> bool:
        """Whether several seats play their hands at the same time."""
        return self.rules.turns == "together" and len(self.seats) > 1

    def with_bets_pooled(self) -> "RoundView":
        """The round with every seat's bet on the first seat.

        A player with several hands insures them all at once, so that is priced as one bet.
        """
        first, *others = self.seats
        pooled = replace(first, bet=sum(seat.bet for seat in self.seats))
        return replace(self, seats=(pooled, *others))


def view_round(round: Round) -> RoundView:
    """The public view of a round."""
    rules, variant, shown = round.rules, round.variant, round.dealer_shows
    live, waiting, dealer = round.phase.live, round.waiting(), Hand(shown)

    def view_hand(hand: Hand, kind: Kind, net: Chips | None) -> HandView:
        stakes = hand.stake, hand.free
        return HandView(hand.cards, hand.total, kind, *stakes, hand.split, hand.doubled, net)

    def view_seat(position: int) -> SeatView:
        seat, nets = round.seats[position], round.settlement(position)
        return SeatView(
            seat.bet,
            tuple(
                [
                    view_hand(hand, variant.kind(rules, hand), nets.get(i))
                    for i, hand in enumerate(seat.hands)
                ]
            ),
            seat.open_hand if live else None,
            round.legal(position) if position in waiting else (),
            seat.insurance,
            nets.get(Side.INSURANCE, 0) if nets else None,
            seat.side_bets,
            sum(nets.values()) if nets else None,
        )

    return RoundView(
        rules,
        round.phase,
        view_hand(dealer, variant.dealer_kind(rules, dealer), None),
        len(round.dealer.cards) - len(shown),
        tuple(map(view_seat, range(len(round.seats)))),
        round.shoe.seen,
    )


def reveal_steps(round: RoundView) -> list[int]:
    """How many of the dealer's cards to show in each step before the result."""
    cards = len(round.dealer.cards)
    return sorted({2, cards - 1}) if round.phase is Phase.SETTLED and cards > 2 else []


def while_the_dealer_draws(round: RoundView, cards: int) -> RoundView:
    """A settled round as it stood when the dealer had `cards` cards, with no result."""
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
