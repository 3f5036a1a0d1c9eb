"""Runs the worker's jobs in this process, for tests and benchmarks of what they cost."""

from functools import partial
from random import Random

import msgspec

from bot.features.training import jobs
from bot.features.training.drills import daily, syllabus
from bot.features.training.store import Worksheet
from bot.game.hand import Move
from bot.game.play import act, deal
from bot.game.records.archive import Archive
from bot.game.records.record import Script
from bot.game.records.replay import replay
from bot.game.round import Action
from bot.game.shoe import StackedShoe
from bot.game.training import CountStep, Drill, Lesson, Progress
from bot.game.variants import variant_of
from bot.odds import advice, chart, dealer, edge, indices, steps, tree
from bot.worker import pictures

CACHES = (
    advice._price_hand,
    chart.solved_columns,
    chart._strategy_chart,
    daily.hands_of,
    dealer._outlook,
    dealer._payout,
    dealer.dealer_of,
    edge._game_ev,
    indices._index_plays,
    pictures.strategy_pictures,
    syllabus._topics,
    tree._tree_of,
)


def forget_everything():
    for cached in CACHES:
        cached.cache_clear()
    steps._paused.clear()


def opening(rules, drill, step=CountStep.DECISIONS, mistakes=(), seed=0):
    """The job that asks a drill's first question. In the count drill, that follows the lesson."""
    progress = Progress(drill=drill, count_step=step, question=Lesson(step, rules), day=20_000)
    sheet = Worksheet(progress, list(mistakes), "")
    return partial(jobs.take_turn, sheet, rules, None, seed)


def answering(rules, drill: Drill, question, answer, seed=0):
    """The job that marks an answer and asks the next question."""
    progress = Progress(drill=drill, count_step=CountStep.DECISIONS, question=question, day=20_000)
    return partial(jobs.take_turn, Worksheet(progress, [], ""), rules, answer, seed)


def played_round(rules, seed=0):
    """The archive of a round that has at least one decision, played at random."""
    chance = Random(seed)
    while True:
        shoe = bytes(chance.sample(variant_of(rules).deck, 40))
        round, actions = deal(rules, [100], StackedShoe(shoe)), []
        while round.phase.live:
            moves = [move for move in round.legal(0) if move is not Move.INSURE]
            actions.append(Action(0, chance.choice(moves)))
            round = act(round, actions[-1])
        if actions:
            played = rules, (100,), bytes(round.shoe.drawn), tuple(actions)
            return Archive(*played, replay(Script(*played)).nets(), bytes(32), 1, (), b"", False)


def stored(archives):
    """As the grader hands them to the worker."""
    return {at: msgspec.msgpack.encode(each) for at, each in enumerate(archives, 1)}


def turns_of(job, seconds):
    """Run the job to its end as the pool does. Yields None at each pause, then the result."""
    while True:
        try:
            result = steps.run_for(seconds, job)
        except steps.Paused:
            yield None
        else:
            yield result
            return
