"""What the drills store and ask. The training feature chooses their questions."""

from enum import StrEnum, auto

from msgspec import Struct, field

from bot.game.cards import Card
from bot.game.hand import Move
from bot.game.rules import Rules
from bot.game.spots import Position, Sheet, Spot

DAILY_HANDS = 5
RIGHT_TO_MOVE_UP = 5  # Right answers in a row that pass a level of the counting drill.
MOST_TROUBLE = 3


class Drill(StrEnum):
    """The kinds of practice that a player can choose."""

    STRATEGY = auto()
    MISTAKES = auto()
    COUNT = auto()
    DAILY = auto()


class CountStep(StrEnum):
    """The levels of the counting drill, from the easiest."""

    RUNNING = auto()
    TRUE = auto()
    DECISIONS = auto()


class Grade(StrEnum):
    """How good a move was."""

    BEST = auto()
    # Basic strategy is never a mistake, even if these cards had a better move.
    BY_THE_CHART = auto()
    MISTAKE = auto()


class Decide(Struct, frozen=True, tag="decide"):
    """A question that asks for the best move in a position."""

    position: Position
    # The id of the stored mistake that it repeats, if it does.
    mistake: int = field(default=0, name="slip")


class KeepCount(Struct, frozen=True, tag="running"):
    """A question that shows cards in batches, and then asks for the running count."""

    start: int
    batches: tuple[tuple[Card, ...], ...]
    choices: tuple[int, ...]
    showing: int = 0  # Which batch. The question comes with the last.


class Divide(Struct, frozen=True, tag="true"):
    """A question that asks for the true count, given the running count and the decks left."""

    running: int
    half_decks: int
    choices: tuple[int, ...]


class DecideByCount(Struct, frozen=True, tag="index"):
    """A question that asks for the move that the index plays call for, at a true count."""

    position: Position
    true_count: int


class Lesson(Struct, frozen=True, tag="lesson"):
    """The explanation that stands in place of a question, before a step of the counting drill."""

    step: CountStep
    rules: Rules


Question = Decide | KeepCount | Divide | DecideByCount | Lesson


class Skill(Struct, frozen=True, array_like=True):
    """How well a player knows one spot of the strategy chart."""

    streak: int = field(default=0, name="run")  # Right answers in a row.
    trouble: int = 0  # A miss raises it by two, and a right answer lowers it by one.

    @property
    def is_mastered(self) -> bool:
        return self.streak > 0 and not self.trouble

    def after(self, *, right: bool) -> "Skill":
        """The skill after one more answer."""
        if right:
            return Skill(self.streak + 1, max(0, self.trouble - 1))
        return Skill(0, min(MOST_TROUBLE, self.trouble + 2))


class Progress(Struct, frozen=True, omit_defaults=True):
    """One player's progress in the drills, and the question that they are on."""

    skills: dict[str, Skill] = {}  # By `skill_key`.
    count_step: CountStep = CountStep.RUNNING
    count_streak: int = field(default=0, name="count_run")
    days_played: int = 0
    # The question on show, whose buttons hold the ticket.
    ticket: int = 0
    drill: Drill | None = None
    question: Question | None = None
    day: int = 0  # The day on which the question was asked.
    daily: int = 0  # How many of that day's hands had been played by then.
    right: int = 0  # Right answers since the drill was opened.
    answered: int = 0  # All answers since the drill was opened.
    streak: int = 0  # Right answers in a row since the drill was opened.
    rules: Rules | None = None  # Those that they chose to train under, in place of the channel's.


class Mistake(Struct, frozen=True):
    """A habit: the same wrong move at the same spot."""

    position: Position  # The latest example.
    spot: Spot
    move: Move

    @property
    def key(self) -> str:
        return skill_key(self.position.rules.variant, self.spot, self.move)


def skill_key(variant: str, spot: Spot, move: Move) -> str:
    """The key under which a skill is stored.

    It includes the right move, so a skill carries over only to rules that play the spot alike.
    """
    key = f"{variant} {spot.block} {spot.value} {spot.column} {move}"
    return key if spot.sheet is Sheet.USUAL else f"{key} {spot.sheet}"


def day_of(moment: float) -> int:
    """The number of the day that a timestamp falls on. Days start at midnight UTC."""
    return int(moment) // 86_400
