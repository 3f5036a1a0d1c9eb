"""What players may do about their own data: take a break, or be forgotten.

Both reach every feature, so the work is done by the core, in `bot/engine/membership.py`.

It subscribes to no hook.
"""
