"""One player's own table, where nobody waits and nobody is waited for."""

from msgspec.structs import replace

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import CLASSIC, Rules
from bot.game.table.modes.house import Banker, House

ABANDONED_SECONDS = 3600
MOST_HANDS = 3
_ABOUT_SHARING = ("turns", "seats", "bet_seconds", "turn_seconds")


def solo_rules(channels: Rules) -> Rules:
    """The channel's rules for a solo table, with the options about sharing at their defaults.

    Those options mean nothing there, so a change to them should not be announced.
    """
    return shared_like(channels, CLASSIC)


def shared_like(rules: Rules, model: Rules) -> Rules:
    """A copy of `rules` with the turns, seats and clocks of `model`."""
    return replace(rules, **{key: getattr(model, key) for key in _ABOUT_SHARING})


class SoloHouse(House, frozen=True, tag="solo"):
    """The bank of one player's own table."""

    def turn_seconds(self, rules: Rules) -> int:
        return ABANDONED_SECONDS

    def awaits_newcomers(self) -> bool:
        return False

    def takes_bets(self, *, live: bool) -> bool:
        return not live


class SoloBanker(Banker):
    """Runs a solo table: one hand at a time, and one timeout finishes all of it."""

    def before_bet(self, person: Person) -> None:
        if self.draft.table.live:
            raise Refusal(Why.HAND_IN_PLAY)

    def after_timeout(self, player: PlayerId) -> None:
        self.draft.change_player(player, away=True)
