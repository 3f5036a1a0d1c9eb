"""Reads a file of round records, a line at a time."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from bot.cli.exits import BadInput
from bot.game.records.record import BadRecord

T = TypeVar("T")

LONGEST_LINE = 65_536  # The longest possible round is under 20,000 characters.


def read_records(name: str, parse: Callable[[str], T]) -> Iterator[tuple[int, T]]:
    """Yield each record with its line number, skipping blank lines. `-` is standard input."""
    source = sys.stdin.fileno() if name == "-" else name
    try:
        with open(source, encoding="utf-8-sig", closefd=name != "-") as file:
            lines = iter(partial(file.readline, LONGEST_LINE + 1), "")
            for number, line in enumerate(lines, 1):
                if len(line) > LONGEST_LINE:
                    raise BadInput(f"Line {number}: longer than {LONGEST_LINE:,} characters.")
                # Files joined end to end can have a byte order mark on any line.
                if text := line.lstrip("\ufeff").strip():
                    try:
                        record = parse(text)
                    except BadRecord as error:
                        raise BadInput(f"Line {number}: {error}.") from None
                    yield number, record
    except UnicodeDecodeError:
        raise BadInput(f"{name} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
