"""Who backs the bets at a table, as stored data. `bankers` has what each does in a step."""
