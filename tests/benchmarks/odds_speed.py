"""Times the solver in CPU seconds. Run as `python -m tests.benchmarks.odds_speed`."""

import os
import random
import statistics
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bot.game.hand import Move
from bot.game.play import act, deal
from bot.game.round import Action, Phase
from bot.game.shoe import Shoe, carried_over
from bot.game.variants import PRESETS
from bot.game.view import view_round
from bot.odds import advice, edge
from tests.support.solving import forget_everything

HINTS = 2_000
EDGE_SECONDS, MEDIAN_MS, P99_MS = 1.5, 5, 100


def time_edge(rules):
    forget_everything()
    start = time.process_time()
    edge.game_ev(rules)
    return time.process_time() - start


def time_hints(rules, counting):
    """Milliseconds for each hint on a hand as three seats play through shoes, from a cold start.

    No answer is reused. The tables that depend only on the rules are kept, as in a worker.
    """
    forget_everything()
    secrets, seen, times = random.Random(1), b"", []
    while len(times) < HINTS:
        round = deal(rules, [1_000] * 3, Shoe.resume(rules, secrets.randbytes(32), (), seen))
        while round.phase.live:
            seat, view, move = round.waiting()[0], view_round(round), Move.DECLINE
            if round.phase is Phase.TURNS:
                advice._price_hand.cache_clear()
                start = time.process_time()
                move = advice.advise(view, seat, counting=counting).best
                times.append(1_000 * (time.process_time() - start))
            round = act(round, Action(seat, move))
        seen = carried_over(seen + round.shoe.drawn, rules, rules)
    return times


def main():
    fast_enough = True
    for name, rules in PRESETS.items():
        seconds = statistics.median(time_edge(rules) for _ in range(3))
        fast_enough &= seconds <= EDGE_SECONDS
        print(f"{name:12} cold edge {seconds:.2f} s")
        for counting in (False, True):
            times = time_hints(rules, counting)
            median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
            fast_enough &= median <= MEDIAN_MS and p99 <= P99_MS
            print(
                f"{'counting' if counting else 'basic':>21} hints: median {median:.1f} ms,"
                f" 99th percentile {p99:.1f} ms, worst {max(times):.1f} ms"
            )
    return 0 if fast_enough else 1


if __name__ == "__main__":
    sys.exit(main())
