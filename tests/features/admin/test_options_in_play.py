"""Each option, set by an admin, changes what happens at a real table."""

import pytest

from tests.support.casino import said


@pytest.mark.parametrize("changed", [False, True], ids=["classic", "changed"])
@pytest.mark.parametrize(
    ("rule", "value", "cards", "taps", "sign", "in_classic"),
    [
        ("variant", "pontoon", "10S 9H 9D 7C", "", "Twist", False),
        ("decks", "1", "AS 9H KD 7C|AS 9H KD 7C", "Bet again", "44 cards left", False),
        ("hit_soft_17", "on", "10S 6H 8D AC 2D", "Stand", "+100", True),
        ("blackjack_pays", "6/5", "AS 9H KD 7C", "", "+120", False),
        ("peek", "no", "10S KH 8D AC", "", "Hit", False),
        ("double_on", "10-11", "5S 9H 4D 7C", "", "Double", True),
        ("double_after_split", "no", "8S 9H 8D 7C 3S", "Split", "Double", True),
        ("split_on", "rank", "JS 9H KD 7C", "", "Split", True),
        ("max_hands", "2", "8S 9H 8D 7C 8H", "Split", "Split", True),
        ("resplit_aces", "yes", "AS 9H AD 9C AH 5D", "Split", "Split", False),
        ("hit_split_aces", "yes", "AS 9H AD 9C 2H 5D", "Split", "Hit", False),
        ("surrender", "no", "10S 9H 6D 7C", "", "Surrender", True),
        ("insurance", "no", "10S AH 6D 7C", "", "Insure", True),
        ("penetration", "0%", "AS 9H KD 7C", "", "shuffled before", False),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
async def test_play(casino, stack, rule, value, cards, taps, sign, in_classic, changed):
    stack(*cards.split("|"))
    if changed:
        await casino.set(**{rule: value})
    await casino.deal(casino.alice)
    if taps:
        await casino.click(casino.alice, taps)
    shown = casino.text()
    if rule in ("decks", "penetration"):
        with casino.patience():
            shown = said(await casino.slash(casino.alice, "rules"))
    assert (sign in casino.enabled() or sign in shown) == (in_classic != changed)


async def test_seats_and_limits(casino):
    await casino.set(seats=1, min_bet=20, max_bet=30)
    assert "minimum is 20" in said(await casino.play(casino.alice, 19))
    assert "maximum is 30" in said(await casino.play(casino.alice, 31))
    await casino.play(casino.alice, "all")
    assert await casino.chips(casino.alice) == (970, 30)
    assert "1 seat is taken" in said(await casino.play(casino.bob, 20))


async def test_clocks(casino, stack):
    stack("10S 9H 10D 8C")
    await casino.set(bet_seconds="40s", turn_seconds="2 min")
    await casino.play(casino.alice, 100)
    for seconds, playing in [(35, False), (5, True), (115, True), (5, False)]:
        await casino.wait(seconds)
        assert ("Hit" in casino.enabled()) == playing
