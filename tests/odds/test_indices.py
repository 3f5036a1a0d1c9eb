"""Index plays, held to published figures and to the solver's price for a shoe at each count."""

import csv
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from bot.features.training.drills.syllabus import deal, topics
from bot.game.cards import points, suit
from bot.game.counting import count_at, fresh_count, tag, units_to_bet
from bot.game.hand import Hand, Move
from bot.game.rules import CLASSIC
from bot.game.spots import INSURANCE, Block, Position, Spot
from bot.game.variants import PRESETS, variant_of
from bot.odds.advice import advise
from bot.odds.indices import index_plays, move_at_count
from tests.support.cards import cards

NO_SURRENDER = replace(CLASSIC, surrender=False)
with (Path(__file__).parent / "reference/indices.csv").open() as file:
    PUBLISHED = list(csv.DictReader(file))


def position(hand, upcard, rules=CLASSIC, **more):
    return Position(rules, Hand(cards(hand)), cards(upcard), **more)


def play_at(rules, spot, move):
    (play,) = (each for each in index_plays(rules) if (each.spot, each.move) == (spot, move))
    return play


@pytest.mark.parametrize("row", PUBLISHED, ids=lambda row: f"{row['hand']} v {row['upcard']}")
def test_an_index_is_within_one_of_the_published_one(row):
    block, _, value = row["hand"].partition(" ")
    spot = Spot(Block(block), int(value or 0), int(row["upcard"].replace("A", "1")))
    play = play_at(NO_SURRENDER, spot, Move(row["move"]))
    assert abs(play.index - int(row["index"])) <= 1
    assert play in index_plays(NO_SURRENDER)[:18]


def test_the_most_valuable_plays_come_first():
    plays = index_plays(NO_SURRENDER)
    assert [play.spot for play in plays[:2]] == [INSURANCE, Spot(Block.HARD, 16, 10)]
    worths = [play.worth for play in plays]
    assert worths == sorted(worths, reverse=True)
    assert worths[-1] > 0


def test_the_indices_follow_the_rules():
    eleven = Spot(Block.HARD, 11, 1)
    hits_soft_17 = replace(NO_SURRENDER, hit_soft_17=True)
    assert play_at(hits_soft_17, eleven, Move.DOUBLE).index <= 0
    assert play_at(NO_SURRENDER, eleven, Move.DOUBLE).index > 0
    assert play_at(PRESETS["single-deck"], INSURANCE, Move.INSURE).index < 3
    plain = index_plays(replace(NO_SURRENDER, insurance=False, max_hands=1))
    assert {play.spot.block for play in plain} == {Block.HARD, Block.SOFT}
    assert Move.SURRENDER not in {move for play in plain for move in (play.move, play.below)}


@pytest.mark.parametrize("preset", ["pontoon", "double-exposure"])
def test_a_game_without_one_upcard_has_none_and_is_played_by_basic_strategy(preset):
    rules = PRESETS[preset]
    assert index_plays(rules) == ()
    for topic in Random(0).sample(topics(rules), 30):
        assert move_at_count(deal(rules, topic.hands, Random(0)), 6).move is topic.move


@pytest.mark.parametrize(
    ("hand", "upcard", "true_count", "move"),
    [
        ("10S 6H", "KD", 5, Move.SURRENDER),  # Surrender comes before the index for standing.
        ("10S 6H", "KD", -5, Move.HIT),
        ("10S 4H 2C", "KD", 0, Move.STAND),
        ("10S 4H 2C", "KD", -0.1, Move.HIT),
        ("10S 4H 2C", "KD", -0.04, Move.STAND),  # It is shown as 0.
        ("8S 8H", "AD", 0, Move.SPLIT),  # The index for surrendering a hard 16 is not a pair's.
        ("5S 5H", "KD", 6, Move.DOUBLE),  # A pair that is not split is played as its total.
        ("6S 6H", "4D", -8, Move.HIT),
        ("KS QH", "6D", 6, Move.SPLIT),
        ("KS QH", "6D", 2, Move.STAND),
        ("AS 6H", "2D", 1, Move.DOUBLE),
        ("AS 6H", "2D", 3, Move.DOUBLE),
        ("AS 2H 4C", "2D", 3, Move.HIT),
        ("10S 9H", "KD", 8, Move.STAND),
    ],
)
def test_the_move_at_a_count(hand, upcard, true_count, move):
    assert move_at_count(position(hand, upcard), true_count).move is move


def test_insurance_goes_by_its_index():
    asked = position("10S 6H", "AD", insurance=True)
    assert [move_at_count(asked, count).move for count in (2.9, 3)] == [Move.DECLINE, Move.INSURE]
    assert move_at_count(asked, 3).basic is Move.DECLINE


def test_a_move_that_cannot_be_afforded_is_passed_over():
    counted = move_at_count(position("6S 5H", "AD"), 4, (Move.HIT, Move.STAND))
    assert (counted.move, counted.basic) == (Move.HIT, Move.HIT)


def test_a_pair_that_plays_unlike_its_total_keeps_to_basic_strategy():
    sevens = position("7S 7H", "KD", PRESETS["single-deck"])
    assert move_at_count(sevens, 0).move is Move.STAND


def test_a_hand_that_is_near_a_bonus_keeps_to_basic_strategy():
    counted = move_at_count(position("2S 3H 4C 5D", "4D", PRESETS["spanish"]), 2)
    assert (counted.move, counted.plays) == (Move.HIT, ())


def after_dealing(asked, pairs):
    """The position's view once a third of each rank has gone, and then more low or high cards."""
    deck = variant_of(asked.rules).deck
    seen = Counter(deck * 2)
    extra = sorted((card for card in deck if tag(card) * pairs > 0), key=suit)
    spared = sorted((card for card in deck if tag(card) * pairs < 0), key=suit)
    seen.update(extra[: abs(pairs)])
    seen.subtract(spared[: abs(pairs)])
    return replace(asked.view(), seen=bytes(seen.elements()))


@pytest.mark.parametrize("preset", ["classic", "european", "spanish", "free-bet"])
def test_playing_by_the_indices_gives_up_almost_nothing_to_the_solver(preset):
    """The solver prices a part-used shoe here, which the indices never saw."""
    rules, chance, by_index, by_chart = PRESETS[preset], Random(0), [], []
    spots = {play.spot for play in index_plays(rules)[:30]}
    for topic in (each for each in topics(rules) if each.spot in spots):
        for pairs in (-10, -5, 5, 10):
            asked = deal(rules, topic.hands, chance)
            view = after_dealing(asked, pairs)
            if variant_of(rules).bonuses and len(set(map(suit, asked.hand.cards))) == 1:
                continue  # Like the chart, an index knows nothing of a suited bonus.
            gains = advise(view, 0, counting=True).gains
            counted = move_at_count(asked, count_at(view).true)
            by_index.append(max(gains.values()) - gains[counted.move])
            by_chart.append(max(gains.values()) - gains[counted.basic])
    assert max(by_index) < 200  # Of 10,000.
    assert sum(by_index) < sum(by_chart) / 20


@pytest.mark.parametrize("preset", ["single-deck", "spanish"])
def test_every_play_is_what_a_counter_is_told(preset):
    rules = replace(PRESETS[preset], decks=1)
    hands = {topic.spot: topic.hands for topic in topics(rules)}
    for play in index_plays(rules)[:25]:
        if play.spot != INSURANCE and not play.unless:
            asked = deal(rules, hands[play.spot], Random(0))
            assert points(asked.shown[0]) == play.spot.column
            assert move_at_count(asked, play.index).move is play.move


def test_a_counters_bets():
    assert [units_to_bet(count, CLASSIC) for count in (-3, 1.9, 2, 3, 4, 9)] == [1, 1, 2, 4, 8, 8]
    spanish = PRESETS["spanish"]
    assert units_to_bet(fresh_count(spanish) + 2, spanish) == 2
