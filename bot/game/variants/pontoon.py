"""Pontoon: both dealer cards hidden, five-card tricks, and the dealer wins equal totals."""

from collections.abc import Mapping
from fractions import Fraction

from bot.game.cards import Card
from bot.game.hand import Hand, Kind, Move, Score
from bot.game.refusals import Why
from bot.game.rules import Rules
from bot.game.variants.blackjack import LOSE, WIN, Blackjack, all_but

TRICK_CARDS = 5
LOWEST_STICK = 15
BONUS = Fraction(2)


class Pontoon(Blackjack):
    """The rules of Pontoon, where they differ from blackjack's."""

    name = "pontoon"
    presets: Mapping[str, Rules] = {
        "pontoon": Rules(decks=2, hit_soft_17=True, split_on="rank", max_hands=3)
    }
    options = all_but(
        "blackjack_pays",
        "peek",
        "double_on",
        "double_after_split",
        "resplit_aces",
        "hit_split_aces",
        "surrender",
        "insurance",
        "charlie",
        "side_bets",
    )
    dealer_cards_shown = 0

    def moves_offered(self, rules: Rules) -> frozenset[Move]:
        return super().moves_offered(rules) - {Move.SURRENDER, Move.INSURE, Move.DECLINE}

    def peeks(self, rules: Rules) -> bool:
        return True

    def kind(self, rules: Rules, hand: Hand) -> Kind:
        value = hand.total.value
        if value > 21:
            return Kind.BUST
        if value == 21 and len(hand.cards) == 2:
            return Kind.NATURAL
        return Kind.TRICK if len(hand.cards) == TRICK_CARDS else Kind.TOTAL

    def dealer_kind(self, rules: Rules, dealer: Hand) -> Kind:
        return self.kind(rules, dealer)

    def closes(self, rules: Rules, hand: Hand, hands: int) -> bool:
        return self.kind(rules, hand) is not Kind.TOTAL or hand.total == (21, False)

    def why_not_hit(self, rules: Rules, hand: Hand) -> Why | None:
        return None

    def why_not_stand(self, rules: Rules, hand: Hand) -> Why | None:
        return Why.TOO_LOW_TO_STAND if hand.total.value < LOWEST_STICK else None

    def why_not_double(self, rules: Rules, hand: Hand) -> Why | None:
        return Why.ALREADY_DOUBLED if hand.doubled else None

    def resplits_aces(self, rules: Rules) -> bool:
        return True

    def is_plain_mistake(
        self, rules: Rules, hand: Hand, shown: tuple[Card, ...], move: Move
    ) -> bool:
        if len(hand.cards) == TRICK_CARDS - 1:
            return move is Move.STAND and hand.total.soft  # Any card would make a trick.
        return super().is_plain_mistake(rules, hand, shown, move)

    def draws_when_absent(self, hand: Hand) -> bool:
        return hand.total.value < LOWEST_STICK

    def dealer_draws(self, rules: Rules, dealer: Hand) -> bool:
        return len(dealer.cards) < TRICK_CARDS and super().dealer_draws(rules, dealer)

    def payout(self, rules: Rules, hand: Score, dealer: Score) -> Fraction:
        match hand.kind, dealer.kind:
            case (Kind.BUST, _) | (_, Kind.NATURAL):
                return LOSE
            case Kind.NATURAL | Kind.TRICK, _:
                return BONUS
            case _, Kind.TRICK:
                return LOSE
            case _, Kind.BUST:
                return WIN
        return WIN if hand.total > dealer.total else LOSE

    def largest_win(self, rules: Rules) -> int:
        return rules.max_hands * 2 * int(BONUS)
