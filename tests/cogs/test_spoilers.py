"""Timeouts, leaving, and lobbies: one member cannot spoil a table, or be misled into a loss."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of

TWO_SEATS = "10S 10H 9C 9D 8H 10C"


async def test_a_timeout_draws_while_that_cannot_hurt_and_the_table_says_so(casino, stack):
    stack("10S 2S 9H 9D 3D 8C 6H 9S", "10S 9H 2D 8C")
    await casino.deal(casino.alice, casino.bob)
    await casino.click(casino.alice, "Stand")
    await casino.wait(30)
    assert "`2♠` `3♦` `6♥` `9♠` **20**" in casino.text()
    assert "**Bob** **+100** · 20 beats 17\n-# balance 1,100 · ⏰ out of time" in casino.text()
    await casino.click(casino.alice, "Bet again")
    await casino.wait(15)
    assert "Last round: Alice +100 · Bob +100 ⏰" in casino.text()


async def round_in_which_bob(casino, stack, acts):
    stack(TWO_SEATS)
    for who in (casino.alice, casino.bob):
        await casino.bet_by_form(who, 10)
    if "Deal" in casino.enabled():
        await casino.wait(15)
    await casino.click(casino.alice, "Stand")
    await (casino.click(casino.bob, "Stand") if acts else casino.wait(30))


async def test_two_timeouts_running_cost_the_seat_and_a_wait(casino, stack):
    await casino.slash(casino.alice, "play")
    for acts in (False, True, False):
        await round_in_which_bob(casino, stack, acts)
    assert "sits out" not in casino.text()
    await casino.click(casino.bob, "Leave")
    await casino.click(casino.alice, "Leave")
    await round_in_which_bob(casino, stack, False)
    assert "**Bob** ran out of time twice in a row" in casino.text()
    refusal = private_message(await casino.click(casino.bob, "Bet again"))
    assert "twice in a row" in text_of(refusal)
    assert list(buttons_of(refusal)) == ["Play solo"]
    stack("AS 9H KD 8C")
    await casino.click(casino.alice, "Bet again")
    assert "Blackjack!" in casino.text()
    await casino.wait(300)
    await casino.play(casino.bob, 10)
    assert "Bets: Bob 10" in casino.text()


async def test_someone_who_plays_alone_may_time_out_as_often_as_they_like(casino, stack):
    stack(*["10S 9H 10D 8C"] * 3)
    await casino.deal(casino.alice)
    for _ in range(2):
        await casino.wait(30)
        await casino.click(casino.alice, "Bet again")
    assert "Hit" in casino.enabled()


async def test_clear_bet_only_clears_the_bet(casino, stack):
    stack("5S 9H 6D 8C")
    alice = casino.alice
    await casino.deal(alice)
    receipt = private_message(await casino.play(alice, 50))
    await casino.tap(alice, receipt, "Clear bet")
    assert "bet was refunded" in text_of(receipt)
    assert await casino.chips(alice) == (900, 100)
    assert "👉 **Alice**" in casino.text()


@pytest.mark.parametrize(
    ("preset", "warning", "ends_on"),
    [("classic", "while that's safe", "**12**"), ("pontoon", "15", "22 bust")],
)
async def test_leaving_a_live_hand_asks_first_and_says_what_will_happen(
    casino, stack, preset, warning, ends_on
):
    await casino.admin("preset", name=preset)
    stack("5S 9H 4D 8C 3S 10S")
    alice = casino.alice
    await casino.deal(alice)
    await casino.play(alice, 50)
    question = private_message(await casino.slash(alice, "leave"))
    assert warning in text_of(question)
    assert "next bet of 50" in text_of(question)
    assert await casino.chips(alice) == (850, 150)
    await casino.tap(alice, question, "Leave")
    assert ends_on in casino.text()
    assert await casino.chips(alice) == (900, 0)


async def test_agreeing_to_leave_one_hand_does_not_leave_the_next(casino, stack):
    stack(*["10S 9H 10D 8C"] * 2)
    alice = casino.alice
    await casino.deal(alice)
    question = private_message(await casino.slash(alice, "leave"))
    for label in ("Stand", "Bet again"):
        await casino.click(alice, label)
    assert "hand in play?" in said(await casino.tap(alice, question, "Leave"))


async def test_a_move_after_leaving_is_told_the_truth(casino, stack):
    stack(TWO_SEATS)
    await casino.deal(casino.alice, casino.bob)
    await casino.tap(casino.bob, private_message(await casino.slash(casino.bob, "leave")), "Leave")
    assert "You've left" in said(await casino.slash(casino.bob, "hit"))


@pytest.mark.parametrize("ends", ["host", "admin"])
async def test_starting_a_lobby_again_holds_the_channel_no_longer(casino, ends):
    await casino.slash(casino.alice, "home start")
    await casino.wait(100)
    assert "typing your bet again" in said(await casino.play(casino.bob, 100))
    await (casino.slash(casino.alice, "home end") if ends == "host" else casino.admin("close"))
    await casino.slash(casino.alice, "home start")
    await casino.wait(20)
    await casino.play(casino.bob, 100)
    assert "someone else needed the table" in casino.text()
    assert await casino.chips(casino.bob) == (900, 100)
    assert "People are playing here" in said(await casino.slash(casino.alice, "home start"))


async def test_a_lobby_with_guests_gets_ten_minutes(casino):
    await casino.slash(casino.alice, "home start")
    for guest in (casino.carol, casino.ada):
        await casino.click(guest, "Join")
        await casino.wait(280)
    assert "about to start here" in said(await casino.play(casino.bob, 100))
    await casino.click(casino.ada, "Leave")
    await casino.wait(40)
    assert not (await casino.slash(casino.bob, "home start")).ephemeral
    assert "Players: **Bob**" in casino.text()


async def test_a_round_between_two_lobbies_gains_no_time(casino, stack):
    stack("AS 9H KD 8C")
    await casino.slash(casino.alice, "home start")
    await casino.wait(110)
    await casino.slash(casino.alice, "home end")
    await casino.deal(casino.alice)
    await casino.slash(casino.alice, "home start")
    await casino.wait(10)
    await casino.play(casino.bob, 100)
    assert await casino.chips(casino.bob) == (900, 100)


async def test_one_move_before_each_timeout_is_no_excuse(casino, stack):
    stack(*["10S 2H 9C 9D 3H 10C 10D"] * 2)
    await casino.slash(casino.alice, "play")
    for _ in range(2):
        for who in (casino.alice, casino.bob):
            await casino.bet_by_form(who, 10)
        if "Deal" in casino.enabled():
            await casino.wait(15)
        await casino.click(casino.alice, "Stand")
        await casino.click(casino.bob, "Hit")
        await casino.wait(30)
    assert "sits out" in casino.text()


async def test_a_home_games_only_bettor_never_sits_out(casino, stack):
    stack(*["10S 9H 10D 8C"] * 3)
    await casino.slash(casino.alice, "home start", dealer=casino.alice)
    await casino.click(casino.bob, "Join")
    await casino.click(casino.alice, "Start")
    for _ in range(3):
        await casino.play(casino.bob, 10)
        assert "Hit" in casino.enabled()
        await casino.wait(30)
