"""How long the felt takes to draw: `python -m tests.benchmarks.felt`."""

import statistics
import time

from bot.game.rules import CLASSIC
from bot.pictures.felt.draw import draw
from bot.ui.table.felt import scene_of
from tests.support.pure_table import PEOPLE, PureTable

PICTURES = 1000


def scenes(seats):
    game = PureTable(CLASSIC, chips=10**10, seed=seats)
    while True:
        if live := game.table.live:
            seat = live.round.waiting()[0]
            game.move(live.people[seat], game.random.choice(live.round.legal(seat)))
        else:
            for person in PEOPLE[:seats]:
                game.bet(person, game.random.randint(5, 5000))
            if game.table.window:
                game.time_out()
        yield scene_of(game.view().dealt)


def main():
    for seats in (1, 3, 7):
        times, sizes = [], []
        for scene, _ in zip(scenes(seats), range(PICTURES), strict=False):
            began = time.perf_counter()
            sizes.append(len(draw(scene)))
            times.append((time.perf_counter() - began) * 1000)
        median, slow = (statistics.quantiles(times, n=100)[at] for at in (49, 98))
        print(
            f"{seats} seats: {median:.1f} ms at the median, {slow:.1f} ms at 99%, {times[0]:.0f} ms"
            f" for the first; {statistics.median(sizes) / 1000:.0f} kB"
        )


if __name__ == "__main__":
    main()
