"""What admins see of how their server uses the bot: players, rounds, chips and the biggest winners.

It reads running totals, so it never adds up rounds. A hook counts each round. The ledger's trigger
`transfers_are_totalled` counts the chips, so no way of creating or destroying them can be missed.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.usage import service

    hooks.round_ended.add(service.count_round)
