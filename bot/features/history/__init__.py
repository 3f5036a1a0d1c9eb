"""A player's past rounds, their seeds, and the proof that a round was fair.

It subscribes to no hook.
"""
