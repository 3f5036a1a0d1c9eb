"""A seat's wagers, and the one place where they are settled."""

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import Chips, times
from bot.game.hand import Hand, Kind
from bot.game.rules import Rules
from bot.game.side_bets import FEWEST_DECKS, Side, SideWager
from bot.game.variants import variant_of

INSURANCE_PAYS = 2


class Seat(Struct, frozen=True, omit_defaults=True):
    """One player's wagers: a bet on each hand, and any insurance and side bets."""

    bet: Chips  # The opening bet.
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
        """All of the player's own chips on the seat's hands and side wagers."""
        wagers: tuple[Hand | SideWager, ...] = (*self.hands, *self.side_wagers)
        return sum([wager.stake for wager in wagers])

    @property
    def side_bets(self) -> tuple[SideWager, ...]:
        return tuple([wager for wager in self.side_wagers if wager.on is not Side.INSURANCE])

    @property
    def insurance(self) -> Chips | None:
        """The seat's insurance: 0 if it declined, and None until it has answered."""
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
    dealer_score = variant.dealer_score(rules, dealer)
    nets: dict[WagerId, Chips] = {}
    for position, hand in enumerate(seat.hands):
        payout = variant.payout(rules, variant.score(rules, hand), dealer_score)
        if variant.bonuses and not hand.doubled:
            payout += variant.bonuses.get(tuple(sorted(hand.cards)), 0)
        nets[position] = times(hand.stake + hand.free if payout > 0 else hand.stake, payout)
    for wager in seat.side_wagers:
        if wager.on is Side.INSURANCE:
            won = dealer_score.kind is Kind.NATURAL
            nets[wager.on] = wager.stake * INSURANCE_PAYS if won else -wager.stake
        else:
            nets[wager.on] = wager.net
    return nets


def has_side_bets(rules: Rules) -> bool:
    """Whether the game has side bets and they are switched on, however few the decks."""
    return rules.side_bets and "side_bets" in variant_of(rules).options


def offers_side_bets(rules: Rules) -> bool:
    """Whether players may place side bets, which also takes enough decks."""
    return rules.decks >= FEWEST_DECKS and has_side_bets(rules)


def without_side_bets(rules: Rules) -> Rules:
    """The rules with side bets off, for a table that does not play for the server's chips."""
    return replace(rules, side_bets=False) if has_side_bets(rules) else rules
