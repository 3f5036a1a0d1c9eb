"""A plainly costly tap, such as hitting 20, is confirmed with buttons."""

import pytest

from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.tournaments import bet, reach_the_final, start

TWENTY = "10S 9H 10D 8C 10H"


@pytest.mark.parametrize("label", ["Surrender", "Hit", "Double"])
async def test_at_a_solo_table_the_question_takes_its_place(casino, stack, label):
    stack(TWENTY)
    table = await casino.solo(casino.alice, 100)
    hand = text_of(table)
    for answer in ("Go back", "Do it anyway"):
        assert text_of(table) == hand
        await casino.wait(2)
        await casino.tap(casino.alice, table, label)
        assert f"{label} on 20?" in text_of(table)
        assert await casino.chips(casino.alice) == (900, 100)
        await casino.wait(2)
        await casino.alice.click(table, label=answer)
    lost = {"Surrender": 50, "Hit": 100, "Double": 200}[label]
    assert await casino.chips(casino.alice) == (1000 - lost, 0)
    assert "balance" in text_of(table)


@pytest.mark.parametrize("is_solo", [True, False])
async def test_the_second_of_a_double_tap_confirms_nothing(casino, stack, is_solo):
    stack(TWENTY)
    if is_solo:
        question = await casino.solo(casino.alice, 100)
        await casino.tap(casino.alice, question, "Hit")
    else:
        await casino.deal(casino.alice)
        question = private_message(await casino.click(casino.alice, "Hit"))
    await casino.wait(0.8)
    await casino.alice.click(question, label="Do it anyway")
    assert await casino.chips(casino.alice) == (900, 100)
    await casino.wait(1)
    await casino.alice.click(question, label="Do it anyway")
    assert await casino.chips(casino.alice) == (900, 0)


async def test_at_a_shared_table_it_reaches_that_hand_and_only_once(casino, stack):
    alice = casino.alice
    stack("2S 9H 3D 8C", TWENTY, TWENTY)
    await casino.solo(alice, 5)
    await casino.deal(alice)
    dropped, first, second = [private_message(await casino.click(alice, "Hit")) for _ in range(3)]
    await alice.click(dropped, label="Go back")
    assert "no move was made" in text_of(dropped)
    await casino.wait(2)
    await alice.click(first, label="Do it anyway")
    assert not buttons_of(first)
    assert "**30 bust**" in text_of(first)
    assert "**30 bust**" in casino.text()

    await casino.wait(2)
    await casino.click(alice, "Bet again")
    await casino.wait(2)
    assert "did nothing" in said(await alice.click(second, label="Do it anyway"))
    assert await casino.chips(alice) == (795, 105)


async def test_in_qualifying(casino, stack):
    stack(TWENTY)
    await start(casino)
    table = await bet(casino, casino.alice, 100)
    for answer in ("Go back", "Do it anyway"):
        await casino.tap(casino.alice, table, "Hit")
        await casino.wait(2)
        await casino.alice.click(table, label=answer)
        await casino.wait(2)
    assert "−100" in text_of(table)


async def test_in_a_final(casino, stack):
    await reach_the_final(casino, stack, final=2)
    stack("10S 10C 9H 10D 10H 8C 5H")
    for who in (casino.alice, casino.bob):
        await casino.click(who, "I'm here")
    for who in (casino.alice, casino.bob):
        await bet(casino, who, 100)
    question = private_message(await casino.click(casino.alice, "Hit"))
    await casino.wait(2)
    await casino.alice.click(question, label="Do it anyway")
    assert "Your turn, **Bob**" in casino.text()


async def test_the_question_shows_the_cards_that_it_hides(casino, stack):
    stack("10S 9H KD 8C")
    table = await casino.solo(casino.alice, 100)
    await casino.tap(casino.alice, table, "Hit")
    assert "Hit on 20?\n`10♠` `K♦` **20** against `9♥`\n" in text_of(table)
