"""Finished rounds: what is kept of them, how they are written out, and how they are checked."""
