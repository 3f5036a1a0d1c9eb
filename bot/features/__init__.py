"""The bot's features. Each has a folder here, and a cog of the same name in `cogs/`.

A feature imports the core, and joins in through `bot/engine/hooks.py`. Its `__init__.py` says what
it is, and has a `subscribe` function if it uses any hook. The worker processes import parts of
features and must stay small, so an `__init__.py` imports nothing until its function is called.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.hooks import Hooks

# Each hook calls its handlers in this order.
FEATURES = (
    "tournaments",
    "seasons",
    "economy",
    "admin",
    "rewards",  # After admin, whose `roles` command it adds to.
    "coaching",
    "training",
    "history",
    "help",
    "privacy",
    "imports",
    "usage",
    "onboarding",
)


def subscribed_hooks() -> "Hooks":
    """A new set of hooks, to which every feature has subscribed."""
    from bot.engine.hooks import Hooks

    hooks = Hooks()
    for name in FEATURES:
        feature = import_module(f"bot.features.{name}")
        if hasattr(feature, "subscribe"):
            feature.subscribe(hooks)
    return hooks
