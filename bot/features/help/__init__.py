"""How to play: the guide, the rules of a table, and a player's balance.

It subscribes to no hook.
"""
