"""Reading a file of balances, which takes seconds and much memory if it is large."""

from collections import Counter
from typing import NamedTuple

from bot.game.parsing.balances import read_balances
from bot.game.parsing.balances.rows import Problem, Unusable
from bot.store import imports

EXAMPLES, MOST_LISTED, LONGEST_QUOTE = 3, 10_000, 30


class Reading(NamedTuple):
    """In a form that is quick to hand to the main process."""

    parts: list[bytes]
    problems: Counter[Problem]
    unusable: list[Unusable]  # The first of them, and the first few of each kind.
    column: str
    pages: int


def read(data: bytes, server_id: int) -> Reading:
    entries, unusable, column, pages = read_balances(data, server_id)
    problems, listed = Counter[Problem](), list[Unusable]()
    for row in unusable:
        problems[row.problem] += 1
        if len(listed) < MOST_LISTED or problems[row.problem] <= EXAMPLES:
            listed.append(row._replace(text=_quoted(row.text)))
    return Reading(imports.pack(entries), problems, listed, _quoted(column), pages)


def _quoted(text: str) -> str:
    return "".join(filter(str.isprintable, text[:LONGEST_QUOTE]))
