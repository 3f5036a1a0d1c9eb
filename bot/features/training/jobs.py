"""One turn of a drill: mark the answer, and set the next question.

These jobs run in the worker. They import the solver only when they run.
"""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.features.training.store import Worksheet
from bot.game.counting import running_count
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import Spot
from bot.game.training import (
    DAILY_HANDS,
    RIGHT_TO_MOVE_UP,
    CountStep,
    Decide,
    Divide,
    Drill,
    Grade,
    KeepCount,
    Progress,
    Question,
    Skill,
)
from bot.odds.results import Verdict


class Marked(NamedTuple):
    """A question, with how the player's answer was marked."""

    question: Question
    is_right: bool
    verdict: Verdict | None = None  # For a question about a move.
    number: int = 0  # The right answer to a question about the count.


class Turn(NamedTuple):
    """The result of one turn of a drill."""

    progress: Progress  # With the next question, unless the drill has run out.
    marked: Marked | None


class Mastery(NamedTuple):
    """The spots that a player has mastered and is missing, and how many spots there are."""

    mastered: frozenset[Spot]
    missed: frozenset[Spot]
    spots: int


def take_turn(sheet: Worksheet, rules: Rules, answer: Move | int | None, seed: int) -> Turn:
    """Mark the answer, if there is one, and set the next question."""
    progress, marked = sheet.progress, None
    if answer is not None and progress.question:
        marked = _mark(progress.question, answer)
        progress = _learn(progress, marked)
    question = _ask(sheet._replace(progress=progress), rules, marked, Random(seed))
    return Turn(replace(progress, question=question), marked)


def mastery(rules: Rules, skills: dict[str, Skill]) -> Mastery:
    """Sum up a player's skills over the spots of these rules."""
    from bot.features.training.drills.syllabus import topics

    known = {topic.spot: skills.get(topic.key, Skill()) for topic in topics(rules)}
    return Mastery(
        frozenset(spot for spot, skill in known.items() if skill.is_mastered),
        frozenset(spot for spot, skill in known.items() if skill.trouble),
        len(known),
    )


def _mark(question: Question, answer: Move | int) -> Marked:
    from bot.odds.review import judge

    match question:
        case Decide(position):
            counting = bool(position.seen)
            verdict = judge(position.view(), 0, Move(str(answer)), counting=counting)
            # Where the count is the lesson, the basic strategy move is not a mistake, but it is
            # marked right only if it is also the best move.
            is_right = verdict.grade is Grade.BEST or not (verdict.is_mistake or counting)
            return Marked(question, is_right, verdict)
        case KeepCount(start, batches):
            number = start + sum(map(running_count, batches))
        case Divide(running, half_decks):
            number = 2 * running // half_decks
    return Marked(question, answer == number, number=number)


def _learn(progress: Progress, marked: Marked) -> Progress:
    from bot.features.training.drills.syllabus import topics

    progress = replace(
        progress, right=progress.right + marked.is_right, answered=progress.answered + 1
    )
    if progress.drill is Drill.COUNT:
        run, steps = progress.count_run + 1 if marked.is_right else 0, list(CountStep)
        if run < RIGHT_TO_MOVE_UP or progress.count_step is steps[-1]:
            return replace(progress, count_run=run)
        return replace(
            progress, count_run=0, count_step=steps[steps.index(progress.count_step) + 1]
        )
    assert isinstance(marked.question, Decide)
    assert marked.verdict
    for topic in topics(marked.question.position.rules):
        if topic.spot == marked.verdict.spot and (
            topic.long_hands or topic.move in marked.verdict.advice.gains
        ):
            skill = progress.skills.get(topic.key, Skill()).after(right=marked.is_right)
            return replace(progress, skills=progress.skills | {topic.key: skill})
    return progress


def _ask(sheet: Worksheet, rules: Rules, marked: Marked | None, chance: Random) -> Question | None:
    from bot.features.training.drills import count, daily, strategy

    progress = sheet.progress
    match progress.drill, progress.count_step:
        case Drill.MISTAKES, _:
            return _next_mistake(sheet, marked)
        case Drill.DAILY, _:
            played = len(sheet.daily) + bool(marked)
            return Decide(daily.hands_of(progress.day)[played]) if played < DAILY_HANDS else None
        case Drill.COUNT, CountStep.RUNNING:
            start = marked.number if marked and isinstance(marked.question, KeepCount) else 0
            return count.keep_count(rules, start, progress.count_run, chance)
        case Drill.COUNT, CountStep.TRUE:
            return count.divide(rules, chance)
        case Drill.COUNT, CountStep.DECISIONS:
            return Decide(count.decide(rules, chance))
    last = marked.verdict.spot if marked and marked.verdict else None
    return Decide(strategy.ask(rules, progress.skills, last, chance))


def _next_mistake(sheet: Worksheet, marked: Marked | None) -> Decide | None:
    """The next mistake to ask about. One that is missed again comes back after the others."""
    waiting = [Decide(mistake.position, mistake_id) for mistake_id, mistake in sheet.mistakes]
    if marked and isinstance(asked := marked.question, Decide):
        waiting = [each for each in waiting if each.mistake != asked.mistake]
        waiting += [] if marked.is_right else [asked]
    return next(iter(waiting), None)
