"""Why a command was turned down. `bot.ui.words.refusals` puts the codes into words."""

from enum import Enum, auto


class Refusal(Exception):
    """A command that changed nothing, with the facts needed to say what would work."""

    def __init__(self, why: Enum, **facts: object) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts


class Why(Enum):
    # Amounts
    NOT_AN_AMOUNT = auto()
    AMBIGUOUS_AMOUNT = auto()
    NUMBER_NEEDED = auto()
    NOT_WHOLE = auto()
    TOO_PRECISE = auto()
    BELOW_MINIMUM = auto()
    ABOVE_MAXIMUM = auto()
    OVER_BALANCE = auto()
    BROKE = auto()

    # Seats and bets
    STALE = auto()
    TABLE_FULL = auto()
    NOT_SEATED = auto()
    NO_EARLIER_BET = auto()
    ALREADY_BET = auto()
    NO_BET_TO_DEAL = auto()
    OTHERS_STILL_BETTING = auto()
    ROUND_UNDER_WAY = auto()
    TABLE_CLOSED = auto()
    TERMS_CHANGED = auto()

    # Moves
    NO_HAND = auto()
    NOT_YOUR_TURN = auto()
    HAND_FINISHED = auto()
    INSURANCE_FIRST = auto()
    INSURANCE_ANSWERED = auto()
    INSURANCE_NOT_OFFERED = auto()
    INSURANCE_RANGE = auto()
    NOT_AT_THIS_TABLE = auto()
    SPLIT_ACE = auto()
    TWO_CARDS_ONLY = auto()
    DOUBLE_TOTAL = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    ALREADY_DOUBLED = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    NO_RESPLIT_ACES = auto()
    FIRST_MOVE_ONLY = auto()
    NO_SURRENDER_UNPEEKED = auto()
    TOO_LOW_TO_STAND = auto()
    CANNOT_AFFORD_MOVE = auto()
    NO_HINTS = auto()

    # Seeds
    BAD_SEED = auto()
    TOO_MANY_SEEDS = auto()

    # Home games
    CHANNEL_BUSY = auto()
    NO_HOME_GAME = auto()
    HOST_ONLY = auto()
    ALREADY_JOINED = auto()
    ALREADY_BEGUN = auto()
    NOT_BEGUN = auto()
    TOO_FEW_PLAYERS = auto()
    DEALER_CANNOT_BET = auto()
    HOME_GAME_FULL = auto()
    NOT_IN_THE_GAME = auto()
    IN_FROM_NEXT_ROUND = auto()
    NEXT_DEALER_UNKNOWN = auto()
    OUT_OF_THE_GAME = auto()
