"""Leaderboards, the winners of each week and season, and the champion's role."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.seasons import boards, winners

    hooks.round_ended.add(winners.note_tournament_play)
    hooks.menu_entry.add(boards.menu_entry)
    hooks.visibility_changed.add(winners.post_again)
