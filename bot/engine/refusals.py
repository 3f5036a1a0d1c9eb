"""The reasons for which the engine refuses a command, and how to tell a refusal from a fault."""

from enum import Enum, auto
from sqlite3 import Error, IntegrityError

from bot.game.chips import Chips
from bot.game.refusals import Cause, Refusal


class Feature(Enum):
    """A part of the bot that a server can switch off."""

    DAILY = auto()
    RESCUE = auto()
    GIFTS = auto()
    LEADERBOARD = auto()
    HOME_GAMES = auto()


class EngineWhy(Enum):
    """The engine's refusals that carry no further facts."""

    # Who may bet, and where
    BANNED = auto()
    NO_CHANNEL = auto()
    NO_SOLO = auto()
    GAME_NOT_OFFERED = auto()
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


class BannedUntil(Cause, frozen=True):
    """The member is banned, and the ban ends by itself."""

    until: int


class ChipsInSoloHand(Cause, frozen=True):
    """The player cannot afford a bet, because their chips are on an unfinished solo hand."""

    staked: Chips


class OnABreak(Cause, frozen=True):
    """The member is on a break, and cannot bet until it ends."""

    until: float


class WrongChannel(Cause, frozen=True):
    """Play is allowed only in other channels, which are listed."""

    channels: list[int]


class SwitchedOff(Cause, frozen=True):
    """The server has switched this feature off."""

    feature: Feature


class BalanceCap(Cause, frozen=True):
    """The chips would take a balance over the cap. `room` is how many more would fit."""

    cap: Chips
    room: Chips


class CannotReceive(Cause, frozen=True):
    """The named member cannot be given chips."""

    name: str


class RoleNeeded(Cause, frozen=True):
    """The member lacks the role that is needed to play here."""

    role: int


def is_fault(error: Exception) -> bool:
    """Whether a command failed in a way that trying again cannot mend."""
    return isinstance(error, IntegrityError) or not isinstance(error, Refusal | Error)
