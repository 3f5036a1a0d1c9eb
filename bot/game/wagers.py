"""A seat's wagers, and the one place where they are settled."""

from enum import StrEnum

from msgspec import Struct

from bot.game.chips import Chips, times
from bot.game.hand import Hand, Kind
from bot.game.rules import Rules
from bot.game.variants import variant_of

INSURANCE_PAYS = 2


class Side(StrEnum):
    """What a wager may be on, other than one of the seat's hands."""

    INSURANCE = "insurance"


class SideWager(Struct, frozen=True, array_like=True):
    on: Side
    stake: Chips  # 0 if it was offered and declined.


class Seat(Struct, frozen=True, omit_defaults=True):
    """One player's wagers: a stake on each hand, and those on the side."""

    bet: Chips  # The opening one.
    hands: tuple[Hand, ...]
    side_wagers: tuple[SideWager, ...] = ()

    @property
    def open_hand(self) -> int | None:
        """The position of the hand that this seat plays next."""
        for position, hand in enumerate(self.hands):
            if not hand.closed:
                return position
        return None

    @property
    def staked(self) -> Chips:
        wagers: tuple[Hand | SideWager, ...] = (*self.hands, *self.side_wagers)
        return sum([wager.stake for wager in wagers])

    @property
    def insurance(self) -> Chips | None:
        """None until the seat has answered."""
        for wager in self.side_wagers:
            if wager.on is Side.INSURANCE:
                return wager.stake
        return None

    @property
    def most_insurance(self) -> Chips:
        return self.bet // 2


WagerId = int | Side  # A hand's position, or what a side wager is on.


def settle(rules: Rules, seat: Seat, dealer: Hand) -> dict[WagerId, Chips]:
    """What each of the seat's wagers gains or loses against the dealer's finished hand."""
    variant = variant_of(rules)
    dealer_score = variant.score(rules, dealer)
    nets: dict[WagerId, Chips] = {}
    for position, hand in enumerate(seat.hands):
        payout = variant.payout(rules, variant.score(rules, hand), dealer_score)
        nets[position] = times(hand.stake, payout)
    for wager in seat.side_wagers:
        match wager.on:
            case Side.INSURANCE:
                won = dealer_score.kind is Kind.NATURAL
                nets[wager.on] = wager.stake * INSURANCE_PAYS if won else -wager.stake
    return nets
