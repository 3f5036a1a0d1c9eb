"""Drills for basic strategy and card counting, and the daily puzzle.

`drills/` chooses the questions with the solver, in the worker process.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.training import store

    hooks.erasure.add(store.erase, tables=["learners", "dailies"])
