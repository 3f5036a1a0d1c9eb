"""What a table says: its results, its notices, and the line that names its game."""

import re

import pytest

from bot.game.rules import Rules
from bot.game.variants import PRESETS
from bot.ui.layout.components import FELT, GOLD, GREY, RED
from bot.ui.table import felt
from bot.ui.words.game_line import game_line
from tests.support.casino import components_of, private_message, text_of

WIN, LOSS, PUSH = "10S 9H 10D 8C", "10S 10H 7D 9C", "10S 10H 9D 9C"
BLACKJACK = "AS 9H KD 7C"


def stripe_of(message):
    return components_of(message)[0]["accent_color"]


async def played_solo(casino, *taps, bet=100):
    table = await casino.solo(casino.alice, bet)
    for label in taps:
        await casino.tap(casino.alice, table, label)
    return table


@pytest.mark.parametrize(
    ("cards", "taps", "heading", "colour"),
    [
        (WIN, ["Stand"], "You win 100 chips!", FELT),
        (BLACKJACK, [], "🎉 Blackjack! You win 150 chips!", GOLD),
        (LOSS, ["Stand"], "You lose 100 chips", RED),
        (PUSH, ["Stand"], "You get your bet back", GREY),
    ],
)
async def test_each_result_has_its_own_words_and_stripe(
    casino, stack, cards, taps, heading, colour
):
    stack(cards)
    table = await played_solo(casino, *taps)
    assert f"### {heading}\n" in text_of(table)
    assert stripe_of(table) == colour


async def test_a_shared_table_names_its_winners(casino, stack):
    stack("10S 10H 9C 10D 7H 9D")
    await casino.deal(casino.alice, casino.bob)
    for who in (casino.alice, casino.bob):
        await casino.click(who, "Stand")
    assert "### Alice wins!" in casino.text()
    assert stripe_of(casino.table()) == FELT


async def test_a_losing_streak_is_not_pointed_out(casino, stack):
    stack(LOSS, LOSS)
    assert "in a row" not in text_of(await played_solo(casino, "Stand", "Bet again", "Stand"))


@pytest.mark.parametrize("look", ["cards", "felt", "words"])
async def test_a_split_says_once_that_the_dealer_busts(casino, stack, look):
    stack("8S 6H 8D 10C 10S 10D KC")
    await casino.admin("set", rule="look", value=look)
    with casino.patience(12):
        table = await played_solo(casino, "Split", "Stand", "Stand")
    assert text_of(table).count("dealer busts") == 1


@pytest.mark.parametrize("hole", ["KC", "8C"])
async def test_even_money_is_called_even_money(casino, stack, hole):
    stack(f"AS AH KD {hole}")
    text = text_of(await played_solo(casino, "Even money"))
    assert "**+100** · even money\n" in text
    assert "insurance" not in text.lower()


async def test_the_felt_calls_a_free_hand_free(casino, stack):
    stack("8S 10H 8D 10C 10S 10D")
    await casino.admin("preset", name="free-bet")
    await played_solo(casino, "Free Split", "Stand", "Stand")
    view = (await casino.bot.sessions.find_solo(casino.guild.id, casino.alice.id)).view
    assert [hand.amount for hand in felt.scene_of(view.dealt).hands] == ["−100", "free"]


async def test_the_countdown_is_given_once_with_the_turn_length_apart(casino, stack):
    stack(WIN)
    await casino.deal(casino.alice)
    assert re.search(
        r"Time runs out <t:\d+:R>\n-# Blackjack pays 3:2 · 30 s per move$", casino.text()
    )


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        (Rules(), "Blackjack pays 3:2"),
        (Rules(min_bet=50, seats=2), "Blackjack pays 3:2"),
        (
            Rules(blackjack_pays="6:5", hit_soft_17=True),
            "Blackjack pays 6:5 · dealer hits soft 17",
        ),
        (PRESETS["pontoon"], "Pontoon · dealer wins ties · dealer hits soft 17"),
        (
            Rules(variant="spanish", blackjack_pays="6:5"),
            "Spanish 21 · no 10s · your 21 always wins",
        ),
    ],
)
def test_one_line_names_the_game_and_what_is_unusual(rules, line):
    assert game_line(rules) == line


async def test_the_table_shows_its_unusual_rules_and_no_hash(casino, stack):
    stack(WIN)
    await casino.set(blackjack_pays="6:5", hit_soft_17="yes")
    text = text_of(await played_solo(casino))
    assert text.endswith("\n-# Blackjack pays 6:5 · dealer hits soft 17")
    assert "🔒" not in text


async def test_the_notice_of_a_lost_seat_goes_when_the_player_bets(casino, stack):
    stack("AS AH 9C KD KH 10C", WIN)
    await casino.deal(casino.alice, casino.bob)
    await casino.click(casino.bob, "Bet again")
    await casino.wait(15)
    assert "**Alice** sat this one out" in casino.text()
    await casino.play(casino.alice, 20)
    assert "Next round: Alice 20" in casino.text()
    assert "sat this one out" not in casino.text()


async def test_the_notice_that_others_wait_goes_when_nobody_does(casino, stack):
    stack(*[BLACKJACK] * 8, WIN, WIN, WIN)
    await casino.set(seats=1)
    await casino.deal(casino.alice)
    for _ in range(8):
        await casino.click(casino.alice, "Bet again")
    await casino.tap(
        casino.bob, private_message(await casino.play(casino.bob, 10)), "Wait for a seat"
    )
    for label in ("Stand", "Bet again", "Stand"):
        await casino.click(casino.alice, label)
    assert "Others are waiting" in casino.text()
    await casino.click(casino.bob, "Bet again")
    assert "Others are waiting" not in casino.text()
