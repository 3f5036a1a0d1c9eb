"""Opens a player's practice table, and reports on each of its shoes.

The table itself is a mode, in `bot/game/table/modes/practice.py`.
"""
