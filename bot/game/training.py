"""What the drills store and ask. The training feature chooses their questions."""

from enum import StrEnum, auto

from msgspec import Struct, field

from bot.game.cards import Card
from bot.game.hand import Move
from bot.game.spots import Position, Sheet, Spot

DAILY_HANDS = 5
RIGHT_TO_MOVE_UP = 5  # In a row, in a step of the count.
MOST_TROUBLE = 3


class Drill(StrEnum):
    STRATEGY = auto()
    MISTAKES = auto()
    COUNT = auto()
    DAILY = auto()


class CountStep(StrEnum):
    RUNNING = auto()
    TRUE = auto()
    DECISIONS = auto()


class Grade(StrEnum):
    BEST = auto()
    BY_THE_CHART = auto()  # These cards had a finer play, but the chart's move is never a mistake.
    MISTAKE = auto()


class Decide(Struct, frozen=True, tag="decide"):
    position: Position
    # The id of the stored mistake that it repeats, if it does.
    mistake: int = field(default=0, name="slip")


class KeepCount(Struct, frozen=True, tag="running"):
    start: int
    batches: tuple[tuple[Card, ...], ...]
    choices: tuple[int, ...]
    showing: int = 0  # Which batch. The question comes with the last.


class Divide(Struct, frozen=True, tag="true"):
    running: int
    half_decks: int
    choices: tuple[int, ...]


Question = Decide | KeepCount | Divide


class Skill(Struct, frozen=True, array_like=True):
    """At one spot."""

    run: int = 0  # Right answers in a row.
    trouble: int = 0  # A miss raises it by two, and a right answer lowers it by one.

    @property
    def is_mastered(self) -> bool:
        return self.run > 0 and not self.trouble

    def after(self, *, right: bool) -> "Skill":
        if right:
            return Skill(self.run + 1, max(0, self.trouble - 1))
        return Skill(0, min(MOST_TROUBLE, self.trouble + 2))


class Progress(Struct, frozen=True, omit_defaults=True):
    skills: dict[str, Skill] = {}  # By `skill_key`.
    count_step: CountStep = CountStep.RUNNING
    count_run: int = 0
    days_played: int = 0
    # The question on show, whose buttons hold the ticket.
    ticket: int = 0
    drill: Drill | None = None
    question: Question | None = None
    day: int = 0  # On which it was asked,
    daily: int = 0  # with how many of that day's hands played.
    right: int = 0  # Since the drill was opened,
    answered: int = 0  # and out of how many.


class Mistake(Struct, frozen=True):
    """A habit: the same wrong move at the same spot."""

    position: Position  # The latest example.
    spot: Spot
    move: Move

    @property
    def key(self) -> str:
        return skill_key(self.position.rules.variant, self.spot, self.move)


def skill_key(variant: str, spot: Spot, move: Move) -> str:
    """With the right move in it, a skill carries over to just those rules that play it alike."""
    key = f"{variant} {spot.block} {spot.value} {spot.column} {move}"
    return key if spot.sheet is Sheet.USUAL else f"{key} {spot.sheet}"


def day_of(moment: float) -> int:
    """Days start at midnight in UTC."""
    return int(moment) // 86_400
