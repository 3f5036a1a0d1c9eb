"""A player who loses everything gets the best free chips in one tap, and the next tap deals."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of

WIN, LOSS = "10S 9H 10D 8C", "10S 10H 7D 9C"


@pytest.fixture(autouse=True)
async def no_quests(casino):
    await casino.economy(quest_chips=0)


def claims(message):
    return [label for label in buttons_of(message) if label.startswith("Claim")]


async def lose_everything(casino, stack, open_table):
    stack(LOSS, WIN)
    table = await open_table(casino.alice, "all")
    await casino.tap(casino.alice, table, "Stand")
    return table


@pytest.mark.parametrize("command", ["solo", "bj"])
async def test_at_an_own_table(casino, stack, command):
    table = await lose_everything(casino, stack, getattr(casino, command))
    assert "Your daily is ready: **200 chips**" in text_of(table)
    assert claims(table) == ["Claim 200"]
    assert not {"Bet again", "½", "Bet 5"} & buttons_of(table).keys()
    await casino.tap(casino.alice, table, "Claim 200")
    assert "balance 200" in text_of(table)
    assert claims(table) == []
    await casino.tap(casino.alice, table, "Bet 10")
    assert await casino.chips(casino.alice) == (190, 10)


@pytest.mark.parametrize(
    ("settings", "offer"),
    [({"rescue_chips": 500}, "Claim 500"), ({"daily_chips": 0}, "Claim 50")],
)
async def test_the_larger_of_the_daily_and_the_rescue_is_offered(casino, stack, settings, offer):
    await casino.economy(**settings)
    assert claims(await lose_everything(casino, stack, casino.solo)) == [offer]


async def test_with_nothing_to_claim_the_table_says_when_there_will_be(casino, stack):
    await casino.economy(daily_chips=0)
    stack(LOSS)  # With the round that follows, two losses.
    table = await lose_everything(casino, stack, casino.solo)
    for label in ("Claim 50", "Bet 50", "Stand"):
        await casino.tap(casino.alice, table, label)
    assert "Your next rescue is ready" in text_of(table)
    assert claims(table) == []


async def test_the_front_door_offers_them_too(casino, stack):
    stack(WIN)
    await casino.make_broke(casino.alice)
    door = await casino.bj(casino.alice)
    for label in ("Claim 200", "Bet 10"):
        await casino.tap(casino.alice, door, label)
    assert await casino.chips(casino.alice) == (190, 10)


async def test_alone_at_a_shared_table(casino, stack):
    stack(LOSS, WIN)
    await casino.deal(casino.alice, bet=1000)
    await casino.click(casino.alice, "Stand")
    assert "You claimed **200 chips**" in said(await casino.click(casino.alice, "Claim 200"))
    assert "balance 200" in casino.text()
    assert claims(casino.table()) == []
    await casino.click(casino.alice, "Bet 10")
    assert "Hit" in casino.enabled()


async def test_among_friends_the_offer_is_private_and_leads_back_to_their_table(casino, stack):
    stack("10S 10H 9C 7D KH 9D", "10S 10H 9C 10D KH 8C")
    for who, bet in ((casino.alice, 1000), (casino.bob, 10)):
        await casino.play(who, bet)
    await casino.wait(15)
    for who in (casino.alice, casino.bob):
        await casino.click(who, "Stand")
    await casino.click(casino.bob, "Bet again")
    offer = private_message(await casino.click(casino.alice, "Bet again"))
    for label in ("Claim 200", "Bet 10"):
        await casino.tap(casino.alice, offer, label)
    assert "👉 **Alice** · bet 10" in casino.text()


async def test_an_offer_for_a_typed_bet_leads_to_the_players_own_table(casino, stack):
    stack(WIN)
    await casino.make_broke(casino.alice)
    offer = await casino.solo(casino.alice, 100)
    for label in ("Claim 200", "Bet 10"):
        await casino.tap(casino.alice, offer, label)
    assert "Hit" in buttons_of(offer)


async def test_a_player_on_a_break_is_offered_nothing(casino, stack):
    stack(LOSS)
    table = await casino.solo(casino.alice, "all")
    question = private_message(await casino.slash(casino.alice, "account break", duration="1d"))
    await casino.tap(casino.alice, question, next(iter(buttons_of(question))))
    await casino.tap(casino.alice, table, "Stand")
    assert "You lose" in text_of(table)
    assert claims(table) == []


async def test_chips_in_a_forgotten_solo_hand_are_pointed_to(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, "all")
    refusal = private_message(await casino.play(casino.alice, 100))
    assert "**1,000 chips** on an unfinished hand" in text_of(refusal)
    for label in ("Show my hand", "Stand"):
        await casino.tap(casino.alice, refusal, label)
    assert await casino.chips(casino.alice) == (2000, 0)
