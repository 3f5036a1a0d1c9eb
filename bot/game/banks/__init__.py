"""Who backs the bets at a table."""
