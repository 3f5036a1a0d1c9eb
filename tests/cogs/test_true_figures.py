"""What the bot shows is true now, and a button acts on what its own message shows."""

import re

import pytest

from bot.store import database
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import as_another_release_drew_it, ask, verified
from tests.support.tournaments import bet, start

WIN, LOSS = "10S 9H 10D 8C", "10S 10H 8D 10C"


@pytest.mark.parametrize("solo_here", ["yes", "no"])
async def test_a_newcomers_seed_and_commitment_are_those_of_their_first_solo_round(
    casino, solo_here
):
    await casino.admin("set", rule="solo", value=solo_here)
    before = said(await casino.slash(casino.alice, "fair seed"))
    note = said(await casino.slash(casino.alice, "fair seed", seed="zebra"))
    round_id, commitment = re.search(r"solo table\*\*, round (\S+)\n```\n(\w+)", note).groups()
    assert commitment in before
    await casino.admin("set", rule="solo", value="yes")
    await casino.solo(casino.alice, 5)
    await casino.wait(3601)
    _, record = await verified(casino, casino.alice)
    assert record["id"] == round_id
    assert (record["proof"]["commitment"], record["proof"]["seeds"]) == (commitment, ["zebra"])


async def test_a_solo_result_shows_the_present_balance(casino, stack):
    await casino.economy(gift_account_days=0)
    stack(WIN)
    old = await casino.solo(casino.alice, 100)
    await casino.tap(casino.alice, old, "Stand")
    await casino.slash(casino.alice, "give", member=casino.bob, amount="200")
    table = await casino.solo(casino.alice)
    assert "balance 900" in text_of(table)
    await casino.slash(casino.bob, "give", member=casino.alice, amount="50")
    await casino.choose(casino.alice, table)
    assert "balance 950" in text_of(table)


async def test_the_channels_table_comes_down_with_the_present_balance(casino, stack):
    stack(WIN)
    await casino.deal(casino.alice)
    await casino.click(casino.alice, "Stand")
    await casino.slash(casino.alice, "daily")
    await casino.slash(casino.alice, "play")
    assert "balance 1,300" in casino.text()


async def test_a_home_games_total_agrees_with_the_stack_after_a_turn_as_the_dealer(casino, stack):
    alice, bob = casino.alice, casino.bob
    await casino.slash(alice, "home start", dealer=alice, term=2)
    await casino.click(bob, "Join")
    await casino.click(alice, "Start")
    stack(LOSS, LOSS, LOSS, LOSS)
    for who, amount in ((bob, 30), (bob, 31), (alice, 10), (alice, 15)):
        await casino.play(who, amount)
        if "Deal" in buttons_of(casino.table()):
            await casino.click(who, "Deal")
        await casino.click(who, "Stand")
    assert "stack 1,036 · +36 this session" in casino.text()


async def test_a_qualifiers_total_agrees_with_the_stack_after_a_long_pause(casino, stack):
    await start(casino, hands=5, minutes=120)
    stack(WIN, LOSS, LOSS)
    for pause in (1900, 0, 0):
        table = await bet(casino, casino.alice, 100)
        await casino.tap(casino.alice, table, "Stand")
        await casino.wait(pause)
    assert "stack 900 · −100 this session" in text_of(table)


async def test_the_leaderboard_has_a_new_name_at_once(casino, monkeypatch):
    await casino.slash(casino.alice, "daily")
    commit = database._commit

    def slow_commit(jobs, db):
        database.Event().wait(0.1)
        return commit(jobs, db)

    monkeypatch.setattr(database, "_commit", slow_commit)
    casino.env.backend.get_member(casino.guild.id, casino.alice.id).nick = "Alicia"
    board = (await casino.slash(casino.alice, "leaderboard")).response
    assert "Alicia" in text_of(board)


async def test_review_on_an_older_message_opens_its_own_round(casino, stack):
    stack(WIN, LOSS)
    tables = []
    for _ in range(2):
        tables.append(await casino.solo(casino.alice, 100))
        await casino.tap(casino.alice, tables[-1], "Stand")
    with casino.patience(12):
        assert "Round 1-1" in said(await casino.tap(casino.alice, tables[0], "Review"))
        assert "Round 1-2" in said(await casino.tap(casino.alice, tables[1], "Review"))


async def test_hint_on_an_older_message_is_not_for_a_newer_hand(casino, stack):
    stack(WIN, LOSS)
    old = await casino.solo(casino.alice, 100)
    await casino.slash(casino.alice, "stand")
    await casino.solo(casino.alice, 100)
    assert "moved on" in said(await casino.tap(casino.alice, old, "Hint"))


async def test_clear_bet_on_an_older_receipt_leaves_a_newer_bet_alone(casino):
    await casino.play(casino.bob, 5)
    old, new = [private_message(await casino.play(casino.alice, bet)) for bet in (100, 250)]
    await casino.tap(casino.alice, old, "Clear bet")
    assert "nothing to clear" in text_of(old)
    assert await casino.chips(casino.alice) == (750, 250)
    await casino.play(casino.carol, 5)
    await casino.tap(casino.alice, new, "Clear bet")
    assert await casino.chips(casino.alice) == (1000, 0)


async def test_leave_the_line_does_not_give_up_the_seat_that_it_led_to(casino):
    await casino.set(seats=1)
    await casino.play(casino.bob, 5)
    receipt = private_message(await casino.play(casino.alice, 100))
    await casino.tap(casino.alice, receipt, "Wait for a seat")
    await casino.slash(casino.bob, "leave")
    await casino.play(casino.alice, 100)
    held = await casino.chips(casino.alice), casino.text()
    assert "aren't in the queue" in said(await casino.tap(casino.alice, receipt, "Leave the queue"))
    assert (await casino.chips(casino.alice), casino.text()) == held


async def test_leave_agreed_to_in_an_earlier_round_keeps_the_seat(casino, stack):
    stack(WIN, WIN)
    await casino.deal(casino.alice)
    question = private_message(await casino.slash(casino.alice, "leave"))
    for label in ("Stand", "Bet again", "Stand"):
        await casino.click(casino.alice, label)
    assert "did nothing" in said(await casino.tap(casino.alice, question, "Leave"))
    assert "Leave" in buttons_of(casino.table())


@pytest.mark.parametrize(
    "old_id", ["review", "review@2", "take-back", "help-page:game", "chart-words:0"]
)
async def test_an_id_from_release_0_2_0_that_named_too_little_is_out_of_date(casino, old_id):
    await casino.play(casino.bob, 5)
    message = private_message(await casino.play(casino.alice, 100))
    as_another_release_drew_it(casino, message, "Clear bet", old_id)
    await casino.tap(casino.alice, message, "Clear bet")
    assert "out of date" in text_of(message)
    assert await casino.chips(casino.alice) == (900, 100)


@pytest.mark.parametrize("change", ["home game", "new rules"])
async def test_help_rules_and_the_chart_describe_the_solo_hand_in_play(casino, stack, change):
    alice = casino.alice
    stack(WIN)
    table = await casino.solo(alice, 100)
    if change == "home game":
        await casino.slash(casino.bob, "home start", preset="pontoon")
    else:
        await casino.admin("preset", name="pontoon")
    typed = private_message(await casino.slash(alice, "help"))
    for guide in (typed, private_message(await casino.tap(alice, table, "Help"))):
        assert "How to play Blackjack" in text_of(guide)
        await casino.tap(alice, guide, "The game")
        assert "## Blackjack" in text_of(guide)
    rules = text_of(await ask(casino, "rules")).partition("From the next round")[0]
    assert "Pontoon" not in rules
    assert "home game" not in rules
    chart = await ask(casino, "strategy")
    with casino.patience(12):
        assert "Blackjack: basic strategy" in said(await casino.tap(alice, chart, "In words"))
        mastery = private_message(await casino.tap(alice, chart, "My progress"))
    assert "You've mastered" in text_of(mastery)
    assert "How to play Pontoon" in said(await casino.slash(casino.carol, "help"))


async def test_help_at_the_channels_table_is_about_that_table(casino, stack):
    stack(WIN)
    await casino.solo(casino.alice, 100)
    await casino.admin("preset", name="pontoon")
    await casino.slash(casino.alice, "play")
    assert "How to play Pontoon" in said(await casino.click(casino.alice, "Help"))


async def test_typed_help_during_a_qualifying_hand_is_about_the_tournament(casino, stack):
    stack(WIN)
    await start(casino)
    await bet(casino, casino.alice, 100)
    await casino.admin("preset", name="pontoon")
    guide = said(await casino.slash(casino.alice, "help"))
    assert "In a tournament" in guide
    assert "Pontoon" not in guide


async def test_a_chart_from_before_a_change_of_game_is_not_read_out_as_the_new_one(casino):
    chart = await ask(casino, "strategy")
    await casino.set(max_bet=100)
    with casino.patience(12):
        assert "Blackjack: basic strategy" in said(
            await casino.tap(casino.alice, chart, "In words")
        )
    await casino.admin("preset", name="pontoon")
    for label in ("In words", "My progress"):
        assert "out of date" in said(await casino.tap(casino.alice, chart, label))
