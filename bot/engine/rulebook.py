"""Which rules apply where: a channel's settings override the server's, which override `classic`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.parsing.options import Value
from bot.game.rules import GAME_KEYS, Rules, differences
from bot.game.variants import VARIANTS
from bot.store import servers
from bot.store.servers import WHOLE_SERVER, OwnRules

# A channel that is given a game stores these options, so it keeps that game if the server changes.
_OF_A_GAME = tuple(key for key in GAME_KEYS if key != "side_bets")


class Rulebook(NamedTuple):
    """A server's rule settings, by channel id. The server's own are under `WHOLE_SERVER`."""

    settings: dict[int, OwnRules]

    def own(self, channel_id: int) -> OwnRules:
        """The options that are set for this channel itself."""
        return self.settings.get(channel_id, {})

    def merged(self, channel_id: int) -> OwnRules:
        """The server's settings, overridden by the channel's."""
        return self.own(WHOLE_SERVER) | self.own(channel_id)

    def rules(self, channel_id: int) -> Rules:
        """The complete rules that apply in the channel."""
        return msgspec.convert(self.merged(channel_id), Rules)

    def inherited(self, channel_id: int) -> Rules:
        """The rules that would hold with nothing set for the channel."""
        return Rules() if channel_id == WHOLE_SERVER else self.rules(WHOLE_SERVER)

    def for_changes(self, channel_id: int, changes: Mapping[str, Value | None]) -> OwnRules:
        """The channel's own settings after these changes. None resets an option to inherited.

        A new game brings its usual rules, for each option that was still at the old game's usual
        value.
        """
        before, inherited = self.rules(channel_id), self.inherited(channel_id)
        game = str(changes.get("variant", before.variant) or inherited.variant)
        old, new = VARIANTS[before.variant].usual_rules, VARIANTS[game].usual_rules
        brought = {
            key: value
            for key, value in differences(old, new).items()
            if getattr(before, key) == getattr(old, key)
        }
        if changes.get("variant") and channel_id != WHOLE_SERVER:
            kept = (key for key in _OF_A_GAME if key in VARIANTS[game].options)
            brought = {key: getattr(before, key) for key in kept} | brought
        else:
            brought |= {key: None for key in brought if brought[key] == getattr(inherited, key)}
        merged = {**self.own(channel_id), **brought, **changes}
        return {key: value for key, value in merged.items() if value is not None}

    def for_preset(self, channel_id: int, preset: Rules | None) -> OwnRules:
        """The channel's own settings under a preset. With no preset, they are all cleared.

        A preset sets only the game's rules, so limits, timers and the like stay as they are.
        """
        if not preset:
            return {}
        own = {key: value for key, value in self.own(channel_id).items() if key not in GAME_KEYS}
        changed = differences(self.inherited(channel_id), preset)
        own |= {key: value for key, value in changed.items() if key in GAME_KEYS}
        if channel_id != WHOLE_SERVER:
            own |= {key: getattr(preset, key) for key in _OF_A_GAME}
        return own

    def with_own(self, channel_id: int, own: OwnRules) -> "Rulebook":
        """A copy in which the channel's own settings are replaced."""
        return Rulebook(self.settings | {channel_id: own})

    def overriding(self, keys: Collection[str]) -> list[int]:
        """The channels that differ from the server in any of these options."""
        server = self.rules(WHOLE_SERVER)
        return [
            channel_id
            for channel_id, own in self.settings.items()
            if any(own[key] != getattr(server, key) for key in keys if key in own)
        ]


def rulebook(tx: Transaction, server_id: int) -> Rulebook:
    return Rulebook(servers.rule_settings(tx.db, server_id))
