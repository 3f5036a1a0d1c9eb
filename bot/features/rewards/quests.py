"""The daily quests. To add one, add a row.

Any member must be able to finish any quest alone, at the minimum bet, in every game and under any
settings. So no quest names a game, a move or a final total: those could tempt a wrong move, or be
switched off. `tests/features/rewards/test_rules.py` plays each one in every game.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.features.rewards.deeds import Deed, Deeds
from bot.ui.words.language import Phrase


class Goal(NamedTuple):
    """Doing any of some deeds a number of times. With `broken_by`, they must come in a row."""

    times: int
    deeds: tuple[str, ...]
    broken_by: Deed | None = None

    def count_after(self, count: int, deeds: Deeds) -> int:
        """The count toward this goal, once these deeds are added to it."""
        if self.broken_by in deeds:
            return 0
        for deed in self.deeds:
            count += deeds.get(deed, 0)
        return count


def times(count: int, *deeds: str) -> Goal:
    return Goal(count, deeds)


def in_a_row(count: int, deed: Deed, broken_by: Deed) -> Goal:
    return Goal(count, (deed,), broken_by)


class Quest(NamedTuple):
    """One kind of quest."""

    key: str  # It is stored, so it never changes. No achievement may have the same one.
    goal: Goal
    task: Phrase


_FOR_TAKING_PART = (
    Quest("play", times(15, Deed.ROUND), Phrase("Play 15 rounds")),
    Quest("win", times(6, Deed.WIN), Phrase("Win 6 rounds")),
    Quest(
        "together",
        times(20, Deed.ROUND, Deed.WITH_FRIENDS),
        Phrase("Play 20 rounds (a round with friends counts twice)"),
    ),
    Quest("win_streak", in_a_row(2, Deed.WIN, Deed.LOSS), Phrase("Win 2 rounds in a row")),
    Quest(
        "comebacks", times(2, Deed.COMEBACK), Phrase("Win 2 rounds that you start with 12 to 16")
    ),
)
_FOR_THE_CARDS = (
    Quest("aces", times(2, Deed.ACE), Phrase("Start 2 rounds with an ace")),
    Quest("red", times(4, Deed.TWO_RED), Phrase("Start 4 rounds with two red cards")),
    Quest("pairs", times(2, Deed.PAIR), Phrase("Start 2 rounds with two cards of the same value")),
    Quest("faces", times(7, Deed.FACE_CARD), Phrase("Start 7 rounds with a face card")),
    Quest("suited", times(4, Deed.SAME_SUIT), Phrase("Start 4 rounds with two cards of one suit")),
    Quest("black", times(4, Deed.TWO_BLACK), Phrase("Start 4 rounds with two black cards")),
    Quest("strong", times(3, Deed.STRONG_START), Phrase("Start 3 rounds with 19 or more")),
)
_FOR_SKILL = (
    Quest("moves", times(12, Deed.RIGHT_MOVE), Phrase("Make 12 right moves without a hint")),
    Quest("answers", times(5, Deed.ANSWER), Phrase("Answer 5 questions in the puzzle or a drill")),
    Quest(
        "perfect", times(8, Deed.PERFECT_ROUND), Phrase("Play 8 rounds with no mistake and no hint")
    ),
    Quest(
        "right_answers",
        times(5, Deed.RIGHT_ANSWER),
        Phrase("Get 5 answers right in the puzzle or a drill"),
    ),
    Quest(
        "perfect_streak",
        in_a_row(3, Deed.PERFECT_ROUND, Deed.MISTAKE),
        Phrase("Play 3 rounds in a row with no mistake and no hint"),
    ),
    Quest(
        "answer_streak",
        in_a_row(3, Deed.RIGHT_ANSWER, Deed.WRONG_ANSWER),
        Phrase("Get 3 answers right in a row in the puzzle or a drill"),
    ),
)
# A day has one quest of each group. Their lengths differ, so a set of three seldom comes again.
GROUPS = (_FOR_TAKING_PART, _FOR_THE_CARDS, _FOR_SKILL)
QUESTS = {quest.key: quest for group in GROUPS for quest in group}


@lru_cache(maxsize=2)
def quests_of(day: int) -> tuple[Quest, ...]:
    """A day's quests. Everyone has the same ones, so friends can do them together."""
    return tuple(group[day % len(group)] for group in GROUPS)
