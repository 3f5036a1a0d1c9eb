"""What the worker can be asked for.

Each job imports its solver when it runs, so that naming a job does not bring NumPy into the
main process.
"""

import logging
import math
import time
from collections.abc import Mapping

from bot.game.chips import Chips
from bot.game.hand import Hand, Kind
from bot.game.records.archive import Archive
from bot.game.rules import Rules
from bot.game.stats import Outcome
from bot.game.variants import variant_of
from bot.game.view import RoundView
from bot.odds.results import Advice, SeatGrade
from bot.store.history import decode_archive

# These tell of the machine or the installation, and not of the round that was being graded.
PASSING_FAULTS = (MemoryError, OSError, ImportError)


def house_edge(rules: Rules) -> float:
    from bot.odds.edge import game_ev

    return -game_ev(rules)


def hint(view: RoundView, seat: int, balance: Chips) -> Advice:
    from bot.odds.advice import advise

    return advise(view, seat, counting=view.rules.hints == "counting", balance=balance)


def review(archive: Archive) -> tuple[SeatGrade, ...]:
    from bot.odds.review import grade

    balances = [action.balance for action in archive.actions]
    counting = archive.rules.hints == "counting"
    return grade(archive.script, archive.seen, counting=counting, balances=balances)


def outcomes(stored: Mapping[int, bytes], cpu_seconds: float) -> dict[int, list[Outcome]]:
    """The outcomes of the first round, and of as many more as can be begun in `cpu_seconds`.

    A round that can never be graded gets none, so that it does not hold up those after it.
    """
    graded: dict[int, list[Outcome]] = {}
    stop_at = math.inf
    for round_id, encoded in stored.items():
        if time.process_time() >= stop_at:
            break
        try:
            archive = decode_archive(encoded)
            graded[round_id] = [_outcome(archive, *each) for each in enumerate(review(archive))]
        except PASSING_FAULTS:
            raise
        except Exception:
            logging.getLogger(__name__).exception("Could not grade stored round %d", round_id)
            graded[round_id] = []
        # Timed from the end of the first round, which may have had to load the solver.
        stop_at = min(stop_at, time.process_time() + cpu_seconds)
    return graded


def _outcome(archive: Archive, seat: int, grade: SeatGrade) -> Outcome:
    own = [d for d in grade.decisions if not (d.timeout or archive.actions[d.index].hinted)]
    dealt = Hand((archive.cards[seat], archive.cards[seat + len(archive.bets) + 1]))
    return Outcome(
        net=archive.nets[seat],
        expected=grade.expected_net,
        natural=variant_of(archive.rules).kind(dealt) is Kind.NATURAL,
        decisions=len(own),
        best_moves=sum(decision.cost == 0 for decision in own),
    )
