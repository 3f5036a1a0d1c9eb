"""The CPU that rewards add to a solo round: its jobs, and building its messages.

python -m tests.benchmarks.rewards [ROUNDS]

Two members play the same cards in turns, one with the rewards' hooks and one without. Discord's
requests and the disk are left out, so rewards are a smaller share of a real round than of this one.
"""

import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot import features
from bot.session.ports import Frame
from bot.store.schema import open_writer
from bot.ui.table.message import table_message
from bot.ui.table.style import PLAIN
from tests.support.regular import Regular

ROUNDS_A_DAY = 50


def main(rounds=2_000):
    others = tuple(name for name in features.FEATURES if name != "rewards")
    with patch.object(features, "FEATURES", others):
        hooks = features.subscribed_hooks()
    with TemporaryDirectory() as folder, closing(open_writer(Path(folder) / "new.db")) as new:
        players = {"without rewards": Regular(new, hooks=hooks), "with rewards": Regular(new)}
    seconds, statements = Counter(), Counter()
    for player in players.values():
        player.get_rich()
    for _ in range(rounds // ROUNDS_A_DAY):
        for name, player in players.items():
            player.start_day()
            began = time.process_time()
            for _ in range(ROUNDS_A_DAY):
                for view in player.play_round(10):
                    table_message(Frame(view, {}), [PLAIN])
            seconds[name] += time.process_time() - began
    for name, player in players.items():
        player.start_day()
        player.db.set_trace_callback(lambda _, name=name: statements.update([name]))
        for _ in range(ROUNDS_A_DAY):
            player.play_round(10)
        each = statements[name] / ROUNDS_A_DAY
        print(f"A round {name}: {seconds[name] / rounds * 1e6:,.0f} µs, {each:.1f} statements")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
