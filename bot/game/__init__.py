"""The rules of the games, with no I/O, clock, randomness or wording."""

from bot.game import variants as variants  # So that `Rules` knows their names wherever it is used.
