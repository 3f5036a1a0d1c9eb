"""Grades the bets and moves of a practice shoe by the Hi-Lo count.

This job runs in the worker. It imports the solver only when it runs.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bot.game.counting import Count, count_at, count_of, units_to_bet
from bot.game.hand import Move
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.rules import Rules
from bot.game.spots import Position, Spot, spot_of
from bot.game.table.modes.practice import UNIT, Practice, PracticeRound
from bot.game.view import RoundView, view_round
from bot.odds.results import IndexPlay


class GradedBet(NamedTuple):
    """One bet, beside the bet that the count called for. Both are in units."""

    round: int  # Counted from the shuffle.
    true_count: float
    units: int
    right_units: int  # The same as `units` if the bet was right.


class GradedMove(NamedTuple):
    """One move, beside the move that the count called for."""

    round: int  # Counted from the shuffle.
    true_count: float
    position: Position
    spot: Spot
    move: Move
    right_move: Move  # The same as `move` if the move was right.
    play: IndexPlay | None  # The index play that decides it, if one does.
    departs: bool  # Whether the count called for something other than basic strategy.


class ShoeGrades(NamedTuple):
    """Every bet of a shoe, and every move that the player chose without a hint."""

    bets: list[GradedBet]
    moves: list[GradedMove]


def grade_shoe(rules: Rules, practice: Practice) -> ShoeGrades:
    grades = ShoeGrades([], [])
    for number, played in enumerate(practice.rounds, 1):
        grades.bets.append(_grade_bet(number, rules, practice.cards, played))
        grades.moves.extend(_grade_moves(number, rules, practice.cards, played))
    return grades


def _true_counts(count: Count) -> tuple[float, ...]:
    """The true count as the table shows it, and then as a player may fairly work it out.

    They may divide by the decks left as the table shows them, or by the nearest half deck. A bet or
    a move is right if any of these counts calls for it.
    """
    tenths, halves = (max(1, round(parts * count.decks_left)) for parts in (10, 2))
    # These two are rounded down, because a player who gets +1.96 has not reached an index of +2.
    return round(count.true, 1), 10 * count.running // tenths, 2 * count.running // halves


def _grade_bet(number: int, rules: Rules, cards: bytes, played: PracticeRound) -> GradedBet:
    counts, units = _true_counts(count_of(rules, cards[: played.cards_before])), played.bet // UNIT
    called_for = [units_to_bet(each, rules) for each in counts]
    return GradedBet(number, counts[0], units, units if units in called_for else called_for[0])


def _grade_moves(
    number: int, rules: Rules, cards: bytes, played: PracticeRound
) -> Iterator[GradedMove]:
    seen, rest = cards[: played.cards_before], cards[played.cards_before :]
    for before, made, _ in replay(Script(rules, (played.bet,), rest, played.actions), seen).moves():
        if not (made.action.timeout or made.action.hinted):
            yield _grade_move(number, view_round(before), made.action.move)


def _grade_move(number: int, view: RoundView, move: Move) -> GradedMove:
    from bot.odds.indices import move_at_count
    from bot.odds.review import judge

    position, legal, counts = (
        Position.at(view, 0),
        view.seats[0].legal,
        _true_counts(count_at(view)),
    )
    exact, *estimated = (move_at_count(position, each, legal) for each in counts)
    called_for = {each.move for each in (exact, *estimated)}
    is_right = move in called_for
    if not (is_right or exact.plays):  # As in a review, the best move for these cards is right too.
        is_right = not judge(view, 0, move, counting=False).is_mistake
    deciding = (play for play in exact.plays if {play.move, play.below} & {move, exact.move})
    return GradedMove(
        number,
        counts[0],
        position,
        spot_of(position.hand, position.shown, legal),
        move,
        move if is_right else exact.move,
        next(deciding, None),
        departs=exact.basic not in called_for,
    )
