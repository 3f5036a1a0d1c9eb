"""Why the engine turned something down, beyond the rules of the game."""

from enum import Enum, auto


class EngineWhy(Enum):
    # Who may bet, and where
    BANNED = auto()
    ON_A_BREAK = auto()
    WRONG_CHANNEL = auto()
    NO_CHANNEL = auto()
    ACCOUNT_BUSY = auto()
    BAD_BREAK = auto()

    # Handouts and gifts
    SWITCHED_OFF = auto()
    DAILY_NOT_DUE = auto()
    RESCUE_OFFERED = auto()
    RESCUE_NOT_DUE = auto()
    NOT_BROKE = auto()
    BALANCE_CAP = auto()
    GIFT_TO_SELF = auto()
    NOT_A_MEMBER = auto()
    BOTS_HAVE_NO_CHIPS = auto()
    ACCOUNT_TOO_NEW = auto()
    GIFT_CAP = auto()
    CANNOT_RECEIVE = auto()

    # History
    NO_ROUNDS_YET = auto()
    NO_SUCH_ROUND = auto()

    # Admins
    NOT_AN_ADMIN = auto()
    MANAGE_SERVER_ONLY = auto()
    EVERYONE_AS_MANAGER = auto()
    THEY_HAVE_LESS = auto()
    NOT_AT_A_TABLE = auto()
    NOT_BANNED = auto()
    NO_TABLE = auto()
    NOT_LISTED = auto()
