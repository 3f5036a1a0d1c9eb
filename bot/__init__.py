"""A self-hosted Discord blackjack bot."""

__version__ = "0.3.0"
