"""The jobs that the worker can run: hints, grades, house edges, basic strategy and index plays.

Each job imports its solver when it runs, so that naming a job does not bring NumPy into the main
process.
"""

import logging
import math
import time
from collections import Counter
from collections.abc import Mapping

from bot.game.chips import Chips
from bot.game.counting import count_at
from bot.game.events import HandClosed
from bot.game.hand import Kind, Move
from bot.game.records.archive import Archive
from bot.game.records.replay import replay
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.game.stats import GradedSeat, SideTotals
from bot.game.training import Mistake
from bot.game.view import RoundView
from bot.game.wagers import Seat
from bot.odds.results import Advice, Chart, CountedMove, IndexPlay, SeatGrade, Verdict
from bot.odds.side_bets import side_bet_ev
from bot.odds.steps import Paused
from bot.store.history import decode_archive

# These errors come from the machine or the installation, not from the round being graded.
PASSING_FAULTS = (MemoryError, OSError, ImportError)


def house_edge(rules: Rules) -> float:
    from bot.odds.edge import game_ev

    return -game_ev(rules)


def hint(view: RoundView, seat: int, balance: Chips) -> Advice:
    from bot.odds.advice import advise

    return advise(view, seat, counting=view.rules.hints == "counting", balance=balance)


def verdict(
    view: RoundView, seat: int, move: Move, insured: Chips | None, balance: Chips
) -> Verdict:
    """Judge a move at a solo table."""
    from bot.odds.review import judge

    counting = view.rules.hints == "counting"
    return judge(view, seat, move, insured, counting=counting, balance=balance)


def review(archive: Archive) -> tuple[SeatGrade, ...]:
    """Grade each player's decisions in a past round."""
    from bot.odds.review import grade

    return grade(replay(archive.script, archive.seen), several_hands=archive.several_hands)


def outcomes(stored: Mapping[int, bytes], cpu_seconds: float) -> dict[int, list[GradedSeat]]:
    """Grade the first stored round, and as many more as can be started within `cpu_seconds`.

    A round that can never be graded gets an empty list, so that it does not hold up later rounds.
    """
    graded: dict[int, list[GradedSeat]] = {}
    stop_at = math.inf
    for round_id, encoded in stored.items():
        if time.process_time() >= stop_at:
            break
        try:
            graded[round_id] = _seat_outcomes(decode_archive(encoded))
        except Paused:  # This round's rules are not solved yet. What is graded need not wait.
            if graded:
                break
            raise
        except PASSING_FAULTS:
            raise
        except Exception:
            logging.getLogger(__name__).exception("Could not grade stored round %d", round_id)
            graded[round_id] = []
        # Timed from the end of the first round, which may have had to load the solver.
        stop_at = min(stop_at, time.process_time() + cpu_seconds)
    return graded


def _seat_outcomes(archive: Archive) -> list[GradedSeat]:
    """One outcome for each player. A player's several hands count as one round, as a split does."""
    from bot.odds.review import grade, stands_alone

    played = replay(archive.script, archive.seen)
    sides = [_side_totals(seat, archive.rules) for seat in played.steps[0].round.seats]
    grades = grade(played, several_hands=archive.several_hands)
    naturals = Counter(hand.seat for hand in played.events(HandClosed) if hand.kind is Kind.NATURAL)
    seat_outcomes = []
    for place, graded in enumerate(grades):
        seats = range(len(archive.bets)) if archive.several_hands else [place]
        own = [d for d in graded.decisions if not (d.timeout or archive.actions[d.index].hinted)]
        best = [archive.actions[d.index] for d in own if not d.is_mistake]
        mistakes = (
            d for d in graded.decisions if d.is_mistake and not d.timeout and stands_alone(d)
        )
        seat_outcomes.append(
            GradedSeat(
                sum(archive.nets[seat] for seat in seats),
                graded.expected_net,
                sum(naturals[seat] for seat in seats),
                len(own),
                len(best),
                archive.rules.variant,
                tuple((Mistake(d.position, d.spot, d.move), d.cost) for d in mistakes),
                sum((sides[seat] for seat in seats), SideTotals()),
                sum(action.seat == place for action in best),
            )
        )
    return seat_outcomes


def _side_totals(seat: Seat, rules: Rules) -> SideTotals:
    return SideTotals(
        len(seat.side_bets),
        sum(wager.net for wager in seat.side_bets),
        sum(wager.stake * side_bet_ev(wager.on, rules.decks) for wager in seat.side_bets),
    )


def chart(rules: Rules) -> Chart:
    """Basic strategy for these rules."""
    from bot.odds.chart import strategy_chart

    return strategy_chart(rules)


def index_plays(rules: Rules) -> tuple[IndexPlay, ...]:
    """The Hi-Lo index plays for these rules, the most valuable first."""
    from bot.odds import indices

    return indices.index_plays(rules)


def counted_move(view: RoundView, seat: int, moves: tuple[Move, ...]) -> CountedMove:
    """The move that the index plays call for, out of `moves`, at the table's true count."""
    from bot.odds.indices import move_at_count

    return move_at_count(Position.at(view, seat), count_at(view).true, moves)
