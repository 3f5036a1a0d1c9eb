"""Runs the command line, for `python -m bot` or when this file is run directly."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if not __package__:  # It was run as a file, as a hosting panel does.
        sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bot.cli import main

    raise SystemExit(main())
