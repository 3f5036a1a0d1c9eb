"""The modes of a table: the house's, solo, practice, a home game, and qualifying or a final.

Each file has a mode's bank, which is its stored data, and its banker, which is what the mode does
during a step. Both are subclasses of those in `house`.
"""
