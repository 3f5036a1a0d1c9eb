"""Refusals in words. Each names the cause, and what to do instead.

The core's refusals are worded in this folder. A feature words its own in its `refusals.py`: a code
is an enum's member whose value is its `Phrase`, and a `Cause` registers with `words_for`.
"""

from enum import Enum
from functools import singledispatch

from bot.game.refusals import Cause, Refusal
from bot.ui.words.language import Phrase
from bot.ui.words.refusals import access, economy, moves, settings, table
from bot.ui.words.refusals.codes import CODES

# Each has words for the causes of its own area, and None for the rest.
_AREAS = (table.explain, moves.explain, economy.explain, access.explain, settings.explain)


def explain(refusal: Refusal) -> str:
    """What to tell the person who was refused."""
    return words_for(refusal.why)


@singledispatch
def words_for(why: Enum | Cause) -> str:
    """The words for the reason of a refusal."""
    if isinstance(why, Enum) and isinstance(why.value, Phrase):
        return str(why.value)
    if isinstance(why, Enum) and why in CODES:
        return str(CODES[why])
    for area in _AREAS:
        if words := area(why):
            return words
    raise LookupError(f"There are no words for {why!r}")
