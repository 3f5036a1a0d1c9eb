"""A second tap on a button that has just changed is ignored, and no other deliberate tap is."""

import pytest

from tests.support.casino import buttons_of, label_of, private_message, text_of
from tests.support.members import ask
from tests.support.several_hands import choose_hands

WIN, BLACKJACK = "10S 9H 10D 8C", "AS 9H KD 7C"
ELEVEN, FIVE_UNDER_AN_ACE, EIGHTS = "6S 10H 5D 8C 9S", "2S AH 3D 8C 2H", "8S 6H 8D 10C 3S 9D 7S"


async def tap_again(casino, message, label, after=0.76):
    await casino.wait(after)
    return await casino.alice.click(message, label=label_of(message, label))


@pytest.mark.parametrize(
    ("cards", "taps", "second"),
    [
        ([ELEVEN], ["Double"], "Share"),
        ([WIN], ["Stand"], "Review"),
        ([FIVE_UNDER_AN_ACE], ["No insurance"], "Stand"),
        ([FIVE_UNDER_AN_ACE], ["No insurance"], "Double"),
        ([FIVE_UNDER_AN_ACE], ["Insure"], "Hit"),
        (["8S 6H 8D 10C 10S 5D"], ["Split", "Stand"], "Stand"),
        ([EIGHTS], ["Split", "Double"], "Double"),
        (["10S 10H 6D 9C", WIN], ["Surrender"], "×2"),
        ([BLACKJACK, WIN], ["Bet again"], "Hint"),
    ],
)
async def test_a_button_that_changed_under_the_finger_waits(casino, stack, cards, taps, second):
    stack(*cards)
    table = await casino.solo(casino.alice, 100)
    for label in taps:
        await casino.tap(casino.alice, table, label)

    def all_that_alice_sees():
        return [text_of(message) for message in casino.channel.history(viewer=casino.alice)]

    before = all_that_alice_sees()
    await tap_again(casino, table, second)
    assert all_that_alice_sees() == before
    with casino.patience(12):
        await tap_again(casino, table, second, after=0.8)
    assert all_that_alice_sees() != before


@pytest.mark.parametrize(
    ("cards", "first", "second"),
    [
        ([BLACKJACK, BLACKJACK, WIN], "Bet again", "Bet again"),
        ([BLACKJACK, WIN], "Bet again", "Stand"),
        ([WIN, WIN], "Stand", "Bet again"),
        (["2S 9H 3D 8C 2H 4H"], "Hit", "Hit"),
        (["10S 9H 3D 8C 5H"], "Hit", "Stand"),
        ([FIVE_UNDER_AN_ACE], "No insurance", "Hit"),
        ([WIN], "Hint", "Stand"),
    ],
)
async def test_a_quick_deliberate_tap_counts(casino, stack, cards, first, second):
    stack(*cards)
    table = await casino.solo(casino.alice, 100)
    with casino.patience(12):
        await casino.tap(casino.alice, table, first)
        before = text_of(table)
        await tap_again(casino, table, second, after=0.6)
    assert text_of(table) != before


async def test_three_hands_can_be_stood_on_quickly_but_not_by_a_double_tap(casino, stack):
    stack("10S 10H 10D 9C 9S 9H 9D 8C")
    await choose_hands(casino, casino.alice, 3)
    table = await casino.bj(casino.alice, 100)
    await casino.tap(casino.alice, table, "Stand")
    await tap_again(casino, table, "Stand", after=0.25)
    assert "playing **hand 2**" in text_of(table)
    for _ in range(2):
        await tap_again(casino, table, "Stand", after=0.6)
    assert await casino.chips(casino.alice) == (1300, 0)


async def test_among_several_hands_a_split_hand_still_waits_to_be_read(casino, stack):
    stack("8S 10H 9C 8D 9H 8C 10S 5D")
    await choose_hands(casino, casino.alice, 2)
    table = await casino.bj(casino.alice, 100)
    for label in ("Split", "Stand"):
        await casino.tap(casino.alice, table, label)
    before = text_of(table)
    await tap_again(casino, table, "Stand")
    assert text_of(table) == before


async def test_the_last_answer_of_the_daily_puzzle_is_not_shared_by_a_double_tap(casino):
    result = await ask(casino, "train", drill="daily")
    while "Share" not in buttons_of(result):
        with casino.patience(12):
            await tap_again(casino, result, "Hit", after=2)
    await tap_again(casino, result, "Share")
    assert casino.public() == []
    await tap_again(casino, result, "Share", after=0.8)
    assert len(casino.public()) == 1


async def test_a_double_tap_on_leave_does_not_also_quit_a_home_game(casino):
    await casino.slash(casino.bob, "home start", dealer=casino.bob)
    for who in (casino.alice, casino.carol):
        await casino.click(who, "Join")
    await casino.click(casino.bob, "Start")
    await casino.play(casino.alice, 10)
    await casino.click(casino.alice, "Leave")
    await tap_again(casino, casino.table(), "Leave")
    assert "(left)" not in casino.text()
    await tap_again(casino, casino.table(), "Leave", after=0.8)
    assert "(left)" in casino.text()


async def test_one_players_tap_never_holds_up_anothers(casino, stack):
    stack("10S 10C 9H 10D 10H 8C")
    await casino.deal(casino.alice, casino.bob)
    await casino.click(casino.alice, "Stand")
    await casino.bob.click(casino.table(), label="Stand")
    assert await casino.chips(casino.bob) == (1100, 0)


@pytest.mark.parametrize(
    ("preset", "cards", "hits", "question"),
    [
        ("classic", "2S 9H 3D 8C", 0, "Stand on 5?"),
        ("classic", "6S 9H 5D 8C", 0, "Stand on 11?"),
        ("classic", "AS 9H 5D 8C", 0, "Stand on soft 16?"),
        ("classic", "10S 9H 2D 8C", 0, None),
        ("classic", "AS 9H 6D 8C", 0, None),
        ("pontoon", "AS 9H 2D 8C 3H 3C", 2, "Stick on soft 19?"),
    ],
)
async def test_standing_where_a_card_cannot_hurt_asks_first(
    casino, stack, preset, cards, hits, question
):
    await casino.admin("preset", name=preset)
    stack(cards)
    table = await casino.solo(casino.alice, 100)
    hit, stand, *_ = buttons_of(table)
    for label in (*[hit] * hits, stand):
        await casino.tap(casino.alice, table, label)
    if question:
        assert question in text_of(table)
        await tap_again(casino, table, "Do it anyway")
        assert await casino.chips(casino.alice) == (900, 100)
        await tap_again(casino, table, "Do it anyway", after=0.8)
    assert (await casino.chips(casino.alice))[1] == 0


async def test_a_hand_that_may_take_no_card_stands_without_a_question(casino, stack):
    await casino.set(resplit_aces="yes")
    stack("AS 9H AD 8C AH 9C")
    table = await casino.solo(casino.alice, 100)
    for label in ("Split", "Stand"):
        await casino.tap(casino.alice, table, label)
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_a_double_tap_does_not_confirm_an_admins_question_that_has_the_same_label(casino):
    await casino.set(max_bet="20k")
    panel = private_message(await casino.admin("rules"))
    with casino.patience():
        await casino.tap(casino.ada, panel, "Back to defaults")
        before = casino.dump()
        await casino.wait(0.76)
        await casino.ada.click(panel, label="Back to defaults")
        assert casino.dump() == before
        await casino.wait(0.8)
        await casino.ada.click(panel, label="Back to defaults")
    assert casino.dump() != before
