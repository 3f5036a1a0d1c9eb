"""Refusals in words. Each names the cause, and what to do instead."""

from enum import Enum

from bot.game.refusals import Refusal
from bot.ui.words.refusals import (
    access,
    economy,
    imports,
    moves,
    settings,
    table,
    tournaments,
)
from bot.ui.words.refusals.codes import CODES

# Each has words for the causes of its own area, and None for the rest.
_AREAS = (
    table.explain,
    moves.explain,
    economy.explain,
    access.explain,
    settings.explain,
    imports.explain,
    tournaments.explain,
)


def explain(refusal: Refusal) -> str:
    why = refusal.why
    if isinstance(why, Enum) and why in CODES:
        return str(CODES[why])
    for area in _AREAS:
        if words := area(why):
            return words
    raise LookupError(f"There are no words for {refusal}")
