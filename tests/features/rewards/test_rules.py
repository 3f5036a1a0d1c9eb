"""The rules of quests, levels and achievements, and the model of a month."""

import sqlite3
import statistics
from contextlib import closing

import pytest

from bot.features.rewards import deeds, levels
from bot.features.rewards.achievements import ACHIEVEMENTS
from bot.features.rewards.deeds import Deed
from bot.features.rewards.items import ITEMS, Slot
from bot.features.rewards.progress import BONUS_DAYS, Progress
from bot.features.rewards.quests import GROUPS, QUESTS, quests_of
from bot.game.economy import Economy
from bot.game.hand import Move
from bot.game.play import act, deal
from bot.game.round import Action
from bot.game.rules import CLASSIC
from bot.game.shoe import StackedShoe
from bot.game.table.parts import Dealt
from bot.game.variants import VARIANTS
from bot.pictures import card_backs
from bot.pictures.felt import cloths
from bot.pictures.fonts import writable
from tests.benchmarks import month
from tests.support.cards import cards
from tests.support.regular import Regular

# Nothing that a quest could lean on is left.
STRICTEST = {"hints": "off", "max_hands": 1, "side_bets": False, "surrender": False, "seats": 1}


@pytest.fixture
def new(new_database):
    with closing(sqlite3.connect(new_database)) as db:
        yield db


def test_the_lists_are_as_long_as_promised_and_share_no_key():
    assert len(QUESTS) == sum(map(len, GROUPS)) >= 15
    assert len(ACHIEVEMENTS) >= 30
    keys = [*QUESTS, *ACHIEVEMENTS, *ITEMS]
    assert len(keys) == len(set(keys))


def test_each_task_names_the_number_that_it_takes():
    for each in (*QUESTS.values(), *ACHIEVEMENTS.values()):
        assert each.goal.times == 1 or str(each.goal.times) in str(each.task).split()


def test_every_game_has_an_achievement_and_every_medal_and_item_can_be_drawn():
    assert {deed for each in ACHIEVEMENTS.values() for deed in each.goal.deeds} >= set(VARIANTS)
    assert all(writable(each.sign) == each.sign for each in ACHIEVEMENTS.values())
    for slot, designs in ((Slot.CARD_BACK, card_backs.DESIGNS), (Slot.FELT, cloths.DESIGNS)):
        assert [key for key, item in ITEMS.items() if item.slot is slot] == list(designs)


@pytest.mark.parametrize(
    ("economy", "a_day"),
    [
        (Economy(), 500),
        (Economy(daily_chips=10_000, quest_chips=0), 10_000),
        (Economy(daily_hours=12), 700),
        (Economy(daily_chips=0, quest_chips=0), 500),
    ],
)
def test_prices_run_from_a_days_free_chips_to_a_months(economy, a_day):
    prices = [item.price(economy) / 100 for item in ITEMS.values()]
    assert (min(prices), max(prices)) == (a_day, 30 * a_day)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_quest_can_be_finished_alone_at_the_minimum_bet_in_about_ten_minutes(new, variant):
    player, rounds = Regular(new, rules={"variant": variant, **STRICTEST}), []
    seen = set()
    for _ in range(max(map(len, GROUPS))):
        player.start_day()
        rounds.append(player.finish_quests(bet=5))
        seen.update(player.progress.finished_today)
    assert seen == set(QUESTS)
    assert statistics.median(rounds) <= month.TEN_MINUTES


def test_the_median_casual_player_ends_ahead_of_one_who_only_claims_dailies(new):
    """A week of it. `python -m tests.benchmarks.month` plays a month, with more players."""
    only_dailies = month.final_balance(new, 7, 0)
    assert only_dailies == 1_000 + 7 * 200
    casual = [month.final_balance(new, 7, 30, seed) for seed in range(7)]
    assert statistics.median(casual) > only_dailies


def test_betting_more_or_playing_for_hours_earns_no_more(new):
    earned = {month.earnings(new, 2, *habits) for habits in month.KEEN_PLAYERS.values()}
    assert earned == {(200 + 220 + 6 * 100, 2 * levels.MOST_EXPERIENCE_A_DAY)}


def test_missing_a_day_costs_a_tenth_for_six_days():
    progress, bonus_days = Progress(), []
    for day in range(1, 18):
        progress.move_to(day)
        if day != 9:
            progress.add({Deed.ROUND: 1}, 0)
        bonus_days.append(progress.days_played_of_last(BONUS_DAYS))
    assert bonus_days == [0, 1, 2, 3, 4, 5, 6, 6, 6, 5, 5, 5, 5, 5, 5, 6, 6]
    progress.move_to(10**6)
    assert (progress.days_played_of_last(BONUS_DAYS), progress.days_played) == (0, 16)


def test_a_day_pays_for_three_quests_even_if_a_release_changes_them():
    progress = Progress(day=5, finished_today=["old", "older"])
    progress.add({deed: 100 for quest in quests_of(5) for deed in quest.goal.deeds}, 100)
    assert progress.unclaimed == 100


def test_a_loss_ends_a_streak_and_earns_nothing_that_a_push_would_not():
    day = next(day for day in range(99) if QUESTS["win_streak"] in quests_of(day))
    lost, pushed = Progress(day=day), Progress(day=day)
    for progress, last in ((lost, {Deed.LOSS: 1}), (pushed, {})):
        progress.add({Deed.ROUND: 1, Deed.WIN: 1}, 100)
        progress.add({Deed.ROUND: 1, **last}, 100)
    assert (lost.counts.get("win_streak"), pushed.counts["win_streak"]) == (None, 1)
    assert lost.experience == pushed.experience
    assert not any(Deed.LOSS in each.goal.deeds for each in {**QUESTS, **ACHIEVEMENTS}.values())


@pytest.mark.parametrize(
    ("dealt", "moves", "done", "not_done"),
    [
        ("AS 9H JS 7C", "", "ace_and_jack_of_spades suited_natural two_black win", "comeback"),
        ("7S 9H 7D 8C 7H", "hit", "three_sevens pair comeback", "six_seven_eight"),
        ("8H 9H 6D 8C 7H", "hit", "six_seven_eight two_red", "same_suit"),
        ("2S 9H 3S 8C 4H 5D 7C", "hit hit hit", "five_card_21 same_suit", "face_card"),
        ("6S 9H 5D 8C 9C", "double", "double_won", "loss"),
        ("6S 9H 5D 8C 2C", "double", "loss", "double_won win"),
        ("8S 9H 8D 8C AS QD", "split stand stand", "split_won pair", "ace face_card big_split_won"),
        ("8S 9H 8D 8C KS 2D", "split stand stand", "pair", "split_won win loss"),
        ("8S 9H 8D 8C 8H KS KD KC", "split split stand stand stand", "big_split_won", "loss"),
        ("10S AH 9D KC", "insure", "loss strong_start", "win"),
    ],
)
def test_the_deeds_of_a_hand(dealt, moves, done, not_done):
    round = deal(CLASSIC, [1000], StackedShoe(bytes(cards(dealt))))
    for move in map(Move, moves.split()):
        round = act(round, Action(0, move, 500 if move is Move.INSURE else 0))
    found, _ = deeds.of_seat(Dealt(1, round, (), 1, nets=round.nets()), 0)
    assert set(map(Deed, done.split())) <= set(found)
    assert not set(map(Deed, not_done.split())) & set(found)


def test_the_best_hand_goes_by_total_and_then_by_cards():
    hands = ["10S 9H", "2S 3S 5D 10C", "7S 4H 10D", "AS KH", "2S 3S 4H 5D 7C", "7S 7H 7D"]
    merits = [deeds.merit(tuple(cards(hand))) for hand in hands]
    assert merits == sorted(set(merits))
