"""Double Exposure: both dealer cards are face up, and the dealer wins equal totals."""

from collections.abc import Mapping
from fractions import Fraction

from bot.game.cards import Card
from bot.game.hand import Hand, Kind, Move, Score
from bot.game.rules import Rules
from bot.game.variants.blackjack import LOSE, WIN, Blackjack, all_but


class DoubleExposure(Blackjack):
    """The rules of Double Exposure, where they differ from blackjack's."""

    name = "double-exposure"
    presets: Mapping[str, Rules] = {
        "double-exposure": Rules(decks=8, double_on="9-11", max_hands=2)
    }
    options = all_but("blackjack_pays", "peek", "surrender", "insurance", "charlie", "side_bets")
    dealer_cards_shown = 2

    def moves_offered(self, rules: Rules) -> frozenset[Move]:
        return super().moves_offered(rules) - {Move.SURRENDER, Move.INSURE, Move.DECLINE}

    def peeks(self, rules: Rules) -> bool:
        return True

    def is_plain_mistake(
        self, rules: Rules, hand: Hand, shown: tuple[Card, ...], move: Move
    ) -> bool:
        dealer = Hand(shown)
        if self.dealer_draws(rules, dealer) or dealer.total.value < hand.total.value:
            return super().is_plain_mistake(rules, hand, shown, move)
        # Standing is sure to lose.
        is_stuck = self.why_not_hit(rules, hand)
        return (move is Move.STAND and not is_stuck) or (
            move is Move.DOUBLE and super().is_plain_mistake(rules, hand, shown, move)
        )

    def payout(self, rules: Rules, hand: Score, dealer: Score) -> Fraction:
        return WIN if hand.kind is Kind.NATURAL else super().payout(rules, hand, dealer) or LOSE
