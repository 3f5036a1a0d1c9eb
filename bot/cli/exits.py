"""Exit statuses."""

SUCCESS, FAILED, BAD_INPUT = 0, 1, 2
TRY_AGAIN = 75  # EX_TEMPFAIL in sysexits.h.


class BadInput(Exception):
    """The message is one line, for whoever typed the command."""
