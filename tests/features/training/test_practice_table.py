"""The practice table, through the real bot."""

import itertools
import re
import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest

from bot.engine import tables
from bot.features.training.practice.grading import grade_shoe
from bot.game.counting import units_to_bet
from bot.game.rules import CLASSIC
from bot.game.table.commands import Void
from bot.game.table.modes import practice
from bot.game.variants import PRESETS
from bot.ui.words.text import decimal
from tests.support.cards import cards
from tests.support.casino import buttons_of, private_message, said, text_of
from tests.support.members import ask, erase, take_a_break, traces
from tests.support.practice import Counter, signed


@pytest.fixture
def alice(casino):
    return Counter(casino, casino.alice)


def rows_stored(casino):
    return {name: len(rows) for name, rows in casino.dump().items() if rows}


async def test_a_whole_shoe_is_counted_from_the_screen_and_leaves_nothing_behind(casino, alice):
    await alice.sit_down(preset="downtown")
    assert list(buttons_of(alice.table)) == ["Show count", "Report", "1×", "2×", "4×", "8×"]
    await alice.play_round()
    stored = rows_stored(casino)
    assert not stored.keys() & {"members", "accounts", "transfers", "rounds", "scores"}
    await alice.play_until_asked()
    assert f"Decks left: {(104 - alice.cards) / 52:.1f}" in alice.text
    await casino.restart()
    report = await alice.finish_shoe()
    assert alice.cards >= 78
    assert re.search(r"Counting: ([2-5]) of \1 ✅", text_of(report))
    assert "Bet 1×. Raise to 2× at a true count of +2, 4× at +3, and 8× at +4" in text_of(report)

    await casino.tap(casino.alice, report, "New shoe")
    assert "Decks left: 2.0" in text_of(report)
    assert rows_stored(casino) == stored
    assert not casino.public()


async def test_it_leaves_a_members_balance_history_and_stats_alone(casino, alice, stack):
    stack("10S 9H 10D 8C", "10S 9H 10D 8C")
    await casino.tap(casino.alice, await casino.solo(casino.alice, 100), "Stand")
    await ask(casino, "stats")
    await alice.sit_down()
    before = casino.dump()
    await alice.play_round(8)
    assert "You win 800 chips" in alice.text
    changed = {name for name, rows in casino.dump().items() if rows != before[name]}
    assert changed == {"tables", "table_people"}


async def test_the_count_can_be_shown_but_not_while_it_is_asked_for(casino, alice, stack):
    stack("5S 6H 5D 4C 7S")
    await alice.sit_down()
    await alice.play_round(moves=["Double"])
    assert "Running" not in alice.text
    await alice.tap("Show count")
    assert f"Running **{signed(alice.running)}**" in alice.text
    await alice.play_until_asked()
    assert "Running **" not in alice.text
    wrong = next(label for label in buttons_of(alice.table) if label != signed(alice.running))
    await alice.tap(wrong)
    assert f"You said {wrong}. The count is **{signed(alice.running)}**" in alice.text
    report = await alice.report()
    assert "Counting: 0 of 1" in report
    assert "The count was showing" in report
    await alice.tap("Hide count")
    await alice.play_round()
    assert "Running" not in alice.text


async def test_the_count_on_show_leaves_out_the_hole_card(casino, alice, stack):
    stack("5S 6H 4D 2C")
    await alice.sit_down()
    await alice.tap("1×")
    await alice.tap("Show count")
    assert "Running **+3**" in alice.text


async def test_bets_and_moves_are_graded_by_the_count(casino, alice, stack):
    """After the first round, two decks have a true count of +3.8, so insurance pays."""
    low = "2S 3H 3D 4C 4S 6D 5S 7H"
    stack(low, "5D AH 6S 7C 9S", "10S 2H 2D 10C 7H 8D")
    await alice.sit_down(preset="downtown")
    await alice.play_round(1, ["Hit", "Hit"])
    await alice.play_round(1, ["No insurance", "Double"])
    await alice.play_round(8, ["Hint", "Hit"])
    report = await alice.report()
    assert "Bets: 2 of 3" in report
    assert "Round 2, true count +3.8: you bet 1×, not **4×**." in report
    assert re.search(r"Round 2.*No insurance.*\*\*Insure\*\*.* Insure at \+\d or more", report)
    assert "Moves with a hint are left out" in report
    assert "Round 3, hard 12" not in report


async def test_practice_chips_are_refilled_before_they_run_out(casino, alice, stack, monkeypatch):
    monkeypatch.setattr(practice, "LOWEST_STACK", practice.STACK - 10 * practice.UNIT)
    stack(*["10S 10H 8D 10C"] * 3)
    await alice.sit_down()
    stacks = []
    for _ in range(3):
        await alice.play_round(8)
        stacks += re.findall(r"stack ([\d,]+)", alice.text)
    assert stacks == ["99,200", "98,400", "99,200"]
    assert "−2,400 this session" in alice.text


async def test_old_messages_place_no_bet_answer_nothing_and_end_no_shoe(casino, alice):
    await alice.sit_down(preset="single-deck")
    old_bets = alice.table
    await alice.sit_down(preset="single-deck")
    await alice.play_until_asked()
    old_question = alice.table
    await casino.tap(casino.alice, old_bets, "8×")
    assert "What's the running count?" in text_of(old_bets)
    await alice.sit_down(preset="single-deck")
    report = await alice.finish_shoe()
    await alice.tap("New shoe")
    await alice.play_round()
    shown = alice.text
    for message, label in [(report, "New shoe"), (old_question, None)]:
        await casino.tap(casino.alice, message, label or next(iter(buttons_of(message))))
        assert text_of(message) == shown


async def test_other_rules_take_a_new_shoe_once_the_hand_is_over(casino, alice, stack):
    stack("10S 9H 7D 8C")
    await alice.sit_down()
    await alice.tap("1×")
    assert "still has the old rules" in said(await alice.sit_down(preset="downtown"))
    await alice.tap("Stand")
    await alice.sit_down()
    assert "Decks left: 5.9" in alice.text
    await alice.sit_down(preset="downtown")
    assert "Decks left: 2.0" in alice.text


async def test_a_channel_that_shuffles_every_round_still_gets_a_lasting_shoe(casino, alice):
    await casino.set(penetration=0, min_bet=1000)
    await alice.sit_down()
    await alice.play_round()
    assert "shuffles after 75%" in alice.text
    assert not alice.is_asked


@pytest.mark.parametrize("preset", ["pontoon", "spanish", "free-bet", "double-exposure"])
async def test_every_game_gets_a_report_that_says_what_it_goes_by(casino, alice, stack, preset):
    stack("KS 9H 9D 8C")
    await alice.sit_down(preset=preset)
    await alice.tap("1×")
    await alice.tap("Stick" if preset == "pontoon" else "Stand")
    report = await alice.report()
    assert "Bets: 1 of 1" in report
    assert "Your play: 1 of 1" in report
    assert ("no index plays" in report) == (preset in ("pontoon", "double-exposure"))
    assert ("a true count of −2," in report) == (preset == "spanish")


async def test_a_hand_that_times_out_or_is_voided_is_counted_but_not_graded(casino, alice, stack):
    stack("10S 9H 10D 8C", "2S 6D 3D 5C")
    await alice.sit_down()
    await alice.tap("Show count")
    await alice.tap("1×")
    await casino.wait(3601)
    await alice.sit_down()
    await alice.tap("1×")
    await casino.bot.engine.write(tables.tell, [1], Void())
    await alice.sit_down()
    assert "Running **+2**" in alice.text
    report = await alice.report()
    assert "Bets: 1 of 1" in report
    assert "Your play:" not in report


async def test_erasure_removes_the_table_in_mid_hand(casino, alice, stack):
    stack("10S 9H 7D 8C")
    await alice.sit_down()
    await alice.tap("1×")
    await erase(casino, casino.alice)
    assert not traces(casino, casino.alice)
    assert not casino.dump()["tables"]
    assert "practice table is gone" in said(await alice.tap("Stand"))


async def test_an_unreadable_table_is_replaced(casino, alice, errors):
    await alice.sit_down()
    await casino.stop()
    with closing(sqlite3.connect(casino.path)) as db, db:
        db.execute("UPDATE tables SET snapshot = x'00'")
    await casino.restart()
    await alice.sit_down()
    assert "Practice table" in alice.text
    assert len(casino.dump()["tables"]) == 1


async def test_it_is_no_way_round_a_break_or_a_ban_on_hints(casino, alice, stack):
    await alice.sit_down()
    await casino.set(hints="off")
    stack("10S 9H 7D 8C")
    hand = await casino.solo(casino.alice, 100)
    assert "Finish your hand first" in said(await alice.tap("1×"))
    await casino.tap(casino.alice, hand, "Stand")
    await take_a_break(casino, casino.alice)
    assert "break" in said(await alice.tap("1×"))


async def test_a_typed_move_reaches_a_practice_hand_only_if_there_is_no_other(casino, alice, stack):
    stack("10S 9H 9D 8C", "10D 9S 10H 8D")
    await alice.sit_down()
    await alice.tap("2×")
    await casino.solo(casino.alice, 100)
    assert "You win 100" in said(await casino.slash(casino.alice, "stand"))
    assert "You win 200" in said(await casino.slash(casino.alice, "stand"))


async def test_the_menu_of_an_own_table_leads_to_it(casino):
    own_table = await casino.solo(casino.alice)
    menu = private_message(await casino.tap(casino.alice, own_table, "More"))
    for label in ("Training", "Table"):
        await casino.tap(casino.alice, menu, label)
    assert "Practice table" in text_of(menu)


async def test_strategy_and_rules_describe_a_practice_hand_while_it_is_played(casino, alice, stack):
    stack("10S 9H 7D 8C")
    await alice.sit_down(preset="downtown")
    await alice.tap("1×")
    assert "Decks: **2**" in text_of(await ask(casino, "rules"))
    assert "bet 10 in private" in text_of(await ask(casino, "help"))
    chart = await ask(casino, "strategy")
    await alice.tap("Stand")
    with casino.patience(12):
        plays = said(await casino.tap(casino.alice, chart, "Index plays"))
    assert "hits soft 17 · 2 decks" in plays
    assert "Decks: **6**" in text_of(await ask(casino, "rules"))


async def test_a_game_without_tens_says_why_its_count_starts_low(alice):
    await alice.sit_down(preset="spanish")
    assert "no 10s, so a new shoe starts at a true count of −4" in alice.text


def test_a_bet_worked_out_from_the_decks_on_screen_is_never_marked_wrong():
    """A running count of +5 with "Decks left: 2.6" is +1.9, though the exact count is +2.0."""
    low, neutral = cards("2S"), cards("8S")
    for running, dealt in itertools.product(range(13), range(12, 265)):
        on_screen = Fraction(decimal((312 - dealt) / 52, 1))
        units = units_to_bet(running / on_screen, CLASSIC)
        seen = low * running + neutral * (dealt - running)
        played = practice.PracticeRound(dealt, units * practice.UNIT, (), 0, False)
        shoe = practice.Practice(cards=seen + cards("AS 9C KS 8C"), rounds=(played,))
        (bet,) = grade_shoe(CLASSIC, shoe).bets
        assert bet.right_units == units, (running, on_screen)


@pytest.mark.parametrize(("units", "right"), [(1, 2), (2, 2), (4, 4), (8, 2)])
def test_a_bet_is_right_by_the_exact_count_or_by_half_decks(units, right):
    """A running count of +5 is +2.9 with the 1.73 decks that are left, and +3.3 with 1.5."""
    seen = cards("2S 3S 4S 5S 6S 7S 8S 9S 7H 8H 9H 7D 8D 9D")
    blackjack = practice.PracticeRound(len(seen), units * practice.UNIT, (), 0, False)
    shoe = practice.Practice(cards=seen + cards("AS 9C KS 8C"), rounds=(blackjack,))
    (bet,) = grade_shoe(PRESETS["downtown"], shoe).bets
    assert (bet.true_count, bet.right_units) == (2.9, right)
