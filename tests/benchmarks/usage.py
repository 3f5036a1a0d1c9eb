"""What the usage report costs to read, and what its running totals add to a round.

Run it with `python -m tests.benchmarks.usage [ROUNDS]`. The long history has a million rounds
unless told otherwise. Every figure is CPU time.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bot.engine.transaction import Effects, Transaction
from bot.features import subscribed_hooks
from bot.features.usage import service
from bot.game.hand import Move
from bot.game.parsing.amounts import parse_amount
from bot.game.people import Person
from bot.game.round import Phase
from bot.game.table import commands
from bot.store import scores, servers
from bot.store.displays import Place
from bot.store.schema import open_writer
from tests.benchmarks.long_history import build
from tests.support.stored import submit

SERVER, NOW, PLAYERS = 1, 1_800_000_000, 100
BATCHES, ROUNDS_A_BATCH = 30, 100


def cost_of_reading(folder, sizes):
    """The databases are read in turn, so that load affects them all alike."""
    transactions = {rounds: with_a_history(folder / f"{rounds}.db", rounds) for rounds in sizes}
    times = {rounds: [] for rounds in sizes}
    for _ in range(500):
        for rounds, tx in transactions.items():
            started = time.process_time()
            usage = service.report(tx, SERVER)
            times[rounds].append(time.process_time() - started)
            assert (usage.days[-1].rounds, len(usage.winners)) == (rounds, service.WINNERS_SHOWN)
    for rounds, tx in transactions.items():
        milliseconds = 1000 * statistics.median(times[rounds])
        print(f"Reading the report after {rounds:,} rounds: {milliseconds:.2f} ms")
        tx.db.close()


def with_a_history(path, rounds):
    build(path, SERVER, rounds, PLAYERS, NOW)
    db = open_writer(path)
    for player in range(1, 1 + service.WINNERS_SHOWN):  # In the long run, everyone else loses.
        scores.add(db, SERVER, player, 10**12, NOW)
    return Transaction(db, NOW, bytes, Effects(), subscribed_hooks())


class Casino:
    """Plays seeded rounds through the engine, with a commit for each command."""

    def __init__(self, path, *, with_totals):
        self.db, self.hooks, self.chance = open_writer(path), subscribed_hooks(), random.Random(0)
        self.db.execute("PRAGMA synchronous = OFF")
        servers.add(self.db, SERVER)
        if not with_totals:
            self.db.execute("DROP TRIGGER transfers_are_totalled")
            self.hooks.round_ended._handlers.remove(service.count_round)

    def microseconds_a_round(self):
        started = time.process_time()
        for _ in range(ROUNDS_A_BATCH):
            number = self.chance.randint(1, 20)
            self.play(Person(number, f"user{number}"), Place(SERVER, number))
        return 1e6 * (time.process_time() - started) / ROUNDS_A_BATCH

    def play(self, person, place):
        view = self.run(place, commands.Bet(person, parse_amount("5")))
        if view.player(person.id).bet:  # After their first round, a lone player's bet deals.
            view = self.run(place, commands.DealNow(person))
        if view.live and view.live.round.phase is Phase.INSURANCE:
            view = self.run(place, commands.Play(person, Move.DECLINE))
        if view.live:
            self.run(place, commands.Play(person, Move.STAND))

    def run(self, place, command):
        self.db.execute("BEGIN")
        tx = Transaction(self.db, NOW, lambda: self.chance.randbytes(32), Effects(), self.hooks)
        view = submit(tx, place, command)
        self.db.execute("COMMIT")
        return view


def cost_of_a_round(folder):
    """The two casinos take turns at the same cards, so that load affects both alike."""
    without = Casino(folder / "without.db", with_totals=False)
    counting = Casino(folder / "with.db", with_totals=True)
    pairs = [
        (without.microseconds_a_round(), counting.microseconds_a_round()) for _ in range(BATCHES)
    ]
    before = statistics.median(plain for plain, _ in pairs)
    added = statistics.median(counted - plain for plain, counted in pairs)
    print(f"A round in the engine: {before:.0f} µs without the totals, which add {added:.0f} µs")
    without.db.close()
    counting.db.close()


def main(rounds=1_000_000):
    with tempfile.TemporaryDirectory() as name:
        cost_of_a_round(Path(name))
        cost_of_reading(Path(name), (1000, int(rounds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
