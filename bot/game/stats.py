"""A player's statistics, kept as running totals so that reading them never gets slower."""

from typing import NamedTuple

from msgspec import Struct

from bot.game.chips import Chips
from bot.game.rules import CLASSIC
from bot.game.training import Mistake

CURVE_POINTS = 128


class SideTotals(Struct, frozen=True, array_like=True):
    """A player's totals for side bets, whose luck is counted separately."""

    bets: int = 0
    net: Chips = 0
    expected: float = 0

    @property
    def luck(self) -> float:
        """How far the side bets' result is above the expected result."""
        return self.net - self.expected

    def __add__(self, other: "SideTotals") -> "SideTotals":
        return SideTotals(
            self.bets + other.bets, self.net + other.net, self.expected + other.expected
        )


class GradedSeat(NamedTuple):
    """One player's round, graded. All of their hands are added up in it."""

    net: Chips  # Side bets included.
    expected: float  # Side bets left out.
    naturals: int
    decisions: int  # Decisions made in time, and without a hint.
    best_moves: int  # The decisions that were not mistakes.
    variant: str = CLASSIC.variant
    mistakes: tuple[tuple[Mistake, float], ...] = ()  # With their costs.
    side: SideTotals = SideTotals()
    first_hand_best_moves: int = 0  # The same as `best_moves`, unless they played several hands.


class Point(Struct, frozen=True, array_like=True):
    """A point on the luck curve: the actual and expected results after so many rounds."""

    rounds: int
    net: Chips
    expected: float


class Stats(Struct, omit_defaults=True):
    """One player's running totals, and their luck curve."""

    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    naturals: int = 0
    naturals_by_game: dict[str, int] = {}  # The naturals in each variant other than blackjack.
    net: Chips = 0
    expected: float = 0
    biggest_win: Chips = 0
    streak: int = 0  # Wins in a row, or losses if negative. A push leaves it alone.
    best_streak: int = 0
    worst_streak: int = 0
    decisions: int = 0
    best_moves: int = 0
    side: SideTotals = SideTotals()
    curve: list[Point] = []  # Without the side bets.
    stride: int = 1  # Rounds between the curve's points.

    @property
    def luck(self) -> float:
        """How far the result is above the expected result, with side bets left out."""
        return self.net - self.side.net - self.expected

    def add(self, outcome: GradedSeat) -> None:
        """Count one more round. A full curve drops every other point, so that it stays small."""
        self.rounds += 1
        self.wins += outcome.net > 0
        self.pushes += outcome.net == 0
        self.naturals += outcome.naturals
        if outcome.naturals and outcome.variant != CLASSIC.variant:
            so_far = self.naturals_by_game.get(outcome.variant, 0)
            self.naturals_by_game[outcome.variant] = so_far + outcome.naturals
        self.net += outcome.net
        self.expected += outcome.expected
        self.side += outcome.side
        self.biggest_win = max(self.biggest_win, outcome.net)
        if outcome.net > 0:
            self.streak = max(self.streak, 0) + 1
        elif outcome.net < 0:
            self.streak = min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        self.worst_streak = max(self.worst_streak, -self.streak)
        self.decisions += outcome.decisions
        self.best_moves += outcome.best_moves
        if self.rounds % self.stride == 0:
            self.curve.append(self._latest())
        if len(self.curve) == CURVE_POINTS:
            self.curve, self.stride = self.curve[1::2], self.stride * 2

    def points(self) -> list[Point]:
        """The curve, from before the first round to the latest."""
        earlier = (point for point in self.curve if point.rounds < self.rounds)
        return [Point(0, 0, 0), *earlier, self._latest()]

    def _latest(self) -> Point:
        return Point(self.rounds, self.net - self.side.net, self.expected)
