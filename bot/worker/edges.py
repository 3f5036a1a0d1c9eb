"""The house edge, for commands that only mention it and so must not wait long for it."""

import asyncio
from collections.abc import Iterable

from bot.game.refusals import Refusal
from bot.game.rules import Rules
from bot.odds.results import Edge
from bot.odds.rules import odds_rules
from bot.worker import jobs
from bot.worker.pool import Worker

WAIT_SECONDS = 2.5
MOST_KEPT, MOST_UNDER_WAY = 1000, 32
_ASKER = "house edges"  # All edges share one turn in the queue, as one member's jobs do.


class HouseEdges:
    """Keeps the edges that have been worked out, so that asking again does not wake the worker."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._known: dict[Rules, float] = {}
        self._under_way: dict[Rules, asyncio.Task[None]] = {}

    async def of(self, rules: Rules) -> Edge:
        """The edge, or None if it is not ready in time. The work goes on, for whoever asks next."""
        await self.work_out([rules], WAIT_SECONDS)
        return self.known(rules)

    def known(self, rules: Rules) -> Edge:
        """The edge, or None if it has not been worked out yet."""
        return self._known.get(odds_rules(rules))

    async def work_out(self, games: Iterable[Rules], seconds: float | None = None) -> None:
        """Work out any of these edges that are not known, waiting for at most `seconds`."""
        unknown = [rules for rules in map(odds_rules, games) if rules not in self._known]
        for rules in unknown:
            if rules not in self._under_way and len(self._under_way) < MOST_UNDER_WAY:
                self._under_way[rules] = asyncio.create_task(self._work_out(rules))
        if tasks := [self._under_way[rules] for rules in unknown if rules in self._under_way]:
            await asyncio.wait(tasks, timeout=seconds)

    async def _work_out(self, rules: Rules) -> None:
        try:
            self._known[rules] = await self._worker.run(jobs.house_edge, rules, asker=_ASKER)
        except Refusal:  # The worker is busy or stopping.
            return
        finally:
            del self._under_way[rules]
        if len(self._known) > MOST_KEPT:
            del self._known[next(iter(self._known))]
