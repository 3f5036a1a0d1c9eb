"""Exit statuses."""

SUCCESS, FAILED, BAD_INPUT = 0, 1, 2


class BadInput(Exception):
    """The message is one line, for whoever typed the command."""
