"""The rules of the games, with no I/O, clock, randomness or wording."""
