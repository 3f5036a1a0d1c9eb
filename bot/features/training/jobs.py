"""One turn of a drill: grade the answer, and set the next question.

These jobs run in the worker. They import the solver only when they run.
"""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bot.features.training.store import Worksheet
from bot.game.counting import running_count
from bot.game.hand import Move
from bot.game.rules import CLASSIC, Rules
from bot.game.spots import Spot
from bot.game.training import (
    DAILY_HANDS,
    RIGHT_TO_MOVE_UP,
    CountStep,
    Decide,
    DecideByCount,
    Divide,
    Drill,
    KeepCount,
    Lesson,
    Progress,
    Question,
    Skill,
)
from bot.odds.results import CountedMove, Verdict
from bot.odds.rules import has_index_plays

Answerable = Decide | KeepCount | Divide | DecideByCount  # Every question but a lesson.


class Graded(NamedTuple):
    """A question, with how the player's answer was graded."""

    question: Answerable
    is_right: bool
    verdict: Verdict | None = None  # For a question about a move.
    number: int = 0  # The right answer to a question about the count.
    counted: CountedMove | None = None  # The right answer to a question about an index play.


class Turn(NamedTuple):
    """The result of one turn of a drill."""

    progress: Progress  # With the next question, unless the drill has run out.
    graded: Graded | None


class Mastery(NamedTuple):
    """The spots that a player has mastered and is missing, and how many spots there are."""

    mastered: frozenset[Spot]
    missed: frozenset[Spot]
    spots: int


def take_turn(sheet: Worksheet, rules: Rules, answer: Move | int | None, seed: int) -> Turn:
    """Grade the answer, if there is one, and set the next question."""
    progress, graded = sheet.progress, None
    if answer is not None and isinstance(progress.question, Answerable):
        graded = _grade(progress.question, answer)
        progress = _learn(progress, graded)
    question = _ask(sheet._replace(progress=progress), rules, graded, Random(seed))
    return Turn(replace(progress, question=question), graded)


def mastery(rules: Rules, skills: dict[str, Skill]) -> Mastery:
    """Sum up a player's skills over the spots of these rules."""
    from bot.features.training.drills.syllabus import topics

    known = {topic.spot: skills.get(topic.key, Skill()) for topic in topics(rules)}
    return Mastery(
        frozenset(spot for spot, skill in known.items() if skill.is_mastered),
        frozenset(spot for spot, skill in known.items() if skill.trouble),
        len(known),
    )


def index_rules(rules: Rules) -> Rules:
    """The rules whose index plays are drilled: classic blackjack's, if this game has none."""
    return rules if has_index_plays(rules) else CLASSIC


def _grade(question: Answerable, answer: Move | int) -> Graded:
    from bot.odds.indices import move_at_count
    from bot.odds.review import judge

    match question:
        case Decide(position):
            verdict = judge(position.view(), 0, Move(str(answer)), counting=False)
            return Graded(question, not verdict.is_mistake, verdict)
        case DecideByCount(position, true_count):
            counted = move_at_count(position, true_count)
            return Graded(question, answer == counted.move, counted=counted)
        case KeepCount(start, batches):
            number = start + sum(map(running_count, batches))
        case Divide(running, half_decks):
            number = 2 * running // half_decks
    return Graded(question, answer == number, number=number)


def _learn(progress: Progress, graded: Graded) -> Progress:
    from bot.features.training.drills.syllabus import topics

    progress = replace(
        progress,
        right=progress.right + graded.is_right,
        answered=progress.answered + 1,
        streak=progress.streak + 1 if graded.is_right else 0,
    )
    if progress.drill is Drill.COUNT:
        streak, steps = progress.count_streak + 1 if graded.is_right else 0, list(CountStep)
        if streak < RIGHT_TO_MOVE_UP or progress.count_step is steps[-1]:
            return replace(progress, count_streak=streak)
        next_step = steps[steps.index(progress.count_step) + 1]
        return replace(progress, count_streak=0, count_step=next_step, question=None)
    assert isinstance(graded.question, Decide)
    assert graded.verdict
    for topic in topics(graded.question.position.rules):
        if topic.spot == graded.verdict.spot and (
            topic.long_hands or topic.move in graded.verdict.advice.gains
        ):
            skill = progress.skills.get(topic.key, Skill()).after(right=graded.is_right)
            return replace(progress, skills=progress.skills | {topic.key: skill})
    return progress


def _ask(sheet: Worksheet, rules: Rules, graded: Graded | None, chance: Random) -> Question | None:
    from bot.features.training.drills import count, daily, strategy

    progress = sheet.progress
    match progress.drill, progress.count_step:
        case Drill.MISTAKES, _:
            return _next_mistake(sheet, graded)
        case Drill.DAILY, _:
            played = len(sheet.daily) + bool(graded)
            return Decide(daily.hands_of(progress.day)[played]) if played < DAILY_HANDS else None
        case Drill.COUNT, step if not progress.question:  # The step is just starting.
            return Lesson(step, rules)
        case Drill.COUNT, CountStep.RUNNING:
            start = graded.number if graded and isinstance(graded.question, KeepCount) else 0
            return count.keep_count(rules, start, progress.count_streak, chance)
        case Drill.COUNT, CountStep.TRUE:
            return count.divide(rules, chance)
        case Drill.COUNT, CountStep.DECISIONS:
            asked = graded.counted.plays[-1].spot if graded and graded.counted else None
            return count.decide(index_rules(rules), chance, asked)
    last = graded.verdict.spot if graded and graded.verdict else None
    return Decide(strategy.ask(rules, progress.skills, last, chance))


def _next_mistake(sheet: Worksheet, graded: Graded | None) -> Decide | None:
    """The next mistake to ask about. One that is missed again comes back after the others."""
    waiting = [Decide(mistake.position, mistake_id) for mistake_id, mistake in sheet.mistakes]
    if graded and isinstance(asked := graded.question, Decide):
        waiting = [each for each in waiting if each.mistake != asked.mistake]
        waiting += [] if graded.is_right else [asked]
    return next(iter(waiting), None)
