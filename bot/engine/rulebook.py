"""Which rules hold where: a channel's settings over the server's, over `classic`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.parsing.options import Value
from bot.game.rules import GAME_KEYS, Rules, differences
from bot.game.variants import VARIANTS
from bot.store import servers
from bot.store.servers import WHOLE_SERVER, OwnRules

# A channel that is given a game holds these, so that it stays that game if the server's changes.
_OF_A_GAME = tuple(key for key in GAME_KEYS if key != "side_bets")


class Rulebook(NamedTuple):
    settings: dict[int, OwnRules]

    def own(self, channel_id: int) -> OwnRules:
        return self.settings.get(channel_id, {})

    def merged(self, channel_id: int) -> OwnRules:
        return self.own(WHOLE_SERVER) | self.own(channel_id)

    def rules(self, channel_id: int) -> Rules:
        return msgspec.convert(self.merged(channel_id), Rules)

    def inherited(self, channel_id: int) -> Rules:
        """The rules that would hold with nothing set for the channel."""
        return Rules() if channel_id == WHOLE_SERVER else self.rules(WHOLE_SERVER)

    def for_changes(self, channel_id: int, changes: Mapping[str, Value | None]) -> OwnRules:
        """What the channel would hold after them. None sends an option back to what it inherits.

        A new game brings its usual rules, wherever the old game's had been left alone.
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
        """What the channel would hold under a preset, or with None after being cleared."""
        own = differences(self.inherited(channel_id), preset) if preset else {}
        if preset and channel_id != WHOLE_SERVER:
            own |= {key: getattr(preset, key) for key in _OF_A_GAME}
        return own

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
