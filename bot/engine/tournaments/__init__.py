"""A tournament's course: entry, qualifying, the final and the prizes.

Its tables are ordinary ones, with banks and pools of their own. Whatever grows with the number of
entrants is done in the steps of a chore.
"""
