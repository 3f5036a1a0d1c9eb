"""The solver's CPU time in this checkout and in another, such as the last release.

Each run is a new process, so nothing is cached, and the two checkouts take turns. Imports are not
timed. The other checkout needs its own `.venv`, and nothing is written to it.

python -m tests.benchmarks.solver_side_by_side OTHER_CHECKOUT [--preset NAME] [--runs N]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random

HIGHEST_EDGE_RATIO = 0.65  # For `classic`, beside version 0.2.0.
DECISIONS = 2_000
THIS_CHECKOUT = Path(__file__).parents[2]


def measure(preset):
    """Print the milliseconds of each job, with the `bot` package of the current directory."""
    from bot.game.hand import Move
    from bot.game.play import act, deal
    from bot.game.round import Action
    from bot.game.shoe import StackedShoe
    from bot.game.variants import PRESETS, variant_of
    from bot.game.view import view_round
    from bot.odds.advice import advise
    from bot.odds.chart import strategy_chart
    from bot.odds.edge import game_ev

    def timed(job, *arguments, **options):
        start = time.process_time()
        result = job(*arguments, **options)
        return result, 1_000 * (time.process_time() - start)

    rules = PRESETS[preset]
    _, edge = timed(game_ev, rules)
    _, chart = timed(strategy_chart, rules)

    # One player follows the hints, with a shuffle before every round, as at their own table.
    chance, shoe, hints = Random(1), list(variant_of(rules).deck) * rules.decks, []
    while len(hints) < DECISIONS:
        round = deal(rules, [100], StackedShoe(bytes(chance.sample(shoe, 50))))
        while round.phase.live:
            advice, spent = timed(advise, view_round(round), 0, counting=False)
            hints.append(spent)
            round = act(round, Action(0, Move.DECLINE if advice.insurance else advice.best))
    figures = {
        "cold house edge": edge,
        "cold house edge and chart": edge + chart,
        f"a decision, over the first {DECISIONS:,}": statistics.mean(hints),
    }
    print(json.dumps(figures))


def run_in(checkout, python, preset):
    settings = {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "1", "PYTHONPATH": "."}
    command = [python, "-P", __file__, checkout, "--preset", preset, "--measure"]
    return json.loads(subprocess.check_output(command, cwd=checkout, env=os.environ | settings))


def compare(other, preset, runs):
    """Print both checkouts' medians, and return whether the target is met."""
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(run_in(THIS_CHECKOUT, sys.executable, preset))
        theirs.append(run_in(other, other / ".venv/bin/python", preset))
    print(f"{preset + ', ms of CPU':34}{'this':>9}{'other':>9}{'ratio':>7}")
    ratios = {}
    for job in ours[0]:
        here, there = (statistics.median(run[job] for run in side) for side in (ours, theirs))
        ratios[job] = here / there
        print(f"{job:34}{here:9.2f}{there:9.2f}{ratios[job]:7.2f}")
    return preset != "classic" or ratios["cold house edge"] <= HIGHEST_EDGE_RATIO


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        return measure(arguments.preset)
    return 0 if compare(arguments.other.resolve(), arguments.preset, arguments.runs) else 1


if __name__ == "__main__":
    sys.exit(main())
