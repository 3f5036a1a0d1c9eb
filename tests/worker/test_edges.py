"""A command that only mentions the house edge never waits long for it."""

import asyncio
import os
import signal

import pytest
from msgspec.structs import replace

from bot.game.rules import CLASSIC
from bot.worker import edges
from tests.conftest import wake


async def test_a_slow_edge_is_left_out_and_is_there_at_the_next_asking(warm_worker, monkeypatch):
    await wake(warm_worker)
    monkeypatch.setattr(edges, "WAIT_SECONDS", 0.05)
    known, pid = edges.HouseEdges(warm_worker), await warm_worker.run(os.getpid)

    async def while_frozen(rules):
        os.kill(pid, signal.SIGSTOP)
        try:
            return await known.of(rules)
        finally:
            os.kill(pid, signal.SIGCONT)

    assert await while_frozen(CLASSIC) is None
    await warm_worker.run(os.getpid)
    await asyncio.sleep(0)
    assert await while_frozen(replace(CLASSIC, max_bet=50)) == pytest.approx(0.0033, abs=5e-5)
