"""The settings that Set up covers, and an admin's unsaved changes to them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec.structs import replace

from bot.game.chips import Chips
from bot.game.economy import Currency, Economy

# The economy's amounts that grow and shrink with its size.
AMOUNTS = ("starting_chips", "daily_chips", "quest_chips", "rescue_chips", "gift_cap")


class Limits(NamedTuple):
    """The server's bet limits, in whole chips."""

    min_bet: int
    max_bet: int


class Settings(NamedTuple):
    """The settings that Set up can change. Each field is changed, or left alone, as a whole."""

    channels: tuple[int, ...]  # In order. With none, every channel is allowed.
    language: str | None
    time_zone: str | None
    currency: Currency
    limits: Limits
    starting_chips: int
    daily_chips: int
    quest_chips: int
    rescue_chips: int
    gift_cap: int
    role_prices: dict[int, Chips]

    def differences(self, other: "Settings") -> set[str]:
        """The names of the fields in which the two differ."""
        return {name for name in self._fields if getattr(self, name) != getattr(other, name)}

    def applied_to(self, economy: Economy) -> Economy:
        """The economy with these amounts and this currency."""
        amounts = {key: getattr(self, key) for key in AMOUNTS}
        name, emoji = self.currency
        return replace(economy, **amounts, currency_name=name, currency_emoji=emoji)


@dataclass(frozen=True)
class Draft:
    """One run of Set up: the settings as it last saw them, and as the admin wants them."""

    present: Settings
    wanted: Settings
    # The admin's choices that were dropped, because someone else changed the same setting.
    overtaken: frozenset[str] = frozenset()

    @property
    def changes(self) -> set[str]:
        return self.wanted.differences(self.present)

    def choose(self, **choices: Any) -> "Draft":
        return Draft(self.present, self.wanted._replace(**choices), self.overtaken - set(choices))

    def caught_up(self, present: Settings) -> "Draft":
        """The draft once it has taken in what others changed meanwhile. Their changes stand."""
        theirs = present.differences(self.present)
        lost = theirs & self.changes & present.differences(self.wanted)
        wanted = self.wanted._replace(**{name: getattr(present, name) for name in theirs})
        return Draft(present, wanted, self.overtaken | lost)
