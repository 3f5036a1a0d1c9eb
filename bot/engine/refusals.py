"""Why the engine turned something down, and how such a refusal is told from a fault."""

from enum import Enum, auto
from sqlite3 import Error, IntegrityError

from bot.game.chips import Chips
from bot.game.refusals import Cause, Refusal


class Feature(Enum):
    DAILY = auto()
    RESCUE = auto()
    GIFTS = auto()
    LEADERBOARD = auto()
    HOME_GAMES = auto()


class EngineWhy(Enum):
    # Who may bet, and where
    BANNED = auto()
    NO_CHANNEL = auto()
    NO_SOLO = auto()
    ACCOUNT_BUSY = auto()
    SERVER_PURGING = auto()
    BAD_BREAK = auto()
    NO_NEW_BET = auto()
    TWO_TABLES = auto()

    # Who may be given chips
    NOT_A_MEMBER = auto()
    BOTS_HAVE_NO_CHIPS = auto()

    # Admins
    NO_TABLE = auto()
    STILL_UNDER_WAY = auto()


class OnABreak(Cause, frozen=True):
    until: float


class WrongChannel(Cause, frozen=True):
    channels: list[int]


class SwitchedOff(Cause, frozen=True):
    feature: Feature


class BalanceCap(Cause, frozen=True):
    cap: Chips
    room: Chips


class CannotReceive(Cause, frozen=True):
    name: str


class RoleNeeded(Cause, frozen=True):
    role: int


def is_fault(error: Exception) -> bool:
    """Whether a command failed in a way that trying again cannot mend."""
    return isinstance(error, IntegrityError) or not isinstance(error, Refusal | Error)
