"""Drills for basic strategy and card counting, the daily puzzle, and the practice table.

`drills/` chooses the questions with the solver, in the worker process.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks


def subscribe(hooks: "Hooks") -> None:
    from bot.features.training import routes, store
    from bot.features.training.practice import service as practice

    hooks.before_command.add(practice.check_bet)
    hooks.menu_entry.add(routes.menu_entry)
    hooks.before_erasure.add(practice.remove_table)
    hooks.erasure.add(store.erase, tables=["learners", "dailies"])
