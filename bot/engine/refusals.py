"""Why the engine turned something down, beyond the rules of the game."""

from enum import Enum, auto

from bot.game.chips import Chips
from bot.game.refusals import Cause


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

    # Handouts and gifts
    NOT_BROKE = auto()
    GIFT_TO_SELF = auto()
    NOT_A_MEMBER = auto()
    BOTS_HAVE_NO_CHIPS = auto()

    # History
    NO_ROUNDS_YET = auto()
    NO_SUCH_ROUND = auto()

    # Tournaments
    NO_TOURNAMENT = auto()
    ALREADY_ENTERED = auto()
    ENTRY_CLOSED = auto()
    QUALIFYING_OVER = auto()
    NOT_QUALIFYING = auto()
    ONE_A_CHANNEL = auto()
    NOT_ANNOUNCED = auto()
    TWO_TABLES = auto()
    NOT_ENTERED = auto()
    TOO_LATE_TO_WITHDRAW = auto()
    TOO_LATE_TO_MOVE = auto()
    STILL_QUALIFYING = auto()
    TOURNAMENTS_CHANGED = auto()

    # Drills
    NO_DRILL_IN_A_HAND = auto()
    DAILY_SHARED = auto()

    # Admins
    NOT_AN_ADMIN = auto()
    MANAGE_SERVER_ONLY = auto()
    EVERYONE_AS_MANAGER = auto()
    CHAMPION_AS_MANAGER = auto()
    ROLE_NOT_CREATED = auto()
    NO_TABLE = auto()
    NOT_LISTED = auto()
    LAST_CHANNEL = auto()
    REASON_NEEDED = auto()
    STILL_UNDER_WAY = auto()
    PREVIEW_GONE = auto()
    NOT_DOWNLOADED = auto()


class OnABreak(Cause, frozen=True):
    until: float


class WrongChannel(Cause, frozen=True):
    channels: list[int]


class SwitchedOff(Cause, frozen=True):
    feature: Feature


class DailyNotDue(Cause, frozen=True):
    due: float


class RescueOffered(Cause, frozen=True):
    balance: Chips
    minimum: Chips
    rescue: Chips


class DailyOffered(Cause, frozen=True):
    balance: Chips
    minimum: Chips
    daily: Chips


class NothingToGive(Cause, frozen=True):
    balance: Chips


class RescueNotDue(Cause, frozen=True):
    due: float


class BalanceCap(Cause, frozen=True):
    cap: Chips
    room: Chips


class AccountTooNew(Cause, frozen=True):
    name: str
    days: int
    due: float


class GiftCap(Cause, frozen=True):
    name: str
    cap: Chips
    room: Chips


class CannotReceive(Cause, frozen=True):
    name: str


class TheyHaveLess(Cause, frozen=True):
    name: str
    balance: Chips


class NotAtATable(Cause, frozen=True):
    name: str


class NotBanned(Cause, frozen=True):
    name: str


class NotHidden(Cause, frozen=True):
    name: str


class NoAccount(Cause, frozen=True):
    name: str


class AboutToBeReset(Cause, frozen=True):
    name: str


class RoleNeeded(Cause, frozen=True):
    role: int


class NoSuchSeason(Cause, frozen=True):
    latest: int  # 0 if none is kept.


class WhichTournament(Cause, frozen=True):
    channels: list[int]


class IsARival(Cause, frozen=True):
    name: str


class NotStarted(Cause, frozen=True):
    starts_at: float


class FeeToPay(Cause, frozen=True):
    tournament: int
    fee: Chips


class FeeTooHigh(Cause, frozen=True):
    fee: Chips
    balance: Chips


class TooNewToPay(Cause, frozen=True):
    days: int
    due: float
