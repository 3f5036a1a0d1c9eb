"""Free Bet: the house pays for most doubles and splits, and a dealer's 22 pushes."""

from collections.abc import Mapping
from fractions import Fraction

from bot.game.cards import points
from bot.game.hand import Hand, Kind, Move, Score
from bot.game.refusals import Why
from bot.game.rules import Rules
from bot.game.variants.blackjack import DOUBLE_TOTALS, PUSH, Blackjack, all_but

PUSHING_TOTAL = 22


class FreeBet(Blackjack):
    """The rules of Free Bet, where they differ from blackjack's."""

    name = "free-bet"
    presets: Mapping[str, Rules] = {"free-bet": Rules(hit_soft_17=True, resplit_aces=True)}
    options = all_but(
        "peek", "double_on", "double_after_split", "hit_split_aces", "surrender", "charlie"
    )

    def moves_offered(self, rules: Rules) -> frozenset[Move]:
        return super().moves_offered(rules) - {Move.SURRENDER}

    def peeks(self, rules: Rules) -> bool:
        return True

    def dealer_kind(self, rules: Rules, dealer: Hand) -> Kind:
        pushes = dealer.total.value == PUSHING_TOTAL
        return Kind.TOTAL if pushes else super().dealer_kind(rules, dealer)

    def is_free(self, rules: Rules, hand: Hand, move: Move) -> bool:
        if move is Move.DOUBLE:
            return hand.total.value in DOUBLE_TOTALS["9-11"]
        return move is Move.SPLIT and points(hand.cards[0]) != 10

    def limit_on_doubling(self, rules: Rules, hand: Hand) -> Why | None:
        return None

    def hits_split_aces(self, rules: Rules) -> bool:
        return False

    def payout(self, rules: Rules, hand: Score, dealer: Score) -> Fraction:
        if hand.kind is Kind.TOTAL and dealer.total == PUSHING_TOTAL:
            return PUSH
        return super().payout(rules, hand, dealer)

    def largest_win(self, rules: Rules) -> int:
        return rules.max_hands * 2
