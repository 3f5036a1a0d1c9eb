"""The commands' exit statuses, and the error for bad input."""

SUCCESS, FAILED, BAD_INPUT = 0, 1, 2
TRY_AGAIN = 75  # EX_TEMPFAIL in sysexits.h.


class BadInput(Exception):
    """A command was given bad input. The message is one line, for whoever typed the command."""
