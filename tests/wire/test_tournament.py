"""A small tournament in the real process. `tests.wire.tournament` plays a large one."""

import asyncio

from tests.wire import tournament


async def test_it_is_played_and_paid_through_kills(tmp_path):
    async with asyncio.timeout(150):
        kills, _ = await tournament.play(tmp_path, 3, hands=1, final_hands=1, kills_a_stage=1)
    assert kills.total() == 5
    assert len(kills) >= 3
