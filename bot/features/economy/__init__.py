"""Free chips and gifts: the daily, the rescue for a player who is broke, and `/blackjack give`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.economy import service

    hooks.went_broke.add(service.offer_chips)
