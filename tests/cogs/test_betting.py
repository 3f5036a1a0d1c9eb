"""Seats and the betting window."""

import pytest

from tests.support.casino import private_message, said

TWO_SEATS = "10S 10H 9C 10D 8H 10C"


async def finish(casino, *players):
    for who in players:
        await casino.click(who, "Stand")


async def test_a_new_table_waits_out_the_window_whatever_changes(casino, stack):
    stack(TWO_SEATS)
    await casino.play(casino.alice, 100)
    await casino.wait(5)
    await casino.play(casino.bob, 10)
    await casino.play(casino.carol, 30)
    await casino.play(casino.alice, "all")
    await casino.click(casino.carol, "Leave")
    await casino.click(casino.bob, "Deal")
    await casino.wait(7)
    assert "Hit" not in casino.enabled()
    await casino.wait(3)
    assert "Hit" in casino.enabled()
    assert await casino.chips(casino.alice) == (0, 1000)
    assert await casino.chips(casino.carol) == (1000, 0)


@pytest.mark.parametrize("way", ["Leave", "Clear bet", "kick"])
async def test_the_window_closes_with_its_last_bet(casino, stack, way):
    stack(TWO_SEATS)
    await casino.play(casino.alice, 100)
    await casino.wait(13)
    if way == "kick":
        await casino.admin("kick", member=casino.alice, reason="test")
    else:
        await casino.click(casino.alice, way)
    assert "<t:" not in casino.text()
    await casino.play(casino.bob, 100)
    await casino.wait(14)
    assert "Hit" not in casino.enabled()
    await casino.wait(1)
    assert "Hit" in casino.enabled()


async def test_whoever_lets_a_window_pass_loses_the_seat_and_no_chips(casino, stack):
    stack(TWO_SEATS, "10S 9C 10D 10C", "10S 9C 10D 10C")
    await casino.deal(casino.alice, casino.bob)
    await finish(casino, casino.alice, casino.bob)
    await casino.click(casino.alice, "Bet again")
    assert "**+100**" in casino.text()
    assert "Deal" not in casino.enabled()
    await casino.wait(8)
    assert [user.id for user in casino.pings()[0].mentions] == [casino.bob.id]
    await casino.wait(7)
    assert casino.pings() == []
    assert "**Bob** sat this one out" in casino.text()
    assert await casino.chips(casino.bob) == (900, 0)
    await finish(casino, casino.alice)
    await casino.click(casino.alice, "Bet again")
    assert "Hit" in casino.enabled()


async def test_bets_during_a_round_are_held_and_the_result_is_still_shown(casino, stack):
    stack("10S 9C 10D 10C", TWO_SEATS)
    await casino.deal(casino.alice)
    assert "in for the next round" in said(await casino.play(casino.bob, 40))
    await casino.bet_by_form(casino.alice, 100)
    await finish(casino, casino.alice)
    assert "**+100** · 20 beats 19\n-# balance 1,100" in casino.text()
    await casino.wait(5)
    assert "`10♥` `8♥` **18**\n**Bob** · bet 40" in casino.text()


async def test_the_eighth_player_is_refused_until_the_table_falls_idle(casino, stack):
    stack("AS " * 7 + "9H " + "KS " * 7 + "9D")
    await casino.deal(*(casino.member(f"Player {n}") for n in range(7)))
    assert "All 7 seats are taken" in said(await casino.play(casino.alice, 100))
    assert await casino.chips(casino.alice) == (1000, 0)
    await casino.wait(60)
    await casino.play(casino.alice, 100)
    assert "Deal" in casino.enabled()


async def test_leaving_neither_refunds_nor_forfeits_a_dealt_hand(casino, stack):
    stack("10S 10H 9C 8D 10D 10C")
    await casino.deal(casino.alice, casino.bob)
    for who in (casino.bob, casino.alice):
        await casino.tap(who, private_message(await casino.slash(who, "leave")), "Leave")
    assert await casino.chips(casino.alice) == (900, 0)
    assert await casino.chips(casino.bob) == (1100, 0)


async def test_bad_bets_change_nothing(casino):
    for typed, cause in [("1.000", "1 or 1000"), ("4", "minimum is 5"), ("1001", "balance of")]:
        assert cause in said(await casino.play(casino.alice, typed))
    assert "no hand in play" in said(await casino.slash(casino.alice, "hit"))
    assert casino.public() == []
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_bet_again_lets_a_newcomer_in(casino, stack):
    stack("AS 9H KD 7C")
    await casino.deal(casino.alice)
    form = await casino.click(casino.bob, "Bet again")
    assert "You have **1,000 chips**" in str(form.modal)
    await casino.bob.submit_modal(form, {"amount": "25"})
    assert "Bets: Bob 25" in casino.text()
