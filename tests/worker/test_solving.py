"""Rules are solved once, in steps, between which the worker can do other jobs."""

from functools import partial
from itertools import product, zip_longest

import pytest
from msgspec.structs import replace

from bot.features.training import jobs as drills
from bot.game.rules import CLASSIC, Rules
from bot.game.training import CountStep, Drill, Mistake
from bot.game.variants import PRESETS
from bot.odds import steps
from bot.odds.steps import Paused, in_steps, run_for
from bot.ui.words.charts import mastery_labels
from bot.worker import jobs, pictures
from tests.support.solving import (
    answering,
    forget_everything,
    opening,
    played_round,
    stored,
    turns_of,
)

PONTOON, SINGLE_DECK = PRESETS["pontoon"], PRESETS["single-deck"]
CUSTOM = [  # Pontoon is the quickest game to solve.
    replace(PONTOON, decks=decks, hit_soft_17=hits, max_hands=hands)
    for decks, hits, hands in product(range(1, 9), (False, True), (1, 2))
]
TABLE_OPTIONS = {"min_bet": 1, "max_bet": 9, "turn_seconds": 9, "look": "felt", "penetration": 9}


def use_everything(rules, run):
    """Each drill, with an answer to each kind of decision, and each figure."""
    for step in (CountStep.RUNNING, CountStep.TRUE):
        run(opening(rules, Drill.COUNT, step))
    for drill in (Drill.DAILY, Drill.COUNT, Drill.STRATEGY):
        question = run(opening(rules, drill)).progress.question
        move = question.position.view().seats[0].legal[0]
        verdict = run(answering(rules, drill, question, move)).graded.verdict
    mistakes = [(1, Mistake(verdict.position, verdict.spot, move))]
    question = run(opening(rules, Drill.MISTAKES, mistakes=mistakes)).progress.question
    run(answering(rules, Drill.MISTAKES, question, move))
    run(partial(drills.mastery, rules, {}))
    run(partial(jobs.chart, rules))
    run(partial(jobs.index_plays, rules))
    run(partial(jobs.house_edge, rules))
    run(partial(jobs.review, played_round(rules)))


def solves(job):
    """Given no time at all, a job pauses as soon as it has solved anything."""
    try:
        run_for(0, job)
    except Paused:
        return True
    return False


def test_every_preset_and_dozens_of_other_rule_sets_are_solved_only_once():
    def run_without_solving(job):
        return run_for(0, job)

    rule_sets = [*PRESETS.values(), *CUSTOM]
    for rules in rule_sets:
        use_everything(rules, lambda job: job())
    for rules in rule_sets:
        use_everything(replace(rules, **TABLE_OPTIONS), run_without_solving)
    assert not solves(partial(pictures.chart_pictures, CLASSIC, mastery_labels(CLASSIC)))


def test_only_an_option_that_the_game_has_causes_another_solve():
    forget_everything()
    jobs.house_edge(PONTOON)
    assert not solves(partial(jobs.house_edge, replace(PONTOON, surrender=False, charlie=5)))
    assert solves(partial(jobs.house_edge, replace(PONTOON, decks=3)))


def test_one_solve_serves_the_edge_the_chart_and_the_strategy_drill():
    forget_everything()
    jobs.house_edge(PONTOON)
    assert not solves(partial(jobs.chart, PONTOON))
    assert not solves(opening(PONTOON, Drill.STRATEGY))


def test_jobs_that_take_turns_give_the_same_answers_as_whole_ones():
    rounds = stored([played_round(SINGLE_DECK)])
    asked = [
        opening(SINGLE_DECK, Drill.COUNT),
        opening(PONTOON, Drill.COUNT),
        partial(jobs.chart, SINGLE_DECK),
        partial(jobs.index_plays, SINGLE_DECK),
        partial(jobs.house_edge, SINGLE_DECK),
        partial(jobs.outcomes, rounds, 1),
    ]
    forget_everything()
    whole = [job() for job in asked]
    forget_everything()
    turns = list(zip_longest(*(turns_of(job, 0) for job in asked)))
    assert turns[0] == (None,) * len(asked)
    assert [next(filter(None, own)) for own in zip(*turns, strict=True)] == whole
    assert whole[-1][1]  # A pause is not taken for a round that cannot be graded.


def test_a_batch_hands_back_what_is_graded_when_it_comes_to_unsolved_rules():
    forget_everything()
    solved, unsolved = played_round(PONTOON), played_round(SINGLE_DECK)
    jobs.review(solved)
    graded = run_for(0, partial(jobs.outcomes, stored([solved, unsolved, solved]), 60))
    assert list(graded) == [1]


def test_a_calculation_that_fails_starts_again():
    faults = [MemoryError()]

    def calculate(rules):
        yield 1
        if faults:
            raise faults.pop()
        yield 2

    job = partial(in_steps, calculate, CLASSIC)
    assert solves(job)
    with pytest.raises(MemoryError):
        job()
    assert job() == [1, 2]


def test_only_so_much_abandoned_work_is_kept(monkeypatch):
    monkeypatch.setattr(steps, "_paused", {})
    monkeypatch.setattr(steps, "MOST_PAUSED", 2)
    begun = []

    def calculate(rules):
        begun.append(rules.decks)
        yield rules.decks

    for decks in (1, 2, 3):
        assert solves(partial(in_steps, calculate, Rules(decks=decks)))
    assert [in_steps(calculate, Rules(decks=decks)) for decks in (1, 2, 3)] == [[1], [2], [3]]
    assert begun == [1, 2, 3, 1]
