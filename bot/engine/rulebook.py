"""Which rules hold where: a channel's settings over the server's, over `classic`."""

from typing import NamedTuple

import msgspec

from bot.engine.transaction import Transaction
from bot.game.rules import Rules
from bot.store import servers
from bot.store.servers import WHOLE_SERVER, OwnRules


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


def rulebook(tx: Transaction, server_id: int) -> Rulebook:
    return Rulebook(servers.rule_settings(tx.db, server_id))
