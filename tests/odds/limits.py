"""Finds out, by asking a variant's hooks, whether the solver's assumptions hold for it."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import product

from msgspec.structs import replace

from bot.game.cards import RANKS, Card, points
from bot.game.hand import INSURANCE_MOVES, Hand, Kind, Move, Score
from bot.game.rules import Rules
from bot.game.shoe import shoe_size
from bot.game.variants import variant_of
from bot.odds.counts import MOST_CARDS, TWENTY_ONE, hard_total
from bot.odds.rules import NO_EFFECT_ON_ODDS, odds_rules, options_without_effect
from tests.odds.outline import (
    HIDDEN_CARD,
    SUITLESS,
    BeyondTheSolver,
    Limit,
    longer,
    outline,
    without_options,
)

_RANKS = range(len(RANKS))
_TWO_CARDS = list(product(_RANKS, repeat=2))
_ONLY_STAND = frozenset({Move.STAND})


@cache
def check_priceable(rules: Rules) -> None:
    """Raise `BeyondTheSolver` unless the solver's figures for these rules would be right."""
    _require(shoe_size(rules) < MOST_CARDS, Limit.SHOE_SIZE)
    survey = _Survey(rules)
    survey.ask_about_hands()
    survey.ask_about_payouts()
    survey.ask_about_bonuses()


def _require(holds: bool, limit: Limit) -> None:
    if not holds:
        raise BeyondTheSolver(limit)


class _Survey:
    """Puts the outline of every hand that play can reach to the hooks."""

    def __init__(self, rules: Rules) -> None:
        self._variant = variant_of(rules)
        self._rules = without_options(rules, options_without_effect(self._variant))
        but_insurance = without_options(rules, NO_EFFECT_ON_ODDS - {"insurance"})
        self._offered = self._variant.moves_offered(but_insurance)
        offered_to_solver = self._variant.moves_offered(odds_rules(rules))
        _require(self._offered ^ offered_to_solver <= set(INSURANCE_MOVES), Limit.TABLE)
        self._answers: dict[Hashable, object] = {}
        self._scores: set[Score] = set()
        self._busts: set[Score] = set()

    def ask_about_hands(self) -> None:
        self._variant.peeks(self._rules)
        _require({Move.HIT, Move.STAND} <= self._offered, Limit.MOVES)
        self._follow(_TWO_CARDS, split=False)
        if Move.SURRENDER in self._offered:
            self._ask_about_surrender()
        if Move.SPLIT in self._offered:
            for first in self._ranks_that_split():
                self._follow([(first, second) for second in _RANKS], split=True)

    def ask_about_payouts(self) -> None:
        dealer_scores = set(self._dealer_scores())
        _require(sum(own.kind is Kind.NATURAL for own in dealer_scores) <= 1, Limit.DEALER)
        for score in self._scores:
            paid = {own: self._variant.payout(self._rules, score, own) for own in dealer_scores}
            if score in self._busts:
                _require(set(paid.values()) == {-1}, Limit.BUST)
            elif score.kind is not Kind.TOTAL:
                # The dealer draws nothing for such a hand, but the solver lets them.
                ordinary = {gain for own, gain in paid.items() if own.kind is not Kind.NATURAL}
                _require(len(ordinary) == 1, Limit.UNDRAWN_DEALER)

    def ask_about_bonuses(self) -> None:
        rules, variant = self._rules, self._variant
        for cards, paid in variant.bonuses.items():
            _require(len(cards) == 3 and paid > 0 and 10 not in map(points, cards), Limit.SUITS)
            for split in (False, True):
                hand = outline(cards, 0, split=split)
                wins = variant.peeks(rules) and variant.kind(rules, hand) is Kind.TRICK
                _require(wins and variant.closes(rules, hand, 1), Limit.SUITS)

    def _follow(self, starts: list[tuple[Card, ...]], *, split: bool) -> None:
        """Ask about the hands, and about all that they can become."""
        plain, doubled = starts, list[tuple[Card, ...]]()
        while plain or doubled:
            moves = {ranks: self._ask(ranks, split=split, doubled=False) for ranks in plain}
            drawing = [r for r in doubled if Move.HIT in self._ask(r, split=split, doubled=True)]
            plain = longer([ranks for ranks in plain if Move.HIT in moves[ranks]])
            doubled = longer(drawing + [ranks for ranks in moves if Move.DOUBLE in moves[ranks]])

    def _ask(self, ranks: tuple[Card, ...], *, split: bool, doubled: bool) -> frozenset[Move]:
        """Its moves, but for a split and a surrender as the first move."""
        rules, variant = self._rules, self._variant
        # Every two ranks are tried. Of a longer hand, the solver knows only what was split.
        known = 2 if len(ranks) == 2 else int(split)
        hand = outline(ranks, known, split=split, doubled=doubled)
        score = variant.score(rules, hand)
        self._scores.add(score)
        _require(score.kind is variant.kind(rules, hand), Limit.UNDRAWN_DEALER)
        hand_counts = range(2 if split else 1, rules.max_hands + 1)
        closes = {variant.closes(rules, hand, hands) for hands in hand_counts}
        if hand.total.value > TWENTY_ONE:
            self._busts.add(score)
            _require(all(closes), Limit.BUST)
        moves = _ONLY_STAND if all(closes) else self._open_moves(hand, hand_counts)
        _require(len(closes) == 1 or moves == _ONLY_STAND, Limit.SPLITS)
        what_was_split = points(ranks[0]) if split else None
        free = Move.DOUBLE in moves and variant.is_free(rules, hand, Move.DOUBLE)
        given_up = None
        if Move.SURRENDER in moves:
            given_up = variant.score(rules, replace(hand, surrendered=True))
            self._scores.add(given_up)
        answer = score, moves, free, given_up
        self._same_answer((what_was_split, hand.total, len(ranks), doubled), answer)
        return moves

    def _open_moves(self, hand: Hand, hand_counts: range) -> frozenset[Move]:
        rules, variant, offered = self._rules, self._variant, self._offered
        allowed = {
            Move.HIT: not variant.why_not_hit(rules, hand),
            Move.STAND: not variant.why_not_stand(rules, hand),
            Move.DOUBLE: Move.DOUBLE in offered and not variant.why_not_double(rules, hand),
        }
        _require(allowed[Move.HIT] or allowed[Move.STAND], Limit.MOVES)
        _require(not (hand.doubled and allowed[Move.DOUBLE]), Limit.MOVES)
        if Move.SURRENDER in offered and (hand.split or len(hand.cards) > 2):
            shown = (HIDDEN_CARD,) * variant.dealer_cards_shown
            allowed[Move.SURRENDER] = not variant.why_not_surrender(rules, hand, shown)
        if Move.SPLIT in offered and len(hand.cards) > 2:
            _require(all(variant.why_not_split(rules, hand, n) for n in hand_counts), Limit.SPLITS)
        return frozenset([move for move in allowed if allowed[move]])

    def _ask_about_surrender(self) -> None:
        rules, variant = self._rules, self._variant
        showings = [
            (tuple(SUITLESS[rank] for rank in shown), tuple(sorted(map(points, shown))))
            for shown in product(_RANKS, repeat=variant.dealer_cards_shown)
        ]
        for ranks in _TWO_CARDS:
            hand, values = outline(ranks, 2), tuple(sorted(map(points, ranks)))
            score = variant.score(rules, outline(ranks, 2, surrendered=True))
            self._scores.add(score)
            for shown, shown_values in showings:
                allowed = not variant.why_not_surrender(rules, hand, shown)
                self._same_answer((values, shown_values), (allowed, score))

    def _ranks_that_split(self) -> set[Card]:
        """Checks that a pair's halves are alike, and resplit alike until `max_hands`."""
        most = self._rules.max_hands
        pairs, resplits = self._pairs(1), self._pairs(2)
        _require(not self._pairs(most), Limit.SPLITS)
        _require(all(self._pairs(hands) == resplits for hands in range(3, most)), Limit.SPLITS)
        partners = [{second for first, second in resplits if first == rank} for rank in _RANKS]
        for first, second in pairs | resplits:
            alike = points(first) == points(second) and partners[first] == partners[second]
            _require(alike, Limit.SPLITS)
        _require(pairs == {(second, first) for first, second in pairs}, Limit.SPLITS)
        # The solver lets one ten-value rank stand for another.
        tens = {rank for rank in _RANKS if points(rank) == 10}
        for allowed in (pairs, resplits):
            among_tens = {pair for pair in allowed if pair[0] in tens}
            by_rank, by_value = {(ten, ten) for ten in tens}, set(product(tens, repeat=2))
            _require(among_tens in (set(), by_rank, by_value), Limit.SPLITS)
        return {first for first, _ in pairs | resplits}

    def _pairs(self, hands: int) -> set[tuple[Card, ...]]:
        """The two ranks that a seat of so many hands may split."""
        pairs = set()
        for ranks in _TWO_CARDS:
            hand = outline(ranks, 2, split=hands > 1)
            if not self._variant.why_not_split(self._rules, hand, hands):
                closes = hands > 1 and self._variant.closes(self._rules, hand, hands)
                _require(not closes, Limit.SPLITS)
                free = self._variant.is_free(self._rules, hand, Move.SPLIT)
                self._same_answer((Move.SPLIT, points(ranks[0])), free)
                pairs.add(ranks)
        return pairs

    def _dealer_scores(self) -> Iterator[Score]:
        """Those of the dealer's finished hands, and of their first two cards."""
        hands = longer(longer([()]))
        while hands:
            drawing = []
            for ranks in hands:
                hand = outline(ranks, 0)
                score = self._variant.dealer_score(self._rules, hand)
                _require(score.kind is self._variant.dealer_kind(self._rules, hand), Limit.DEALER)
                draws = self._variant.dealer_draws(self._rules, hand)
                if score.kind is Kind.NATURAL:
                    _require(len(ranks) == 2 and not draws, Limit.DEALER)
                if draws:
                    _require(hard_total(ranks) < TWENTY_ONE, Limit.DEALER)
                    drawing.append(ranks)
                if len(ranks) == 2 or not draws:
                    yield score
            hands = longer(drawing)

    def _same_answer(self, question: Hashable, answer: object) -> None:
        """For hands that the solver takes to be alike."""
        _require(self._answers.setdefault(question, answer) == answer, Limit.COMPOSITION)
