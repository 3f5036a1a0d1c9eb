"""Runs the real sessions, engine and SQLite through seeded chaos.

python -m tests.simulation.run [STEPS] [FIRST_SEED]

Each seed lasts up to 5,000 steps. A failure names its seed, and happens again under it.
"""

import asyncio
import logging
import random
import sqlite3
import sys
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from bot.engine import recovery
from bot.engine.core import Engine
from bot.features import subscribed_hooks
from bot.features.tournaments.scheduler import TournamentScheduler
from bot.game.refusals import Refusal, Why
from bot.session.registry import Sessions
from bot.ui.words.refusals import explain
from tests.simulation.auditor import Auditor, Violation, require
from tests.simulation.crowd import Crowd
from tests.simulation.machine import EPOCH, SimulatedDatabase, VirtualLoop
from tests.simulation.unruly_discord import Answer, Channel, UnrulyDiscord

STEPS_PER_SEED = 5000
UNDER_WAY_SECONDS = 20  # For taps that arrived just before an outage.
PAUSES = [0] * 30 + [0.05] * 60 + [0.5] * 100 + [3] * 8 + [20, 20, 70, 400]


class Simulation:
    def __init__(self, seed, path):
        self.chance, self.path = random.Random(seed), path
        self.counts, self.failures = Counter(), []
        SimulatedDatabase(path, self.chance).lose()
        self.auditor = Auditor(path)
        self.discord = UnrulyDiscord(self.chance, self.auditor, self._shown)
        self.crowd = Crowd(self.chance, self.discord, self.auditor)
        self._actions = set()

    async def run(self, steps):
        await self._start()
        try:
            for _ in range(steps):
                await self._step()
                self._audit()
            self.discord.failure_rate = self.database.disk.failure_rate = 0
            self.discord.hang_rate = 0
            self.discord.forbidden.clear()
            await self._show_the_unshown()
            # An hour for solo hands, then the retries of a table that their end has changed.
            await asyncio.sleep(3 * 3600)
            self._audit()
            self.auditor.check_at_rest(self.discord)
            assert not self.bot.sessions.active, "an idle table still has a session"
        finally:
            await self._crash()
            self.auditor.db.close()
        auditor = self.auditor
        seen = auditor.tournaments.seen + auditor.practice.seen + auditor.rewards.seen
        return self.counts + auditor.rounds + seen

    async def _step(self):
        pick, roll = self.chance.choice, self.chance.random()
        if roll < 0.003:
            await self._crash()
            await asyncio.sleep(pick([1, 1, 100, 4000]))
            await self._start()
            self.counts["restarts"] += 1
        elif roll < 0.02:
            self.discord.failure_rate = pick([0, 0, 0, 0.05, 0.5])
            self.discord.hang_rate = pick([0, 0, 0, 0.02])
            self.database.disk.failure_rate = pick([0, 0, 0, 0.05, 0.5])
            self.discord.forbidden = (
                {pick(self.crowd.places).channel_id} if pick([0, 0, 0, 1]) else set()
            )
            for channel_id in self.discord.forbidden:
                self.auditor.stakes.upset(channel_id)
        elif roll < 0.022:
            self.discord.heard_since = None
            await self._sit_out_an_outage(pick([2, 100]))
        elif roll < 0.027 and self.discord.messages:
            del self.discord.messages[pick(list(self.discord.messages))]
        else:
            task = asyncio.create_task(self._attempt(self.crowd.next_action()))
            self._actions.add(task)
            task.add_done_callback(self._actions.discard)
        await asyncio.sleep(pick(PAUSES))

    async def _show_the_unshown(self):
        """A solo or practice hand that Discord failed to show waits for its player to return."""
        await asyncio.sleep(600)  # For the requests that are still hanging.
        own = (
            "SELECT id, server_id, owner, pool_id, unshown FROM tables WHERE owner AND pool_id <= 0"
        )
        for table_id, server_id, owner, pool, is_unshown in self.auditor.db.execute(own).fetchall():
            # The session knows it too, even if the disk failed when that was to be stored.
            session = self.bot.sessions.active.get(table_id)
            if not (is_unshown or (session and session._is_unshown)):
                continue
            place = next(each for each in self.crowd.places if each.server_id == server_id)
            answer = Answer(self.discord, place, None, pool)
            with suppress(Refusal), await self.bot.sessions.own(answer, owner) as session:
                await session.show(answer)
                self.counts["unshown hands"] += 1

    async def _sit_out_an_outage(self, seconds):
        await asyncio.sleep(min(seconds, UNDER_WAY_SECONDS))
        before = self.auditor.play_at_each_table()
        await asyncio.sleep(max(seconds - UNDER_WAY_SECONDS, 0))
        # A job that was under way may yet remove a table or open a final. Neither is a move.
        after = self.auditor.play_at_each_table()
        stood_still = all(after[table] == before[table] for table in before.keys() & after.keys())
        require(
            stood_still or seconds <= UNDER_WAY_SECONDS,
            "a table moved on while no tap could arrive",
        )
        self.discord.heard_since = asyncio.get_running_loop().time()
        self.counts["outages"] += 1

    async def _attempt(self, action):
        try:
            self.counts[await action(self.bot) or "accepted"] += 1
        except Refusal as refusal:
            assert explain(refusal)
            self.counts["stale" if refusal.why is Why.STALE else "refused"] += 1
        except Exception as error:
            self.note_failure(error)

    def note_failure(self, error):
        if isinstance(error, sqlite3.DatabaseError) and "not authorized" in str(error):
            self.counts["failed commits"] += 1
        else:
            self.failures.append(error)

    def _shown(self, message, frame):
        try:
            self.auditor.check_shown(message, frame)
        except Violation as violation:
            self.failures.append(violation)

    def _audit(self):
        if self.failures:
            raise self.failures[0]
        self.auditor.check_books()

    async def _start(self):
        loop = asyncio.get_running_loop()
        self.database = SimulatedDatabase(self.path, self.chance)
        engine = Engine(
            self.database,
            lambda: EPOCH + loop.time(),
            partial(self.chance.randbytes, 32),
            subscribed_hooks(),
        )
        sessions = Sessions(engine, partial(Channel, self.discord))
        tournament_scheduler = TournamentScheduler(engine, partial(Channel, self.discord))
        self.bot = SimpleNamespace(engine=engine, sessions=sessions)
        await engine.write(recovery.at_start)
        await engine.resume_batch_jobs()
        await sessions.resume()
        await tournament_scheduler.resume()

    async def _crash(self):
        """Nothing that was under way gets any further, and no timer fires."""
        loop = asyncio.get_running_loop()
        self.database.lose()
        self.auditor.stakes.upset()
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.sleep(0)
        for _ in range(3):
            for timer in loop._scheduled:
                timer.cancel()
            await asyncio.sleep(0)
        if asyncio.all_tasks() - {asyncio.current_task()}:
            await self._crash()


def simulate(seed, steps):
    """Returns counts of what happened."""
    with TemporaryDirectory() as folder, asyncio.Runner(loop_factory=VirtualLoop) as runner:
        simulation = Simulation(seed, Path(folder) / "simulated.db")
        handler, log = logging.Handler(logging.ERROR), logging.getLogger("bot")
        handler.emit = lambda record: simulation.note_failure(
            record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())
        )
        runner.get_loop().set_exception_handler(
            lambda _, context: simulation.note_failure(context["exception"])
        )
        log.addHandler(handler)
        log.propagate = False
        try:
            return runner.run(simulation.run(steps))
        except Exception as error:
            error.add_note(f"Again: python -m tests.simulation.run {steps} {seed}")
            raise
        finally:
            log.removeHandler(handler)
            log.propagate = True


def main(steps=1_000_000, first_seed=0):
    total = Counter()
    for seed, done in enumerate(range(0, steps, STEPS_PER_SEED), first_seed):
        total += simulate(seed, min(STEPS_PER_SEED, steps - done))
    print(
        f"{steps:,} steps, no violation:",
        *(f"{n:,} {what}" for what, n in total.items()),
        sep="\n  ",
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
