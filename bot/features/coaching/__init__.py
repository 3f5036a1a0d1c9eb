"""Hints, strategy charts, the grading of finished rounds, and each player's statistics."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.coaching import store

    hooks.record_cleared.add(store.clear_habits)
