"""Solving and drawing, in a process of their own so that they never delay a click."""
