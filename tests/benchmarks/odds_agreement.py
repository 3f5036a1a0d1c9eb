"""Do the solver and the dealer agree? Run as `python -m tests.benchmarks.odds_agreement`."""

import argparse
import os
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from msgspec.structs import replace

from bot.game.variants import PRESETS
from bot.odds.edge import game_ev
from tests.benchmarks.hinted_play import play_hints


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2_000_000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--preset", action="append", choices=PRESETS)
    arguments = parser.parse_args()
    agreed = True
    for name in arguments.preset or PRESETS:
        rules = replace(PRESETS[name], penetration=0)
        start = time.process_time()
        played, error = play_hints(rules, arguments.rounds, f"{name}:{arguments.seed}")
        errors = (played - game_ev(rules)) / error
        agreed &= abs(errors) <= 3
        print(
            f"{name:12} computed {game_ev(rules):+.4%}  played {played:+.4%} ± {error:.4%}"
            f"  ({errors:+.2f} standard errors, {time.process_time() - start:.0f} s)",
            flush=True,
        )
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
