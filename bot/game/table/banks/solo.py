"""The house at one player's own table, where nobody waits and nobody is waited for."""

from msgspec.structs import replace

from bot.game.rules import CLASSIC, Rules
from bot.game.table.banks.house import House

ABANDONED_SECONDS = 3600
_ABOUT_SHARING = ("turns", "seats", "bet_seconds", "turn_seconds")


def solo_rules(channels: Rules) -> Rules:
    """Without the options that mean nothing there, so that changing those is no news."""
    return shared_like(channels, CLASSIC)


def shared_like(rules: Rules, model: Rules) -> Rules:
    return replace(rules, **{key: getattr(model, key) for key in _ABOUT_SHARING})


class SoloHouse(House, frozen=True, tag="solo"):
    def turn_seconds(self, rules: Rules) -> int:
        return ABANDONED_SECONDS

    def awaits_newcomers(self) -> bool:
        return False

    def takes_bets(self, *, live: bool) -> bool:
        return not live
