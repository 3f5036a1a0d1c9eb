"""A game that the solver refuses is still dealt, told and counted."""

import pytest

from bot.game.variants import VARIANTS
from bot.odds import edge, limits
from bot.worker import pictures
from tests.support.casino import private_message, said, text_of
from tests.support.variants import SuitBonus

NO_ODDS = "can't work out those odds"


@pytest.fixture(autouse=True)
def suited_blackjack(monkeypatch, warm_worker):
    """The worker's process would not see the change, so its jobs run in this one."""

    async def run(job, *args, priority=None):
        return b"a picture" if job is pictures.luck_picture else job(*args)

    monkeypatch.setattr(warm_worker, "run", run)
    monkeypatch.setitem(VARIANTS, "blackjack", SuitBonus())
    limits.check_priceable.cache_clear()
    edge._game_ev.cache_clear()


async def test_each_figure_is_refused_and_play_goes_on(casino, stack):
    assert NO_ODDS in said(await casino.slash(casino.alice, "rules"))
    assert NO_ODDS in said(await casino.admin("rules"))
    stack("10S 9H 6S 10C 5S")
    await casino.deal(casino.alice)
    assert NO_ODDS in said(await casino.click(casino.alice, "Hint"))
    await casino.click(casino.alice, "Hit")
    story = said(await casino.click(casino.alice, "Review"))
    assert "**Hit** on 16" in story
    assert "Your review" not in story
    assert "+300" in text_of(private_message(await casino.slash(casino.alice, "stats")))
