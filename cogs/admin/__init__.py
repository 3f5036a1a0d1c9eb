"""The `/blackjack-admin` commands."""
