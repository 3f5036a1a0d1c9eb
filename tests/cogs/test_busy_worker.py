"""What players see while the worker has too many jobs, and afterwards."""

import time

from bot.worker import pool
from tests.support.casino import text_of


async def rules_card(casino):
    with casino.patience():
        answer = await casino.slash(casino.alice, "rules")
    return text_of(answer.followups[0] if answer.followups else answer.response)


async def test_a_house_edge_that_was_left_out_is_worked_out_at_the_next_asking(casino, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(pool, "LONGEST_QUEUE", 0)
        card = await rules_card(casino)
    assert "3:2" in card
    assert "0.33%" not in card

    assert "0.33%" in await rules_card(casino)


async def test_a_slow_job_is_waited_for_past_simcords_limit(casino, monkeypatch):
    run = casino.bot.worker.run

    async def slowly(*job, **options):
        await run(time.sleep, casino.env.settle_timeout + 0.2)
        return await run(*job, **options)

    monkeypatch.setattr(casino.bot.worker, "run", slowly)
    answer = await casino.slash(casino.alice, "rules")
    assert "0.33%" in text_of(answer.followups[0] if answer.followups else answer.response)
