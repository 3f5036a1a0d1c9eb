"""Hints: every move that a player can make now, priced from what they can see."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bot.game.cards import ALL_CARDS, CARDS_BY_CODE, Card, points
from bot.game.chips import Chips
from bot.game.hand import STAKING_MOVES, Hand, Move
from bot.game.round import Phase
from bot.game.rules import Rules
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.game.wagers import INSURANCE_PAYS
from bot.odds.bonuses import Bonuses, may_get_bonus
from bot.odds.counts import (
    ONE_OF,
    TWENTY_ONE,
    VALUES,
    Counts,
    by_value,
    full_shoe,
    hard_total,
    stand_ins,
    value_of,
    without,
)
from bot.odds.dealer import dealer_of
from bot.odds.lattice import POINTS
from bot.odds.results import Advice, Fault, NoAdvice
from bot.odds.rules import legal_moves, odds_rules
from bot.odds.solver import Solver, ranked
from bot.odds.splits import Split
from bot.odds.unseen import candidate_shoes

_TEN, _JACK = CARDS_BY_CODE["10S"], CARDS_BY_CODE["JS"]
# By the number of cards that the dealer shows.
_WRONG_NUMBER_SHOWN = (Fault.NO_UPCARD_SHOWN, Fault.UPCARD_NEEDED, Fault.BOTH_CARDS_NEEDED)


class _Question(NamedTuple):
    """Everything that the value of a hand's moves depends on."""

    rules: Rules
    hand: Hand  # Its cards are stand-ins, and its stakes are counted in opening bets.
    shown: tuple[Card, ...]  # The values of the dealer's face-up cards.
    unseen: Counts
    moves: tuple[Move, ...]
    hands: int  # How many hands the seat has.
    spare_stakes: int  # How many more opening bets the player can pay.


def advise(view: RoundView, seat: int, *, counting: bool, balance: Chips | None = None) -> Advice:
    """Price each move that the seat can make now, in hundredths of a chip.

    `balance` is what the player has left to bet. With `counting`, every card shown since the
    shuffle is allowed for.
    """
    player = view.seats[seat]
    if not player.legal or player.open_hand is None:
        raise NoAdvice(Fault.NO_DECISION)
    rules, held = odds_rules(view.rules), player.hands[player.open_hand]
    shown = _values(view.dealer.cards)
    shoes = candidate_shoes(view, held.cards, counting=counting)

    if view.phase is Phase.INSURANCE:
        most = player.most_insurance
        amount = most if balance is None else max(0, min(most, balance))
        return replace(_price_insurance(rules, shown, next(shoes), amount), bet=player.bet)

    # No seat can use more stakes than this, so rich players share one entry in the cache.
    plenty, bet = rules.max_hands + 1, player.bet
    spare_stakes = plenty if balance is None else max(0, min(plenty, balance // bet))
    cards, free = stand_ins(rules, held.cards), held.free // bet
    hand = Hand(cards, held.stake // bet, held.split, held.doubled, free=free)
    moves = tuple(
        move
        for move in player.legal
        if spare_stakes or move not in STAKING_MOVES or variant_of(rules).is_free(rules, hand, move)
    )
    hands = len(player.hands)
    questions = (_Question(rules, hand, shown, shoe, moves, hands, spare_stakes) for shoe in shoes)
    advice = next(filter(None, (_price_hand(_simplified(each)) for each in questions)))
    ranking = tuple((move, gain * bet) for move, gain in advice.ranking)
    return replace(advice, ranking=ranking, bet=held.stake + held.free)


def hand_advice(rules: Rules, cards: tuple[Card, ...], shown: tuple[Card, ...]) -> Advice:
    """Price the moves of an unsplit hand from a full shoe, per chip, once any peek is over."""
    rules = odds_rules(rules)
    check_shown(rules, shown)
    if len(cards) < 2:
        raise NoAdvice(Fault.TOO_FEW_CARDS)
    if len(cards) > TWENTY_ONE:
        raise NoAdvice(Fault.UNREACHABLE)
    if not all(card in ALL_CARDS for card in cards + shown):
        raise NoAdvice(Fault.NOT_IN_SHOE)
    hand = Hand(stand_ins(rules, _as_dealt(rules, cards)), stake=1)
    unseen = without(full_shoe(rules), hand.cards + stand_ins(rules, _as_dealt(rules, shown)))
    if min(unseen) < 0:
        raise NoAdvice(Fault.NOT_IN_SHOE)
    if not (moves := legal_moves(rules, hand, shown)):
        raise NoAdvice(Fault.NO_DECISION)
    if not _can_be_drawn(rules, _values(cards), shown):
        raise NoAdvice(Fault.UNREACHABLE)
    if not dealer_of(rules, _values(shown)).play_chance(by_value(unseen)):
        raise NoAdvice(Fault.DEALER_NATURAL)
    return _solve(_Question(rules, hand, _values(shown), unseen, moves, 1, rules.max_hands + 1))


def check_shown(rules: Rules, shown: tuple[Card, ...]) -> None:
    """Raise `NoAdvice` unless the dealer shows as many cards as this game turns up."""
    if len(shown) != (showing := variant_of(rules).dealer_cards_shown):
        raise NoAdvice(_WRONG_NUMBER_SHOWN[showing])


def _price_insurance(rules: Rules, shown: tuple[Card, ...], unseen: Counts, most: Chips) -> Advice:
    natural = float(dealer_of(rules, shown).natural_chance(by_value(unseen)))
    gains = {Move.DECLINE: 0.0}
    if most:
        gains[Move.INSURE] = natural * INSURANCE_PAYS - (1 - natural)
    ranking = tuple((move, gain * most) for move, gain in ranked(gains))
    return Advice(ranking, None, None, None, natural, insurance=most)


@lru_cache(maxsize=8192)
def _price_hand(question: _Question) -> Advice | None:
    """The advice per chip, or None if the unseen cards might run out first."""
    return _solve(question) if _can_finish(question) else None


def _solve(question: _Question) -> Advice:
    rules, hand, shown, unseen, moves, hands, spare_stakes = question
    with_hand = tuple(count + hand.cards.count(card) for card, count in enumerate(unseen))
    solver = Solver(rules, shown, with_hand)
    solution = solver.solve(hand, can_pay_double=spare_stakes > 0)
    bonuses = Bonuses(solver, with_hand)
    gains = solver.gains(solution, 0, hand, moves)
    if Move.HIT in moves:
        gains[Move.HIT] += bonuses.on_hitting(hand) / float(solution.play_chance[0])
    if Move.SPLIT in moves:
        gains[Move.SPLIT] = Split(solver, hand, hands, spare_stakes).gain(hand.cards, bonuses)

    # A peek that finds nothing says something about the hole card, and so about the next card.
    dealer, left = solver.dealer, by_value(unseen)
    after_each = np.maximum(left - ONE_OF, 0)
    next_card = left * dealer.play_chance(after_each)
    bust = next_card[hard_total(hand.cards) + POINTS > TWENTY_ONE].sum() / next_card.sum()
    endings = solver.endings(hand) / solution.play_chance[0]
    natural = 0.0 if dealer.peeks else float(dealer.natural_chance(left))
    dealer_bust = float(np.clip(endings @ dealer.is_bust, 0, 1))
    wins = dealer.returns(variant_of(rules).score(rules, hand)) > 1
    # Rounded, so that a certain win or loss comes out as exactly 1 or 0.
    standing_wins = round(float(endings @ wins), 9)
    return Advice(ranked(gains), float(bust), dealer_bust, standing_wins, natural)


def _values(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(map(value_of, cards)))


def _as_dealt(rules: Rules, cards: tuple[Card, ...]) -> list[Card]:
    """The cards, with a 10 replaced by another ten-value card if the deck has no 10s."""
    deck = variant_of(rules).deck
    by_points = {points(card): card for card in deck}
    return [card if card in deck else by_points.get(points(card), card) for card in cards]


def _simplified(question: _Question) -> _Question:
    """The question, less whatever cannot change the odds.

    Positions that differ only in the order of the cards, or in which ten-value cards they hold,
    then share one entry in the cache.
    """
    hand, cards, unseen = question.hand, question.hand.cards, question.unseen
    if not _more_than_values_matter(question.rules, hand, question.moves):
        cards = tuple(map(value_of, cards))
        unseen = (*by_value(unseen).tolist(), *[0] * (len(unseen) - len(VALUES)))
    # The first card says what was split, or which half of a pair will be played first.
    kept = 1 if hand.split or Move.SPLIT in question.moves else 0
    hand = replace(hand, cards=(*cards[:kept], *sorted(cards[kept:])))
    return question._replace(hand=hand, unseen=unseen)


def _more_than_values_matter(rules: Rules, hand: Hand, moves: tuple[Move, ...]) -> bool:
    """Whether the hand may get a bonus for its suits, or resplit only with cards of its rank."""
    if may_get_bonus(rules, hand):
        return True
    if Move.SPLIT not in moves or value_of(hand.cards[0]) != value_of(_TEN):
        return False
    return bool(variant_of(rules).why_not_split(rules, Hand((_TEN, _JACK), split=True), hands=2))


def _can_finish(question: _Question) -> bool:
    """Whether the unseen cards are sure to last until both the hand and the dealer are done."""
    rules, hand, shown, unseen, moves, *_ = question
    left = by_value(unseen)
    if not dealer_of(rules, shown).play_chance(left) > 0:
        return False
    cards = hand.cards
    if Move.SPLIT in moves:
        cards = cards[:1]
        left[value_of(cards[0])] = 0  # Resplits could take them all.
    needed = 2 * TWENTY_ONE - hard_total(cards) - hard_total(shown)
    return bool(left @ POINTS >= needed)


def _can_be_drawn(rules: Rules, cards: tuple[Card, ...], shown: tuple[Card, ...]) -> bool:
    """Whether hitting can lead to the sorted cards, in some order."""
    earlier = {cards}
    for size in range(len(cards), 2, -1):
        shorter = {hand[:i] + hand[i + 1 :] for hand in earlier for i in range(size)}
        earlier = {hand for hand in shorter if Move.HIT in legal_moves(rules, Hand(hand), shown)}
    return bool(earlier)
