"""What each drill asks, and its marks, held to the solver and to the chart."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bot.features.training.drills import count, daily, strategy
from bot.features.training.drills.syllabus import topics
from bot.features.training.jobs import mastery, take_turn
from bot.features.training.store import Worksheet
from bot.game.cards import RANKS, rank
from bot.game.counting import count_at
from bot.game.hand import Move
from bot.game.rules import CLASSIC
from bot.game.spots import spot_of
from bot.game.training import CountStep, Decide, Drill, KeepCount, Mistake, Progress
from bot.game.variants import PRESETS, variant_of
from bot.odds.advice import advise, hand_advice
from bot.odds.chart import strategy_chart
from bot.odds.rules import odds_rules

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


@every_preset
def test_the_count_is_graded_for_that_very_shoe(rules):
    chance, departures = Random(1), 0
    for _ in range(40):
        position = count.decide(rules, chance)
        shown = [*position.seen, *position.hand.cards, *position.shown]
        assert not Counter(shown) - Counter(variant_of(rules).deck * rules.decks)
        lacking = 52 * rules.decks - len(variant_of(rules).deck) * rules.decks  # All are tens.
        tags = sum(HI_LO.get(RANKS[rank(card)], -1) for card in shown)
        assert count_at(position.view()).running == tags - lacking
        advice = advise(position.view(), 0, counting=True)
        best = [move for move, gain in advice.gains.items() if gain == advice.gains[advice.best]]
        marked = marks(rules, Drill.COUNT, position, count_step=CountStep.DECISIONS)
        assert {move for move, mark in marked.items() if mark.is_right} == set(best)
        assert not marked[charted(position, marked)].verdict.is_mistake
        departures += charted(position, marked) not in best
    assert 2 <= departures <= 36


@every_preset
def test_five_right_in_a_row_move_the_count_up_a_step(rules):
    progress, steps = turn(rules, Progress(drill=Drill.COUNT)).progress, []
    for seed in range(10):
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
    assert progress.question.position.seen


@pytest.mark.parametrize("decks", [1, 2, 6])
def test_the_count_on_show_settles_insurance(decks):
    chance, rules = Random(decks), replace(CLASSIC, decks=decks)
    views = [p.view() for p in (count.decide(rules, chance) for _ in range(100)) if p.insurance]
    lessons = {(count_at(v).true >= 2.95, advise(v, 0, counting=True).best) for v in views}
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
