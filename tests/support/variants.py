"""Throwaway variants, each written as its author might, with no thought for the solver."""

from fractions import Fraction

from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, RANKS, rank, suit
from bot.game.rules import Rules
from bot.game.variants import VARIANTS
from bot.game.variants.blackjack import Blackjack


def register(monkeypatch, variant, **options):
    """Rules that deal it until the test ends. The solver's caches outlive that, and go by name."""
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    return Rules(variant=variant.name, **options)


def with_deck(variant, deck):
    name = f"{variant.name} of {deck.hex()}"
    return type("WithDeck", (type(variant),), {"name": name, "deck": deck})()


class LateSurrender(Blackjack):
    """At any time."""

    name = "test-late-surrender"

    def why_not_surrender(self, rules, hand, shown):
        return None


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
