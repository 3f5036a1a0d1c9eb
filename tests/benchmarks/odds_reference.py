"""Checks every reference game. Run as `python -m tests.benchmarks.odds_reference`."""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from bot.odds.edge import game_ev
from tests.odds.positions import reference_games

if __name__ == "__main__":
    errors = [abs(game_ev(rules) - ev) for rules, ev in reference_games()]
    print(f"{len(errors)} games, largest difference {max(errors):.1e}")
    sys.exit(0 if max(errors) <= 2e-5 else 1)
