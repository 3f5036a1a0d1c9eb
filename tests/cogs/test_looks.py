"""The felt, plain words, and the reveal."""

import io

import pytest
from PIL import Image

from bot.session import reveal
from bot.ui.discord import renderer
from tests.support.casino import buttons_of, components_of, private_message, said, text_of

WIN, DRAWS_FOUR = "10S 9H 10D 8C", "10S 2H 10D 3C 4H 5S 2S 5C"


def description(message):
    galleries = [part for part in components_of(message) if part["type"] == 12]
    return galleries[0]["items"][0]["description"] if galleries else None


@pytest.fixture
def real_steps(casino, monkeypatch):
    monkeypatch.setattr(reveal, "STEP_SECONDS", 3)  # Longer than SimCord sits out.


async def test_the_felt_is_a_picture_with_a_description_by_every_route(casino, stack):
    stack(WIN, WIN)
    await casino.set(look="felt")
    await casino.deal(casino.alice)
    table = casino.table()
    assert description(table) == (
        "Dealer: 9 of hearts, face-down card. Alice: 10 of spades, 10 of diamonds (20), "
        "bet 100, playing now"
    )
    assert Image.open(io.BytesIO(await table.attachments[0].read())).width == 640
    await casino.restart()
    await casino.wait(30)
    assert "8 of clubs (17)" in description(casino.table())
    assert "20 beats 17" in casino.text()
    assert len(casino.table().attachments) == 1
    assert description((await casino.play(casino.alice, 5)).response)


@pytest.mark.parametrize("trouble", ["permission", "rejected", "behind"])
async def test_the_felt_falls_back_to_cards(casino, stack, monkeypatch, trouble):
    stack("2S 9H 3D 8C 2H 2D")
    await casino.set(look="felt")
    await casino.deal(casino.alice)
    if trouble == "permission":
        await casino.deny("attach_files")
    elif trouble == "rejected":
        casino.env.inject_error("POST", "*/callback", status=400, code=50035)
    else:
        monkeypatch.setattr(renderer, "LONGEST_QUEUE", 0)
    for total in (7, 9):
        await casino.click(casino.alice, "Hit")
        assert f"**{total}**" in casino.text()
        assert description(casino.table()) is None


async def test_a_solo_player_picks_their_own_look_and_shares_the_felt(casino, stack):
    stack(WIN, WIN)
    alice = casino.alice
    table = await casino.solo(alice, 100)
    for label in ("Stand", "Share"):
        await casino.tap(alice, table, label)
    await casino.choose(alice, table, style="felt")
    assert description(casino.public()[0]) == description(table) is not None
    await casino.choose(alice, table, style="words")
    assert "**Alice** won 100, 20 beats 17" in text_of(table)
    assert "Half" in buttons_of(table)
    await casino.restart()
    table = await casino.solo(alice, 100)
    assert "9 of hearts, face-down card" in text_of(table)
    assert text_of(table).isascii()
    with casino.patience():
        assert "10 of spades" in said(await casino.tap(alice, table, "Hint"))


async def test_the_chart_can_be_read_in_words(casino):
    with casino.patience(12):
        chart = private_message(await casino.slash(casino.alice, "strategy"))
        words = said(await casino.alice.click(chart, label="In words"))
    for line in (
        "**Hard 12** · Against 2 or 3: Hit. Against 4 to 6: Stand. Against 7 to ace: Hit.",
        "**A pair of 2s or a pair of 3s** · Against 2 to 7: Split. Against 8 to ace: Hit.",
        "**A pair of aces** · Always: Split.",
    ):
        assert line in words


@pytest.mark.parametrize("solo", [False, True])
async def test_the_dealers_cards_turn_in_steps_by_token_after_the_result_is_stored(
    casino, stack, real_steps, solo
):
    stack(DRAWS_FOUR)
    alice = casino.alice
    table = await casino.solo(alice, 100) if solo else (await casino.play(alice, 100)).response
    if not solo:
        await casino.tap(alice, table, "Deal")
    await casino.tap(alice, table, "Stand")
    assert await casino.chips(alice) == (900, 0)
    for shown in ("`2♥` `3♣` **5**", "`2♠` **16**"):
        assert shown in text_of(table)
        assert "balance" not in text_of(table)
        await casino.env.advance_time(3)
    assert "20 loses to 21" in text_of(table)
    assert [r.path.split("/")[1] for r in casino.requests("PATCH")] == ["webhooks"] * 2


@pytest.mark.parametrize("solo", [False, True])
async def test_a_bet_cuts_the_reveal_short(casino, stack, real_steps, solo):
    stack(DRAWS_FOUR, WIN)
    alice = casino.alice
    table = await casino.solo(alice, 100) if solo else (await casino.play(alice, 100)).response
    for label in ("Deal", "Stand", "Bet again")[solo:]:
        await casino.tap(alice, table, label)
    await casino.env.advance_time(7)
    assert "`9♥` `??`" in text_of(table)
    assert casino.requests("PATCH") == []


@pytest.mark.parametrize("why", ["off", "draws nothing", "no token"])
async def test_the_reveal_is_skipped(casino, stack, real_steps, why):
    stack(WIN if why == "draws nothing" else DRAWS_FOUR)
    if why == "off":
        await casino.set(reveal="no")
    await casino.deal(casino.alice)
    if why == "no token":
        await casino.restart()
        await casino.slash(casino.alice, "stand")
    else:
        await casino.click(casino.alice, "Stand")
    assert "balance" in casino.text()


async def test_a_home_game_has_the_channels_look(casino, stack):
    stack(WIN)
    await casino.set(look="felt")
    await casino.slash(casino.alice, "home start", dealer=casino.alice)
    await casino.click(casino.bob, "Join")
    await casino.click(casino.alice, "Start")
    await casino.click(casino.bob, "Bet 25")
    assert "Bob: 10 of spades" in description(casino.table())


async def test_a_home_games_last_round_shows_its_warning_with_the_server_chips_buttons(
    casino, stack, real_steps
):
    stack(DRAWS_FOUR)
    await casino.slash(casino.alice, "home start", dealer=casino.alice, rounds=1)
    for who, label in (
        (casino.bob, "Join"),
        (casino.alice, "Start"),
        (casino.bob, "Bet 5"),
        (casino.bob, "Stand"),
    ):
        await casino.click(who, label)
    assert "server balance" in casino.text()


async def test_words_can_be_chosen_before_the_first_card(casino, stack):
    stack(WIN)
    table = await casino.solo(casino.alice)
    await casino.choose(casino.alice, table, style="words")
    await casino.tap(casino.alice, table, "Bet 10")
    assert "10 of spades" in text_of(table)


async def test_under_the_felt_insurance_and_split_hands_are_told(casino, stack):
    stack("8S AH 8D 7C 10S 9D")
    await casino.set(look="felt")
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Insure")
    assert "Insured for 50" in casino.text()
    for label in ("Split", "Stand", "Stand"):
        await casino.click(casino.alice, label)
    assert "both have 18, 17 loses to 18" in casino.text()
