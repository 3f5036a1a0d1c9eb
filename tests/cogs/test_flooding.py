from bot.session import flood
from tests.support.casino import said


async def test_quick_play_is_never_slowed_but_idle_repetition_is(casino, stack, monkeypatch):
    monkeypatch.setattr(flood, "BURST", 4)
    monkeypatch.setattr(flood, "DELAY_SECONDS", 2.5)  # Too long for SimCord to sit through.
    stack(*["10S 9H 10D 8C"] * 6)
    await casino.deal(casino.alice)
    for _ in range(5):
        assert (await casino.slash(casino.alice, "stand")).acknowledged
        assert (await casino.play(casino.alice, 100)).acknowledged

    asked = [await casino.slash(casino.alice, "balance") for _ in range(4)]
    assert [each.acknowledged for each in asked] == [True, True, False, True]
    assert "a bit too fast" in said(asked[3])
    assert "1,000" in said(await casino.slash(casino.bob, "balance"))
    await casino.wait(2.5)
    assert "1,400" in said(asked[2])
