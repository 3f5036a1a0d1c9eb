"""Throwaway variants, each written as its author might, with no thought for the solver."""

from fractions import Fraction

from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, RANKS, rank, suit
from bot.game.hand import Kind, Move
from bot.game.rules import Rules
from bot.game.variants import VARIANTS
from bot.game.variants.blackjack import LOSE, PUSH, WIN, Blackjack


def register(monkeypatch, variant, **options):
    """Rules that deal it until the test ends. The solver's caches outlive that, and go by name."""
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    return Rules(variant=variant.name, **options)


def with_deck(variant, deck):
    name = f"{variant.name} of {deck.hex()}"
    return type("WithDeck", (type(variant),), {"name": name, "deck": deck})()


class TiesLose(Blackjack):
    name = "test-ties-lose"

    def payout(self, rules, hand, dealer):
        paid = super().payout(rules, hand, dealer)
        return LOSE if paid == PUSH else paid


class DoubleExposure(TiesLose):
    name = "test-double-exposure"
    dealer_cards_shown = 2

    def moves_offered(self, rules):
        return super().moves_offered(rules) - {Move.SURRENDER, Move.INSURE, Move.DECLINE}

    def peeks(self, rules):
        return True

    def payout(self, rules, hand, dealer):
        return WIN if hand.kind is Kind.NATURAL else super().payout(rules, hand, dealer)


class PushOn22(Blackjack):
    name = "test-push-on-22"

    def payout(self, rules, hand, dealer):
        if hand.kind is Kind.TOTAL and dealer.total == 22:
            return PUSH
        return super().payout(rules, hand, dealer)


class Charlie(Blackjack):
    name = "test-charlie"

    def kind(self, rules, hand):
        kind = super().kind(rules, hand)
        return Kind.TRICK if kind is Kind.TOTAL and len(hand.cards) >= 5 else kind

    def closes(self, rules, hand, hands):
        if len(hand.cards) >= 5:
            return True
        going_for_it = hand.total == (21, True) and len(hand.cards) > 2 and not hand.doubled
        return not going_for_it and super().closes(rules, hand, hands)

    def payout(self, rules, hand, dealer):
        if hand.kind is Kind.TRICK and dealer.kind is not Kind.NATURAL:
            return WIN
        return super().payout(rules, hand, dealer)


class NoTens(Blackjack):
    name = "test-no-tens"
    deck = bytes(card for card in ALL_CARDS if RANKS[rank(card)] != "10")


class Bonus(Blackjack):
    """A winning hand that `earns_bonus` is paid 3:1."""

    def score(self, rules, hand):
        score = super().score(rules, hand)
        return replace(score, detail="bonus") if self.earns_bonus(rules, hand) else score

    def payout(self, rules, hand, dealer):
        paid = super().payout(rules, hand, dealer)
        return Fraction(3) if hand.detail and paid > 0 else paid


class LongHandBonus(Bonus):
    name = "test-long-hand-bonus"

    def earns_bonus(self, rules, hand):
        return len(hand.cards) >= 4


class SuitBonus(Bonus):
    name = "test-suit-bonus"

    def earns_bonus(self, rules, hand):
        return hand.total.value == 21 and len(set(map(suit, hand.cards))) == 1
