"""How to play: the guide, the rules of a table, and a player's balance.

It adds Help to a player's menu.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.help import guide

    hooks.menu_entry.add(lambda tx, place, player: guide.MENU_BUTTON)
