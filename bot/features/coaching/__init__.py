"""Hints, strategy charts, index plays, the grading of rounds, and players' statistics."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.coaching import statistics, store

    hooks.record_cleared.add(store.clear_habits)
    hooks.menu_entry.add(statistics.menu_entry)
