"""A server's settings apart from its table rules. An amount of 0 switches its feature off."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from bot.game.chips import CHIP, Chips

# Gifts, grants and handouts cannot take a balance past this. Payouts can.
BALANCE_CAP: Chips = 10**12 * CHIP
GIFT_SECONDS = 24 * 3600

WholeChips = Annotated[int, Meta(ge=0, le=1_000_000_000, extra={"unit": "chips"})]


class Currency(NamedTuple):
    """What a server calls its chips, and their emoji. Either may be empty."""

    name: str = ""
    emoji: str = ""


class Economy(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A server's settings for free chips, gifts, the leaderboard, home games and the shop."""

    starting_chips: WholeChips = 1_000
    daily_chips: WholeChips = 200
    daily_hours: Annotated[int, Meta(ge=1, le=720, extra={"unit": "hours"})] = 24
    rescue_chips: WholeChips = 50
    rescue_minutes: Annotated[int, Meta(ge=1, le=10_080, extra={"unit": "minutes"})] = 30
    # Little more than the daily chips, so a second account's chips take days to pass on.
    gift_cap: WholeChips = 250
    gift_account_days: Annotated[int, Meta(ge=0, le=3_650, extra={"unit": "days"})] = 30
    leaderboard: bool = True
    home_games: bool = True
    quest_chips: WholeChips = 100
    shop: bool = True
    currency_name: str = ""
    currency_emoji: str = ""

    @property
    def currency(self) -> Currency:
        return Currency(self.currency_name, self.currency_emoji)
