"""A tournament's terms, its stages, and how its prizes are shared."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from bot.game.chips import CHIP, Chips, PoolId, TableId
from bot.game.rules import CLASSIC, MOST_SEATS, Rules
from bot.game.wagers import without_side_bets

TournamentId = int

STACK, MINIMUM, MAXIMUM = 1_000 * CHIP, 10 * CHIP, 500 * CHIP
FINALISTS = MOST_SEATS
FEWEST_ENTRANTS = 2
ARRIVAL_SECONDS = 120
EMPTY_WEEKS = 3  # A weekly tournament stops after this many empty weeks in a row.
MOST_MINUTES, MOST_HANDS, MOST_FINAL_HANDS = 7 * 24 * 60, 200, 30
MOST_CHIPS = 10**9 * CHIP  # As a fee, or as the added prize.
_SHARES = {1: (100,), 2: (70, 30), 3: (50, 30, 20)}  # Per cent, by how many are paid.


class TournamentTerms(Struct, frozen=True):
    """The settings that an admin chooses for a tournament."""

    minutes: int = 60
    hands: int = 20
    entry: Chips = 0
    prize: Chips = 1_000 * CHIP  # Added to the fees.
    final: int = 10  # How many hands the final has. With 0, qualifying decides.
    weekly: bool = False


class Stage(StrEnum):
    """How far a tournament has got."""

    SCHEDULED = auto()
    QUALIFYING = auto()
    COUNTING = auto()  # Qualifying has ended, and its last hands are being played out.
    FINAL = auto()
    OVER = auto()

    @property
    def takes_entries(self) -> bool:
        return self in (Stage.SCHEDULED, Stage.QUALIFYING)


class Outcome(StrEnum):
    """How a tournament ended."""

    PLAYED = auto()
    TOO_FEW = auto()
    CANCELLED = "called_off"  # By an admin.
    NEW_SEASON = auto()  # Cancelled so that a season could end.
    LOST = auto()  # Its channel has gone, or its final cannot be shown.

    @property
    def ends_a_series(self) -> bool:
        """Whether a weekly tournament that ends this way is not scheduled again."""
        return self in (Outcome.CANCELLED, Outcome.LOST)


class Status(StrEnum):
    """Where one entrant stands. Only a placed entrant can win."""

    ENTERED = auto()  # They have not been dealt a hand, so the fee is still theirs.
    PLACED = auto()  # They have been dealt one, and the fee has joined the prizes.
    STRUCK_OFF = auto()  # They played, and forfeited by a kick, a ban or an erasure.
    WITHDRAWN = auto()  # They left before their first hand, and may enter again.
    REFUNDED = auto()  # They never played, or the tournament was not played to a result.


def count_entered(by_status: Counter[Status]) -> int:
    """How many entered and stayed in, whether or not they came to play."""
    return by_status[Status.ENTERED] + by_status[Status.PLACED] + by_status[Status.REFUNDED]


def tournament_rules(channels: Rules) -> Rules:
    """The channel's rules, with no hints or side bets, and the same limits for all."""
    return replace(
        without_side_bets(channels),
        hints="off",
        min_bet=MINIMUM // CHIP,
        max_bet=MAXIMUM // CHIP,
        seats=FINALISTS,
        turns=CLASSIC.turns,
        solo=CLASSIC.solo,
        solo_public=CLASSIC.solo_public,
        solo_games=CLASSIC.solo_games,
        solo_shoe=CLASSIC.solo_shoe,
    )


def less_unplayed(stack: Chips, hands_left: int) -> Chips:
    """The stack less a minimum bet per unplayed hand, so that sitting on a lead is not free."""
    return max(0, stack - hands_left * MINIMUM)


def shares_of(pot: Chips, entrants: int) -> list[Chips]:
    """The prize for each paid place, from first. A pot is whole chips, so the shares are exact."""
    return [pot * share // 100 for share in _SHARES[min(entrants, max(_SHARES))]]


def prizes(pot: Chips, ranks: Sequence[int]) -> list[Chips]:
    """The prize for each of `ranks`, which are sorted with the best qualifier first among equals.

    Tied entrants share their places' prizes, and the first of them gets any odd hundredths.
    """
    shares, won = shares_of(pot, len(ranks)), list[Chips]()
    for _, tied in groupby(ranks):
        count = len(list(tied))
        each, odd = divmod(sum(shares[len(won) : len(won) + count]), count)
        won += [each + odd, *[each] * (count - 1)]
    return won


class TournamentState(Struct, frozen=True, omit_defaults=True):
    """What is stored about a tournament, apart from its entrants."""

    terms: TournamentTerms
    starts_at: float
    stage: Stage = Stage.SCHEDULED
    rules: Rules | None = None  # Fixed when the tournament starts.
    # The qualifying time left. It runs down only while the bot can be reached.
    seconds_left: float = 0
    ends_at: float = 0  # The end of qualifying, as players are told it.
    start_is_news: bool = False  # It has started on schedule, and the channel has yet to be told.
    pool: PoolId | None = None
    final_table: TableId | None = None
    outcome: Outcome | None = None
    empty_weeks: int = 0  # In a row, before this one.
    # Each finalist's stack hand by hand, in the order of the result.
    stacks: tuple[tuple[Chips, ...], ...] = ()
    # A weekly tournament keeps its local time in this zone, or with None in the server's.
    time_zone: str | None = None
    # The start that a weekly one's later weeks are counted from, if that is not this one's own.
    # Counting from the week before would lose a time that the clocks once skipped.
    first_start: float | None = None
