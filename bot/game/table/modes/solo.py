"""One player's own table, where nobody waits and nobody is waited for."""

from functools import lru_cache

from msgspec.structs import replace

from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.game.refusals import Refusal, Why
from bot.game.rules import CLASSIC, GAME_KEYS, Rules, differences
from bot.game.table.modes.house import Banker, House
from bot.game.variants import VARIANTS, variant_of

ABANDONED_SECONDS = 3600
MOST_HANDS = 3
# A player who picks a game gets its preset's value for each of these options.
_SET_BY_A_GAME = tuple(key for key in GAME_KEYS if key not in ("side_bets", "penetration"))
# These mean nothing once an own table has its rules, so a change to them is not announced there.
_UNUSED = (
    *("turns", "seats", "bet_seconds", "turn_seconds"),
    *("solo_public", "solo_games", "solo_shoe"),
)


@lru_cache(maxsize=256)  # Every bet asks for it.
def solo_rules(channel_rules: Rules, game: str | None = None) -> Rules:
    """The rules of an own table in a channel, for a player who has picked the variant `game`.

    With no `game`, or where members may not pick one, the table deals the channel's game.
    """
    rules = with_unused_options_of(channel_rules, CLASSIC)
    if game in VARIANTS and channel_rules.solo_games:
        preset = replace(VARIANTS[game].usual_rules, variant=game)
        rules = replace(rules, **{key: getattr(preset, key) for key in _SET_BY_A_GAME})
    # With no timer and a wide range of bets, a card counter would beat a lasting shoe for ever.
    return rules if channel_rules.solo_shoe else replace(rules, penetration=0)


def games_offered(channel_rules: Rules) -> dict[str | None, Rules]:
    """The games that a player can pick in a channel, with their rules.

    The channel's own comes first, under None. A preset that deals the same game is left out.
    """
    own = solo_rules(channel_rules)
    presets = {game: solo_rules(channel_rules, game) for game in VARIANTS}
    return {None: own} | {game: rules for game, rules in presets.items() if _differ(own, rules)}


def with_unused_options_of(rules: Rules, model: Rules) -> Rules:
    """A copy of `rules` that has `model`'s values for the options that an own table ignores."""
    return replace(rules, **{key: getattr(model, key) for key in _UNUSED})


def _differ(one: Rules, other: Rules) -> bool:
    """Whether two sets of rules differ in an option that their game uses."""
    return any(key in variant_of(one).options for key in differences(one, other))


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
