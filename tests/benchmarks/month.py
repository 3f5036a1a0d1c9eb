"""A model of a month at the default settings, played through the real engine and reward rules.

python -m tests.benchmarks.month [CASUAL_PLAYERS] [DAYS]

The casual player bets 100 on 30 rounds a day, hits to 16, and never doubles or splits. They make no
effort to finish a quest, and never open a drill.
"""

import statistics
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.schema import open_writer
from tests.support.regular import SECONDS_A_ROUND, Regular

TEN_MINUTES = 600 // SECONDS_A_ROUND
# Each finishes the day's quests: the bet on each hand, the hands, and the fewest rounds a day.
KEEN_PLAYERS = {
    "ten minutes at the minimum bet": (5, 1, TEN_MINUTES),
    "ten minutes at the maximum bet": (5_000, 1, TEN_MINUTES),
    "ten minutes with three hands": (1_000, 3, TEN_MINUTES),
    "two hours at the minimum bet": (5, 1, 12 * TEN_MINUTES),
}


def final_balance(new_database, days, rounds_a_day, seed=0):
    player = Regular(new_database, seed)
    with closing(player.db):
        for _ in range(days):
            player.start_day()
            player.play(rounds_a_day, 100)
        player.claim()
        return player.balance


def earnings(new_database, days, bet, hands, rounds_a_day):
    player = Regular(new_database)
    with closing(player.db):
        player.get_rich()
        player.choose_hands(hands)
        for _ in range(days):
            player.start_day()
            player.finish_quests(bet, rounds_a_day)
        return player.earnings()


def main(casual_players=101, days=30):
    with TemporaryDirectory() as folder, closing(open_writer(Path(folder) / "new.db")) as new:
        only_dailies = final_balance(new, days, 0)
        casual = [final_balance(new, days, 30, seed) for seed in range(casual_players)]
        ahead = sum(balance > only_dailies for balance in casual)
        print(f"After {days} days, a member who only claims dailies has {only_dailies:,.0f}.")
        print(f"The median casual player has {statistics.median(casual):,.0f}.")
        print(f"{ahead} of {casual_players} casual players are ahead.", flush=True)
        for name, habits in KEEN_PLAYERS.items():
            chips, experience = earnings(new, days, *habits)
            print(f"Rewards for {name}: {chips:,.0f} chips, {experience:,} XP", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
