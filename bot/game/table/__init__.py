"""A table across rounds: seats, bets, clocks and the shoe. `step` is the way in."""
