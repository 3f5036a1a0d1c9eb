"""The rules of the games, with no I/O, clock, randomness or wording."""

# Importing the variants registers their names with `Rules`, wherever it is used.
from bot.game import variants as variants
