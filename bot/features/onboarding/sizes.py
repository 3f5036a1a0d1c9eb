"""The sizes of economy that Set up offers. Each is the default economy, scaled up or down."""

from enum import StrEnum, auto
from typing import Any

from bot.features.onboarding.draft import AMOUNTS, Limits, Settings
from bot.features.onboarding.store import Balances
from bot.features.rewards.items import price_of_a_day
from bot.game.chips import CHIP
from bot.game.economy import Economy
from bot.game.rules import CLASSIC

MOST = 1_000_000_000  # Whole chips. No limit, amount or price can be set higher.
LEADERS_BETS = 10  # In a fitted economy, the leader has roughly this many maximum bets.
OUTGROWN_BETS = 100  # A leader with this many maximum bets has little left to play for.


class Size(StrEnum):
    """A choice of size."""

    KEEP = auto()
    FIT = auto()
    SMALL = auto()
    STANDARD = auto()
    BIG = auto()
    HUGE = auto()


STARTING_CHIPS = {Size.SMALL: 100, Size.STANDARD: 1_000, Size.BIG: 50_000, Size.HUGE: 1_000_000}


def choices_for(
    size: Size, present: Settings, economy: Economy, balances: Balances | None
) -> dict[str, Any]:
    """The amounts, limits and role prices of a size, by their fields in `Settings`."""
    if size in STARTING_CHIPS:
        return _scaled(present, economy, STARTING_CHIPS[size], least_max_bet=0)
    if size is Size.FIT and balances:
        # The middle balance sets the scale, so that a few rich members do not inflate the daily.
        start = max(_rounded_down(balances.typical // CHIP), STARTING_CHIPS[Size.SMALL])
        leaders_bet = _rounded_down(balances.highest // CHIP // LEADERS_BETS)
        return _scaled(present, economy, start, least_max_bet=leaders_bet)
    return {name: getattr(present, name) for name in (*AMOUNTS, "limits", "role_prices")}


def is_outgrown(limits: Limits, balances: Balances) -> bool:
    return balances.highest >= OUTGROWN_BETS * limits.max_bet * CHIP


def _scaled(
    present: Settings, economy: Economy, start: int, *, least_max_bet: int
) -> dict[str, Any]:
    """The defaults, in proportion to a starting balance. Whatever is switched off stays off."""
    usual, start = Economy(), min(start, MOST)

    def scale(amount: int) -> int:
        return min(max(amount * start // usual.starting_chips, 1), MOST)

    amounts: dict[str, Any] = {
        key: scale(getattr(usual, key)) if getattr(present, key) else 0 for key in AMOUNTS
    }
    max_bet = min(max(scale(CLASSIC.max_bet), least_max_bet), MOST)
    # The shop prices its own items in days of free chips. A role takes as long to save for, too.
    old_day = price_of_a_day(present.applied_to(economy))
    new_day = price_of_a_day(present._replace(**amounts).applied_to(economy))
    role_prices = {
        role_id: min(max(price * new_day // old_day // CHIP, 1), MOST) * CHIP
        for role_id, price in present.role_prices.items()
    }
    return amounts | {
        "limits": Limits(scale(CLASSIC.min_bet), max_bet),
        "role_prices": present.role_prices if new_day == old_day else role_prices,
    }


def _rounded_down(amount: int) -> int:
    """The nearest round figure at or below an amount: 1, 2 or 5, followed by zeros."""
    unit: int = 10 ** (len(str(amount)) - 1)
    return max((step * unit for step in (1, 2, 5) if step * unit <= amount), default=0)
