"""The CPU time of each of the worker's jobs with nothing cached, and of its longest turn.

A hint waits for at most one turn of another job. Each cell is "whole job / longest turn".

python -m tests.benchmarks.cold_jobs [NAME...]
"""

import os
import sys
import time
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from msgspec.structs import replace

from bot.features.coaching.grader import BATCH, BATCH_CPU_SECONDS
from bot.game.hand import Hand
from bot.game.rules import Rules
from bot.game.spots import Position
from bot.game.training import Drill
from bot.game.variants import PRESETS, variant_of
from bot.odds.steps import TURN_SECONDS
from bot.ui.words.charts import strategy_labels
from bot.worker import jobs, pictures
from tests.support.cards import cards
from tests.support.solving import forget_everything, opening, played_round, stored, turns_of

LONGEST_TURN = 1  # Second.
LIBERAL = {"double_on": "any", "max_hands": 4, "resplit_aces": True, "hit_split_aces": True}
RULE_SETS = PRESETS | {
    "liberal-charlie": Rules(decks=8, hit_soft_17=True, charlie=7, **LIBERAL),
    "liberal-exposure": replace(PRESETS["double-exposure"], hit_soft_17=True, **LIBERAL),
}


def jobs_under(rules):
    shown = cards("2D 3D")[: variant_of(rules).dealer_cards_shown]
    low_pair = Position(rules, Hand(cards("2S 2H")), shown)  # It has the most ways to be played.
    rounds = [played_round(rules, seed) for seed in range(BATCH)]
    return {
        "strategy": opening(rules, Drill.STRATEGY),
        "count": opening(rules, Drill.COUNT),
        "daily": opening(rules, Drill.DAILY),
        "chart": partial(jobs.chart, rules),
        "indices": partial(jobs.index_plays, rules),
        "pictures": partial(pictures.strategy_pictures, rules, strategy_labels(rules)),
        "edge": partial(jobs.house_edge, rules),
        "hint": partial(jobs.hint, low_pair.view(), 0, 10**9),
        "review": partial(jobs.review, rounds[0]),
        "grading": partial(jobs.outcomes, stored(rounds), BATCH_CPU_SECONDS),
    }


def time_turns(job):
    forget_everything()
    turns, began = [], time.process_time()
    for _ in turns_of(job, TURN_SECONDS):
        turns.append(time.process_time() - began)
        began = time.process_time()
    return turns


def main(names):
    longest = 0
    print(" " * 16, *(f"{title:>11}" for title in jobs_under(PRESETS["classic"])))
    for name in names or RULE_SETS:
        times = [time_turns(job) for job in jobs_under(RULE_SETS[name]).values()]
        longest = max(longest, *map(max, times))
        print(f"{name:16}", *(f"{sum(each):4.2f} / {max(each):.2f}" for each in times), flush=True)
    return 0 if longest < LONGEST_TURN else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
