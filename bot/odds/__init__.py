"""Exact odds from the public view. Only `results` may be imported without loading NumPy."""
