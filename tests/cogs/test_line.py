"""A full table, and the line for its seats."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of

ONE_SEAT, BLACKJACK = "10S 9H 10D 8C", "AS 9H KD 8C"


@pytest.fixture
async def full(casino, stack):
    """Alice is in mid-hand, in the only seat."""
    await casino.set(seats=1)
    stack(ONE_SEAT)
    await casino.deal(casino.alice)
    return casino


async def offer_for(casino, who, bet=40):
    return private_message(await casino.play(who, bet))


async def wait_in_line(casino, who, bet=40):
    offer = await offer_for(casino, who, bet)
    await casino.tap(who, offer, "Wait for a seat")
    return offer


async def test_play_solo_deals_that_same_bet_in_the_offers_place(full, stack):
    stack(ONE_SEAT)
    offer = await offer_for(full, full.bob, "half")
    assert list(buttons_of(offer)) == ["Play solo", "Wait for a seat"]
    assert await full.chips(full.bob) == (1000, 0)
    await full.tap(full.bob, offer, "Play solo")
    assert "**Bob** · bet 500" in text_of(offer)
    await full.tap(full.bob, offer, "Stand")
    assert await full.chips(full.bob) == (1500, 0)


async def test_solo_is_not_offered_where_it_is_off(full):
    await full.set(solo="no")
    assert list(buttons_of(await offer_for(full, full.bob))) == ["Wait for a seat"]


async def test_the_line_is_visible_stakes_nothing_and_is_called_in_order(full, stack):
    stack(ONE_SEAT)
    bob, carol = full.bob, full.carol
    assert "number 1 in the queue" in text_of(await wait_in_line(full, bob))
    assert "number 2 in the queue" in text_of(await wait_in_line(full, carol))
    assert "In the queue: Bob · Carol" in full.text()
    assert "number 2 in the queue" in said(await full.play(carol, 10))
    await full.click(full.alice, "Stand")
    await full.wait(15)
    (ping,) = full.pings()
    assert [user.id for user in ping.mentions] == [bob.id]
    assert full.table().jump_url in ping.content
    assert "**Bob**, your seat is ready" in full.text()
    assert await full.chips(bob) == await full.chips(carol) == (1000, 0)
    assert "1 person is in the queue" in said(await full.play(full.alice, 10))
    await full.wait(25)
    await full.click(bob, "Bet again")
    assert "**Bob** · bet 40" in full.text()
    assert full.pings() == []


async def test_someone_who_misses_their_call_is_passed_over_and_never_bet_for(full):
    for who in (full.bob, full.carol):
        await wait_in_line(full, who)
    await full.click(full.alice, "Stand")
    await full.wait(15 + 30)
    assert [user.id for ping in full.pings() for user in ping.mentions] == [full.carol.id]
    await full.wait(200)
    assert full.pings() == []
    assert full.bot.sessions.active == {}
    assert await full.chips(full.bob) == await full.chips(full.carol) == (1000, 0)


async def test_a_seat_passes_on_after_ten_rounds(full, stack):
    stack(*[BLACKJACK] * 8, ONE_SEAT)
    await wait_in_line(full, full.bob)
    await full.click(full.alice, "Stand")
    for _ in range(9):
        assert full.pings() == []
        await full.click(full.alice, "Bet again")
    assert "**Alice** gives up their seat" in full.text()
    (ping,) = full.pings()
    assert full.table().jump_url in ping.content
    await full.click(full.alice, "Stand")
    assert "Wait for a seat" in buttons_of(
        private_message(await full.click(full.alice, "Bet again"))
    )


async def test_the_line_outlasts_a_restart(full):
    await wait_in_line(full, full.bob)
    await full.click(full.alice, "Stand")
    await full.wait(15)
    await full.restart()
    assert [user.id for ping in full.pings() for user in ping.mentions] == [full.bob.id]


@pytest.mark.parametrize("way", ["button", "command", "ban", "close", "erasure"])
async def test_ways_out_of_the_line(full, way):
    bob = full.bob
    place = await wait_in_line(full, bob)
    if way == "button":
        await full.tap(bob, place, "Leave the queue")
        assert "left the queue" in text_of(place)
    elif way == "command":
        await full.slash(bob, "leave")
    elif way == "erasure":
        await full.tap(bob, private_message(await full.slash(bob, "account forget")), "Erase here")
    else:
        await full.admin(way, **({"member": bob, "reason": "test"} if way == "ban" else {}))
    assert "Bob" not in full.text()
    assert "Hit" in full.enabled()


async def test_an_offer_from_before_a_home_game_does_not_join_it(full):
    offer = await offer_for(full, full.bob)
    await full.click(full.alice, "Stand")
    await full.slash(full.alice, "home start")
    assert "changed" in said(await full.tap(full.bob, offer, "Wait for a seat"))


async def test_the_last_seated_player_leaving_calls_the_line_at_once(full):
    await wait_in_line(full, full.bob, 500)
    assert "with a bet of 500" in said(await full.play(full.bob, 10))
    await full.click(full.alice, "Stand")
    await full.slash(full.alice, "leave")
    assert [user.id for ping in full.pings() for user in ping.mentions] == [full.bob.id]
