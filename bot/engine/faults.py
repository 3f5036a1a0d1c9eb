"""Tells a fault in the bot from a refusal, or from a disk that may work next time."""

from sqlite3 import Error, IntegrityError

from bot.game.refusals import Refusal


def is_fault(error: Exception) -> bool:
    """Whether a command failed in a way that trying again cannot mend."""
    return isinstance(error, IntegrityError) or not isinstance(error, Refusal | Error)
