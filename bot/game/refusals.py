"""Why a command was turned down. `bot.ui.words.refusals` puts the codes into words."""

from enum import Enum, auto

from msgspec import Struct

from bot.game.chips import Chips
from bot.game.hand import Hand, Move
from bot.game.rules import Rules
from bot.game.side_bets import Bets, Side


class Cause(Struct, frozen=True):
    """A reason for a refusal that comes with facts. A reason without facts is an enum member."""


class Refusal(Exception):
    """A command was refused and changed nothing.

    `why` holds the reason, with the facts that are needed to say what would work.
    """

    def __init__(self, why: Enum | Cause) -> None:
        super().__init__(why.name if isinstance(why, Enum) else type(why).__name__)
        self.why = why

    def __reduce__(self) -> tuple[type["Refusal"], tuple[Enum | Cause]]:
        """Pickle the cause, so that it survives the way back from the worker."""
        return Refusal, (self.why,)


class Why(Enum):
    """Reasons for a refusal that need no further facts."""

    # Amounts
    NOT_AN_AMOUNT = auto()
    NUMBER_NEEDED = auto()
    NOT_WHOLE = auto()
    TOO_PRECISE = auto()

    # Seats and bets
    STALE = auto()
    NOT_SEATED = auto()
    NO_EARLIER_BET = auto()
    NO_BET_TO_DEAL = auto()
    OTHERS_STILL_BETTING = auto()
    ROUND_UNDER_WAY = auto()
    TABLE_CLOSED = auto()
    TERMS_CHANGED = auto()
    HAND_IN_PLAY = auto()
    ALREADY_SEATED = auto()
    NO_BET_TO_CLEAR = auto()
    NOT_IN_LINE = auto()

    # Moves
    NO_HAND = auto()
    NOT_YOUR_TURN = auto()
    HAND_FINISHED = auto()
    HAND_LEFT = auto()
    INSURANCE_FIRST = auto()
    INSURANCE_ANSWERED = auto()
    INSURANCE_NOT_OFFERED = auto()
    NOT_AT_THIS_TABLE = auto()
    SPLIT_ACE = auto()
    TWO_CARDS_ONLY = auto()
    DOUBLE_TOTAL = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    ALREADY_DOUBLED = auto()
    DOUBLED_HAND = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    NO_RESPLIT_ACES = auto()
    FIRST_MOVE_ONLY = auto()
    FIRST_MOVE_OR_DOUBLED = auto()
    AFTER_DOUBLING_ONLY = auto()
    NO_SURRENDER_UNPEEKED = auto()
    TOO_LOW_TO_STAND = auto()
    NO_HINTS = auto()

    # Past rounds and charts
    PRIVATE_ROUND = auto()
    CHART_OUT_OF_DATE = auto()

    # Seeds
    BAD_SEED = auto()

    # Home games
    CHANNEL_BUSY = auto()
    NO_HOME_GAME = auto()
    ALREADY_JOINED = auto()
    ALREADY_STARTED = auto()
    NOT_STARTED = auto()
    TOO_FEW_PLAYERS = auto()
    DEALER_CANNOT_BET = auto()
    NOT_IN_THE_GAME = auto()
    IN_FROM_NEXT_ROUND = auto()
    NEXT_DEALER_UNKNOWN = auto()
    OUT_OF_THE_GAME = auto()

    # Tournaments
    NO_HANDS_LEFT = auto()
    NOT_A_FINALIST = auto()
    OUT_OF_THE_FINAL = auto()
    FINAL_NOT_STARTED = auto()
    NOT_YOUR_BET = auto()
    BETWEEN_FINAL_HANDS = auto()
    FINALISTS_STAY = auto()
    TOURNAMENT_OVER = auto()


class AmbiguousAmount(Cause, frozen=True):
    """An amount such as `1.000` has two readings. Each field is a clear way to type one of them."""

    small: str | None  # None if that reading is not in whole chips.
    large: str


class BelowMinimum(Cause, frozen=True):
    """The amount is below the minimum."""

    minimum: Chips


class AboveMaximum(Cause, frozen=True):
    """The amount is above the maximum."""

    maximum: Chips


class AboveCover(Cause, frozen=True):
    """The bet is more than the player who deals can cover."""

    maximum: Chips


class OverBalance(Cause, frozen=True):
    """The amount is more than the player has."""

    balance: Chips


class HandsAboveMaximum(Cause, frozen=True):
    """The bets on several hands add up to more than the table's maximum."""

    hands: int
    maximum: Chips
    most_each: Chips  # The maximum bet on each hand that would be taken.


class HandsOverBalance(Cause, frozen=True):
    """The bets on several hands add up to more than the player has."""

    hands: int
    balance: Chips
    most_each: Chips  # The maximum bet on each hand that would be taken.


class Broke(Cause, frozen=True):
    """The player cannot afford even the minimum."""

    balance: Chips
    minimum: Chips


class NoSideBets(Cause, frozen=True):
    """These rules offer no side bets."""

    rules: Rules


class SideBetRange(Cause, frozen=True):
    """A side bet is below one chip or above the main bet."""

    side: Side
    maximum: Chips


class SideBetsOverBalance(Cause, frozen=True):
    """The bet and its side bets add up to more than the player has."""

    total: Chips
    balance: Chips


class Offer(Struct, frozen=True):
    """What can be done with a bet for which there is no seat."""

    bets: Bets
    solo: bool
    line_since: int | None  # The version of the table's terms, if there is room in its line.


class TableFull(Cause, frozen=True):
    """The table has no free seat."""

    seats: int
    waiting: int
    offer: Offer


class SittingOut(Cause, frozen=True):
    """The player has timed out too often, and must sit out for a while."""

    until: float
    offer: Offer


class AlreadyInLine(Cause, frozen=True):
    """The player is already in the queue. `place` counts from 1."""

    place: int
    bet: Chips


class HandUnfinished(Cause, frozen=True):
    """Leaving would give up an unfinished hand, so the player must confirm it."""

    round: int
    rules: Rules
    held_bet: Chips
    bet_since: int  # The table's version when that bet was placed.


class LobbyOpen(Cause, frozen=True):
    """A home game's lobby is holding the channel."""

    until: float


class AlreadyBet(Cause, frozen=True):
    """The player has already bet on the next round."""

    bet: Chips


class InsuranceRange(Cause, frozen=True):
    """The insurance is not above zero, or is more than half the bet."""

    maximum: Chips


class CannotMove(Cause, frozen=True):
    """The move is not allowed now. `instead` lists legal moves that cost nothing."""

    obstacle: Why
    move: Move
    rules: Rules
    instead: tuple[Move, ...]


class CannotAffordMove(Cause, frozen=True):
    """The move costs more than the player has. `instead` lists legal moves that cost nothing."""

    move: Move
    rules: Rules
    cost: Chips
    balance: Chips
    instead: tuple[Move, ...]


class PlainMistake(Cause, frozen=True):
    """The move is so costly that it was probably a mis-tap, so the player must confirm it."""

    move: Move
    rules: Rules
    hand: Hand


class HostOnly(Cause, frozen=True):
    """Only the home game's host, who is named here, may do this."""

    name: str


class TooManySeeds(Cause, frozen=True):
    """The table already holds as many players' seeds as it can."""

    most: int


class HomeGameFull(Cause, frozen=True):
    """The home game has reached its limit of players present, or of players in all."""

    present: int
    in_all: int
