"""Blackjack. Its methods are the hooks that other variants override."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from bot.game.cards import ALL_CARDS, Card, is_ace, points, rank
from bot.game.hand import INSURANCE_MOVES, Hand, Kind, Move, Score
from bot.game.refusals import Why
from bot.game.rules import CLASSIC, OPTION_KEYS, Rules

WIN, PUSH, LOSE = Fraction(1), Fraction(0), Fraction(-1)
DOUBLE_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}


@cache
def _moves(split: bool, surrender: bool, insurance: bool) -> frozenset[Move]:
    offered = {Move.SPLIT: split, Move.SURRENDER: surrender}
    offered |= dict.fromkeys(INSURANCE_MOVES, insurance)
    return frozenset(move for move in Move if offered.get(move, True))


def _by_total(hand: Hand) -> Kind:
    value = hand.total.value
    if value > 21:
        return Kind.BUST
    return Kind.NATURAL if value == 21 and len(hand.cards) == 2 and not hand.split else Kind.TOTAL


def _card_cannot_hurt(hand: Hand) -> bool:
    value, soft = hand.total
    return value <= (16 if soft else 11)


def all_but(*ignored: str) -> tuple[str, ...]:
    """The keys of every table option except those that a variant ignores."""
    return tuple(key for key in OPTION_KEYS if key not in ignored)


class Blackjack:
    """The rules of ordinary blackjack, and the base class of every variant."""

    name = "blackjack"  # Databases and exported records hold it, so it never changes.
    # The registry sets each one's `variant`.
    presets: Mapping[str, Rules] = {
        "classic": CLASSIC,
        "strip": Rules(hit_soft_17=True),
        "downtown": Rules(decks=2, hit_soft_17=True, surrender=False),
        "single-deck": Rules(
            decks=1, hit_soft_17=True, double_after_split=False, surrender=False, penetration=50
        ),
        "european": Rules(peek=False, double_on="9-11", max_hands=2, surrender=False),
    }
    options = OPTION_KEYS  # The options that an admin is offered.
    deck = ALL_CARDS  # Ascending.
    dealer_cards_shown = 1  # How many of the first two are face up while the players decide.
    # Paid on top, per chip, for an undoubled hand of just these three cards, which are sorted.
    bonuses: Mapping[tuple[Card, ...], Fraction] = {}

    @property
    def usual_rules(self) -> Rules:
        """The variant's first preset."""
        return next(iter(self.presets.values()))

    def moves_offered(self, rules: Rules) -> frozenset[Move]:
        """The moves that exist at this table, whatever the cards."""
        return _moves(rules.max_hands > 1, rules.surrender, rules.insurance)

    def peeks(self, rules: Rules) -> bool:
        """Whether the dealer checks for a natural before the players move."""
        return rules.peek

    def kind(self, rules: Rules, hand: Hand) -> Kind:
        if hand.surrendered:
            return Kind.SURRENDERED
        kind = _by_total(hand)
        return Kind.TRICK if kind is Kind.TOTAL and self.is_trick(rules, hand) else kind

    def dealer_kind(self, rules: Rules, dealer: Hand) -> Kind:
        return _by_total(dealer)

    def is_trick(self, rules: Rules, hand: Hand) -> bool:
        """Whether a player's hand that has not bust wins without the dealer having to draw."""
        return 0 < self.charlie(rules) == len(hand.cards)

    def score(self, rules: Rules, hand: Hand) -> Score:
        """The facts about a player's hand that decide its payout."""
        return Score(self.kind(rules, hand), hand.total.value)

    def dealer_score(self, rules: Rules, dealer: Hand) -> Score:
        return Score(self.dealer_kind(rules, dealer), dealer.total.value)

    def closes(self, rules: Rules, hand: Hand, hands: int) -> bool:
        """Whether a hand, one of a seat's `hands`, has no decision left."""
        value, soft = hand.total
        if hand.doubled or self.is_trick(rules, hand):
            return True
        if value >= 21:
            may_make_a_charlie = soft and 2 < len(hand.cards) < self.charlie(rules)
            return not may_make_a_charlie
        return self._takes_one_card(rules, hand) and bool(self.why_not_split(rules, hand, hands))

    def is_free(self, rules: Rules, hand: Hand, move: Move) -> bool:
        """Whether the house pays for this double or split, which must be a legal move."""
        return False

    def why_not_hit(self, rules: Rules, hand: Hand) -> Why | None:
        """Why this open hand may not hit, or None if it may. Every `why_not_` method works so."""
        return Why.SPLIT_ACE if self._takes_one_card(rules, hand) else None

    def why_not_stand(self, rules: Rules, hand: Hand) -> Why | None:
        return None

    def why_not_double(self, rules: Rules, hand: Hand) -> Why | None:
        if self._takes_one_card(rules, hand):
            return Why.SPLIT_ACE
        if len(hand.cards) != 2:
            return Why.TWO_CARDS_ONLY
        return self.limit_on_doubling(rules, hand)

    def limit_on_doubling(self, rules: Rules, hand: Hand) -> Why | None:
        """Which of the table's options keeps these two cards from doubling, if any does."""
        if hand.split and not rules.double_after_split:
            return Why.NO_DOUBLE_AFTER_SPLIT
        # No soft total is below 12, so these ranges hold hard totals only.
        if rules.double_on != "any" and hand.total.value not in DOUBLE_TOTALS[rules.double_on]:
            return Why.DOUBLE_TOTAL
        return None

    def why_not_split(self, rules: Rules, hand: Hand, hands: int) -> Why | None:
        likeness = points if rules.split_on == "value" else rank
        if len(hand.cards) != 2 or likeness(hand.cards[0]) != likeness(hand.cards[1]):
            return Why.NOT_A_PAIR
        if hands >= rules.max_hands:
            return Why.TOO_MANY_HANDS
        if hand.split and is_ace(hand.cards[0]) and not self.resplits_aces(rules):
            return Why.NO_RESPLIT_ACES
        return None

    def why_not_surrender(self, rules: Rules, hand: Hand, shown: tuple[Card, ...]) -> Why | None:
        if hand.split or len(hand.cards) != 2:
            return Why.FIRST_MOVE_ONLY
        if not rules.peek and any(points(card) in (1, 10) for card in shown):
            return Why.NO_SURRENDER_UNPEEKED
        return None

    def resplits_aces(self, rules: Rules) -> bool:
        return rules.resplit_aces

    def hits_split_aces(self, rules: Rules) -> bool:
        return rules.hit_split_aces

    def charlie(self, rules: Rules) -> int:
        """How many cards make a Charlie, or 0 if the table has no such rule."""
        return rules.charlie if "charlie" in self.options else 0

    def is_plain_mistake(
        self, rules: Rules, hand: Hand, shown: tuple[Card, ...], move: Move
    ) -> bool:
        """Whether the move is so costly that it was probably a mis-tap."""
        value, soft = hand.total
        if move is Move.STAND:
            return _card_cannot_hurt(hand) and not self.why_not_hit(rules, hand)
        if move is Move.SURRENDER:
            return soft or not 12 <= value <= 17
        return not soft and value >= {Move.HIT: 19, Move.DOUBLE: 17}.get(move, 22)

    def draws_when_absent(self, hand: Hand) -> bool:
        """Whether to hit for a player who has left or timed out: only if a card cannot hurt."""
        return _card_cannot_hurt(hand)

    def dealer_draws(self, rules: Rules, dealer: Hand) -> bool:
        value, soft = dealer.total
        return value < 17 or (value == 17 and soft and rules.hit_soft_17)

    def payout(self, rules: Rules, hand: Score, dealer: Score) -> Fraction:
        """The hand's gain or loss, per chip bet on it."""
        match hand.kind, dealer.kind:
            case Kind.SURRENDERED, _:
                return LOSE / 2
            case Kind.NATURAL, Kind.NATURAL:
                return PUSH
            case Kind.NATURAL, _:
                return rules.blackjack_ratio
            case (Kind.BUST, _) | (_, Kind.NATURAL):
                return LOSE
            case (Kind.TRICK, _) | (_, Kind.BUST):
                return WIN
        lead = hand.total - dealer.total
        return WIN if lead > 0 else LOSE if lead < 0 else PUSH

    def largest_win(self, rules: Rules) -> int:
        """The most a seat can gain in a round, in opening bets."""
        return max(2, rules.max_hands * (2 if rules.double_after_split else 1))

    def _takes_one_card(self, rules: Rules, hand: Hand) -> bool:
        return hand.split and is_ace(hand.cards[0]) and not self.hits_split_aces(rules)
