"""What each drill asks, and its marks, held to the solver and to the chart."""

from collections import Counter, defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from bot.features.training.drills import count, daily, strategy
from bot.features.training.drills.syllabus import topics
from bot.features.training.jobs import index_rules, mastery, take_turn
from bot.features.training.store import Worksheet
from bot.features.training.verdicts import how_it_went
from bot.game.cards import RANKS, rank
from bot.game.hand import Hand, Move
from bot.game.rules import CLASSIC
from bot.game.spots import INSURANCE, Block, Position, Spot, spot_of
from bot.game.training import (
    CountStep,
    Decide,
    DecideByCount,
    Drill,
    KeepCount,
    Lesson,
    Mistake,
    Progress,
)
from bot.game.variants import PRESETS, variant_of
from bot.odds.advice import advise, hand_advice
from bot.odds.chart import strategy_chart
from bot.odds.indices import index_plays, move_at_count
from bot.odds.rules import odds_rules
from bot.ui.table.style import PLAIN
from bot.ui.words.advice import index_rule
from tests.support.cards import cards

HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0)
every_preset = pytest.mark.parametrize("rules", PRESETS.values(), ids=list(PRESETS))


def turn(rules, progress, answer=None, seed=0, mistakes=()):
    return take_turn(Worksheet(progress, list(mistakes), ""), rules, answer, seed)


def marks(rules, drill, position, **progress):
    asked = Progress(drill=drill, question=Decide(position), **progress)
    return {move: turn(rules, asked, move).graded for move in position.view().seats[0].legal}


def charted(position, moves):
    spot = spot_of(position.hand, position.shown, tuple(moves))
    return strategy_chart(odds_rules(position.rules)).move(spot, moves, len(position.hand.cards))


def check_against_the_solver(rules, drill, position):
    if position.hand.split or position.hand.doubled:  # No fresh hand is like it.
        gains = advise(position.view(), 0, counting=False).gains
    else:
        per_chip = hand_advice(position.rules, position.hand.cards, position.shown).gains
        gains = {move: gain * 10_000 for move, gain in per_chip.items()}
    marked = marks(rules, drill, position)
    assert marked.keys() == gains.keys()
    for move, mark in marked.items():
        cost = max(gains.values()) - gains[move]
        assert mark.verdict.cost == pytest.approx(cost, abs=1e-6)
        assert mark.is_right == (cost < 1e-8 or move is charted(position, gains))


@pytest.mark.parametrize(
    ("preset", "is_special"),
    [
        ("spanish", lambda position: position.hand.doubled),
        ("spanish", lambda position: len(position.hand.cards) > 3),
        ("free-bet", lambda position: position.hand.free),
        ("double-exposure", lambda position: len(position.shown) == 2),
    ],
)
def test_what_is_special_to_a_game_is_asked(preset, is_special):
    chance = Random(0)
    assert any(is_special(strategy.ask(PRESETS[preset], {}, None, chance)) for _ in range(100))


@every_preset
@pytest.mark.parametrize("drill", [Drill.STRATEGY, Drill.MISTAKES])
def test_a_move_is_right_if_it_is_the_solvers_or_the_charts(rules, drill):
    chance = Random(drill)
    for _ in range(40):
        check_against_the_solver(rules, drill, strategy.ask(rules, {}, None, chance))


@every_preset
def test_the_daily_is_five_hands_with_one_answer_each_whatever_the_rules(rules):
    day = 20_000 + list(PRESETS.values()).index(rules)
    hands = daily.hands_of(day)
    assert len(set(hands)) == 5
    assert hands != daily.hands_of(day + 1)
    first = turn(rules, Progress(drill=Drill.DAILY, day=day), seed=day).progress.question
    assert first == Decide(hands[0])
    for position in hands:
        check_against_the_solver(rules, Drill.DAILY, position)
        assert sum(mark.is_right for mark in marks(rules, Drill.DAILY, position).values()) == 1


def grades(rules, question):
    asked = Progress(drill=Drill.COUNT, count_step=CountStep.DECISIONS, question=question)
    legal = question.position.view().seats[0].legal
    return {move: turn(rules, asked, move).graded for move in legal}


def right_move(rules, question):
    (move,) = (move for move, graded in grades(rules, question).items() if graded.is_right)
    return move


@every_preset
def test_the_count_is_graded_by_an_index_that_is_named(rules):
    chance, rules, departures = Random(1), index_rules(rules), 0
    for _ in range(40):
        question = count.decide(rules, chance)
        position, move = question.position, right_move(rules, question)
        shown = Counter([*position.hand.cards, *position.shown])
        assert not shown - Counter(variant_of(rules).deck * rules.decks)
        graded = grades(rules, question)[move]
        play = graded.counted.plays[-1]
        assert play in index_plays(rules)
        assert (move is play.move) == (question.true_count >= play.index)
        assert f"**{index_rule(play, rules)}**" in how_it_went(graded, PLAIN)
        departures += move is not graded.counted.basic
    assert 8 <= departures <= 32


@pytest.mark.parametrize("preset", ["classic", "single-deck", "spanish", "free-bet"])
def test_the_same_hand_at_the_same_count_always_gets_the_same_grade(preset):
    """A hand is the same if it has the same total, or is the same pair, and has the same moves."""
    rules, chance, answers = PRESETS[preset], Random(preset), defaultdict(list)
    for _ in range(400):
        question = count.decide(rules, chance)
        position = question.position
        legal = position.view().seats[0].legal
        hand = spot_of(position.hand, position.shown, legal), legal
        answers[hand, question.true_count].append(right_move(rules, question))
    assert sum(len(moves) > 1 for moves in answers.values()) > 50
    assert all(len(set(moves)) == 1 for moves in answers.values())


def test_a_double_that_is_right_at_one_count_is_right_at_every_higher_count():
    position = Position(CLASSIC, Hand(cards("AS 6H")), cards("2D"))
    moves = [right_move(CLASSIC, DecideByCount(position, count)) for count in range(-2, 7)]
    assert moves == [Move.HIT] * 3 + [Move.DOUBLE] * 6


def test_the_most_valuable_index_plays_come_most_often():
    chance = Random(0)
    questions = [count.decide(CLASSIC, chance) for _ in range(1500)]
    answers = [move_at_count(each.position, each.true_count) for each in questions]
    asked, plays = Counter(each.plays[-1] for each in answers), index_plays(CLASSIC)
    by_rank = [sum(asked[play] for play in plays[at : at + 10]) for at in (0, 10, 20, 30)]
    assert by_rank == sorted(by_rank, reverse=True)
    assert asked.most_common(1)[0][0].spot == INSURANCE
    made = Counter((each.plays[-1].spot, each.move) for each in answers)
    assert made[Spot(Block.HARD, 16, 10), Move.STAND] > 20
    assert (
        made[Spot(Block.PAIR, 10, 5), Move.SPLIT] + made[Spot(Block.PAIR, 10, 6), Move.SPLIT] > 20
    )


@every_preset
def test_five_right_in_a_row_move_the_count_up_a_step(rules):
    progress, steps = turn(rules, Progress(drill=Drill.COUNT)).progress, []
    for seed in range(10):
        if seed % 5 == 0:
            assert progress.question == Lesson(progress.count_step, rules)
            progress = turn(rules, progress, seed=seed).progress
        question = progress.question
        if isinstance(question, KeepCount):
            cards = [card for batch in question.batches for card in batch]
            right = question.start + sum(HI_LO.get(RANKS[rank(card)], -1) for card in cards)
        else:
            right = question.running / (question.half_decks / 2)
        assert [c for c in question.choices if turn(rules, progress, c).graded.is_right] == [right]
        assert turn(rules, progress, 99).progress.count_streak == 0
        steps.append(progress.count_step)
        progress = turn(rules, progress, int(right), seed).progress
    assert steps == [CountStep.RUNNING] * 5 + [CountStep.TRUE] * 5
    assert progress.question == Lesson(CountStep.DECISIONS, rules)
    assert isinstance(turn(rules, progress).progress.question, DecideByCount)


@pytest.mark.parametrize(("decks", "index"), [(1, 2), (6, 3)])
def test_the_count_on_show_settles_insurance(decks, index):
    chance, rules = Random(decks), replace(CLASSIC, decks=decks)
    asked = [each for _ in range(100) if (each := count.decide(rules, chance)).position.insurance]
    lessons = {(each.true_count >= index, right_move(rules, each)) for each in asked}
    assert lessons == {(True, Move.INSURE), (False, Move.DECLINE)}


def learner_is_asked(seed, questions):
    """They always miss ten spots. Returns their share of the questions, and the obvious ones'."""
    chance, syllabus = Random(seed), topics(CLASSIC)
    weak = {topic.spot for topic in chance.sample([t for t in syllabus if not t.is_obvious], 10)}
    obvious = {topic.spot for topic in syllabus if topic.is_obvious}
    progress, asked = turn(CLASSIC, Progress(drill=Drill.STRATEGY), seed=seed).progress, []
    for _ in range(questions):
        position = progress.question.position
        advice = hand_advice(CLASSIC, position.hand.cards, position.shown)
        asked.append(spot := spot_of(position.hand, position.shown, tuple(advice.gains)))
        move = advice.ranking[-1][0] if spot in weak else advice.best
        progress = turn(CLASSIC, progress, move, chance.getrandbits(32)).progress
    known = mastery(CLASSIC, progress.skills)
    assert (known.missed, known.mastered) == (weak & set(asked), set(asked) - weak)
    return [
        sum(spot in spots for spot in asked) / questions / (len(spots) / len(syllabus))
        for spots in (weak, obvious)
    ]


@pytest.mark.parametrize("seed", range(3))
def test_a_learner_is_asked_their_weak_spots_and_seldom_the_obvious(seed):
    weak, obvious = learner_is_asked(seed, 300)
    assert weak >= 3
    assert obvious <= 0.2


def test_a_mistake_that_is_missed_again_comes_back_after_the_others():
    chance = Random(2)
    positions = [strategy.ask(CLASSIC, {}, None, chance) for _ in range(2)]
    mistakes = [(at, Mistake(each, None, Move.HIT)) for at, each in enumerate(positions, 1)]
    asked = turn(CLASSIC, Progress(drill=Drill.MISTAKES), mistakes=mistakes).progress
    ranking = hand_advice(CLASSIC, positions[0].hand.cards, positions[0].shown).ranking
    best, worst = ranking[0][0], ranking[-1][0]
    assert turn(CLASSIC, asked, worst, mistakes=mistakes).progress.question.mistake == 2
    assert turn(CLASSIC, asked, worst, mistakes=mistakes[:1]).progress.question.mistake == 1
    assert turn(CLASSIC, asked, best, mistakes=mistakes[:1]).progress.question is None


def test_what_is_mastered_under_other_rules_carries_over_only_where_they_agree():
    progress = turn(CLASSIC, Progress(drill=Drill.STRATEGY)).progress
    sixteen = next(t for t in topics(CLASSIC) if t.move is Move.SURRENDER)
    question = Decide(strategy.deal(CLASSIC, sixteen.hands, Random(0)))
    skills = turn(CLASSIC, replace(progress, question=question), Move.SURRENDER).progress.skills
    assert mastery(replace(CLASSIC, decks=8), skills).mastered == {sixteen.spot}
    assert not mastery(PRESETS["european"], skills).mastered
