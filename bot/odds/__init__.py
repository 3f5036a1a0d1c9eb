"""Exact odds from the public view.

Importing `results`, `rules`, `side_bets`, `steps` or `packed` does not load NumPy. The other
modules do.
"""
