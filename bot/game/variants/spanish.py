"""Spanish 21: no 10s in the deck, with bonuses and looser rules to make up for it."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, CARDS_BY_CODE, RANKS, SUITS, Card, rank
from bot.game.hand import Hand, Kind, Move, Score
from bot.game.refusals import Why
from bot.game.rules import CLASSIC, Rules
from bot.game.variants.blackjack import WIN, Blackjack, all_but

NATURAL_PAYS = Fraction(3, 2)
LOW, MIDDLE, TOP = Fraction(3, 2), Fraction(2), Fraction(3)  # What a bonus 21 pays in all.
FEWEST_FOR_A_BONUS = 5
_BY_CARDS = {"5 cards": LOW, "6 cards": MIDDLE, "7 cards": TOP}
_NEVER_FORFEITED = 18


def _three_card_bonuses() -> dict[tuple[Card, ...], Fraction]:
    bonuses = {}
    for ranks, suits in product(("678", "777"), product(SUITS, repeat=3)):
        cards = sorted(CARDS_BY_CODE["".join(code)] for code in zip(ranks, suits, strict=True))
        pays = TOP if set(suits) == {"S"} else MIDDLE if len(set(suits)) == 1 else LOW
        bonuses[tuple(cards)] = pays - WIN
    return bonuses


class Spanish(Blackjack):
    """The rules of Spanish 21, where they differ from blackjack's."""

    name = "spanish"
    presets: Mapping[str, Rules] = {"spanish": CLASSIC}
    options = all_but(
        "blackjack_pays",
        "peek",
        "double_on",
        "double_after_split",
        "resplit_aces",
        "hit_split_aces",
        "charlie",
        "side_bets",
    )
    deck = bytes(card for card in ALL_CARDS if RANKS[rank(card)] != "10")
    bonuses = _three_card_bonuses()

    def moves_offered(self, rules: Rules) -> frozenset[Move]:
        # Forfeiting a doubled hand counts as a surrender, so the move always exists.
        return super().moves_offered(rules) | {Move.SURRENDER}

    def peeks(self, rules: Rules) -> bool:
        return True

    def is_trick(self, rules: Rules, hand: Hand) -> bool:
        return hand.total.value == 21

    def score(self, rules: Rules, hand: Hand) -> Score:
        score, cards = super().score(rules, hand), len(hand.cards)
        if score.kind is not Kind.TRICK or hand.doubled or cards < FEWEST_FOR_A_BONUS:
            return score
        return replace(score, detail=f"{min(cards, 7)} cards")

    def closes(self, rules: Rules, hand: Hand, hands: int) -> bool:
        return hand.total.value >= 21

    def why_not_hit(self, rules: Rules, hand: Hand) -> Why | None:
        return Why.DOUBLED_HAND if hand.doubled else None

    def why_not_double(self, rules: Rules, hand: Hand) -> Why | None:
        return Why.DOUBLED_HAND if hand.doubled else None

    def why_not_surrender(self, rules: Rules, hand: Hand, shown: tuple[Card, ...]) -> Why | None:
        if hand.doubled:
            return None
        if not rules.surrender:
            return Why.AFTER_DOUBLING_ONLY
        return Why.FIRST_MOVE_OR_DOUBLED if hand.split or len(hand.cards) > 2 else None

    def resplits_aces(self, rules: Rules) -> bool:
        return True

    def is_plain_mistake(
        self, rules: Rules, hand: Hand, shown: tuple[Card, ...], move: Move
    ) -> bool:
        if hand.doubled:
            return move is Move.SURRENDER and hand.total.value >= _NEVER_FORFEITED
        return super().is_plain_mistake(rules, hand, shown, move)

    def payout(self, rules: Rules, hand: Score, dealer: Score) -> Fraction:
        if hand.kind is Kind.NATURAL:
            return NATURAL_PAYS
        return _BY_CARDS.get(hand.detail) or super().payout(rules, hand, dealer)

    def largest_win(self, rules: Rules) -> int:
        return rules.max_hands * int(TOP)
