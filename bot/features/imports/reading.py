"""The job that reads a file of balances, in a process of its own.

That process runs beside the bot and the odds worker on a host with 256 MB. So this module imports
little, and whatever grows with the file stays on disk, in the file's own folder.
"""

import json
import os
import pickle
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple, Self, TextIO, TypeVar

from bot.features.imports import store
from bot.features.imports.parsing.columns import Answers, Survey, survey_file
from bot.features.imports.parsing.entries import read_entries
from bot.features.imports.parsing.rows import ImportedBalance, Problem, Unusable

EXAMPLES, MOST_LISTED, LONGEST_QUOTE = 3, 10_000, 30

T = TypeVar("T")

# SQLite sorts the rows by member, and finds those with two balances, in 1 MB of memory.
_SCRATCH_SCHEMA = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA cache_size = -1000;
    CREATE TABLE usable (player, number, name, chips, PRIMARY KEY (player, number)) WITHOUT ROWID;
    CREATE TABLE unusable (number INTEGER PRIMARY KEY, problem, text);
"""
_SET_CONFLICTS_ASIDE = f"""
    CREATE TABLE disputed (player INTEGER PRIMARY KEY);
    INSERT INTO disputed
        SELECT player FROM usable GROUP BY player HAVING max(0, min(chips)) < max(chips);
    INSERT INTO unusable
        SELECT number, '{Problem.CONFLICT.name}', player || '' FROM usable WHERE player IN disputed;
"""
# With max(), SQLite takes the other columns from the same row: the member's last.
_AGREED = """
    SELECT player, name, chips, max(number) FROM usable
    WHERE player NOT IN disputed GROUP BY player ORDER BY player
"""


@dataclass(frozen=True)
class DiskList(Generic[T]):
    """Items that are kept in a file, and read back one at a time."""

    path: Path

    def fill(self, items: Iterable[T]) -> Self:
        with self.path.open("wb") as file:
            for item in items:
                pickle.dump(item, file)
        return self

    def __iter__(self) -> Iterator[T]:
        with self.path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)


class Reading(NamedTuple):
    """The balances in a file, and the rows that cannot be used."""

    parts: DiskList[bytes]
    debts: int  # How many members' balances were below 0, and are now 0.
    problems: Counter[Problem]
    examples: list[Unusable]  # The first few rows with each problem.
    unusable: DiskList[Unusable]  # The first `MOST_LISTED` rows with any problem.


def at_lowest_priority(job: Callable[[], T]) -> T:
    """Run a job so that it gives way to the odds worker, on a host that has one core."""
    if hasattr(os, "nice"):
        os.nice(19)
    return job()


def survey(path: Path, server_id: int) -> Survey:
    """Learn what the file's columns hold."""
    with _open_text(path) as text:
        return survey_file(text, server_id)


def read(path: Path, surveyed: Survey, answers: Answers) -> Reading:
    """Read the file's balances. The result replaces that of any earlier answers."""
    scratch = path.with_name("rows.db")
    try:
        with _open_text(path) as text, closing(sqlite3.connect(scratch)) as db:
            db.executescript(_SCRATCH_SCHEMA)
            for row in read_entries(text, surveyed, answers):
                if isinstance(row, Unusable):
                    values = row.number, row.problem.name, quoted(row.text)
                    db.execute("INSERT INTO unusable VALUES (?, ?, ?)", values)
                else:
                    number, (player, name, chips) = row
                    db.execute(
                        "INSERT INTO usable VALUES (?, ?, ?, ?)", (player, number, name, chips)
                    )
            db.executescript(_SET_CONFLICTS_ASIDE)
            return _summarise(db, path.parent)
    finally:
        scratch.unlink(missing_ok=True)


def quoted(text: str) -> str:
    """The start of a cell, to show to the admin."""
    return "".join(filter(str.isprintable, " ".join(text.split())[:LONGEST_QUOTE]))


def _open_text(path: Path) -> TextIO:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.read(4))
    # Ids and numbers are ASCII, so a stray byte costs at most a name.
    return path.open(encoding=encoding, errors="replace", newline="")


def _summarise(db: sqlite3.Connection, folder: Path) -> Reading:
    entries = (
        ImportedBalance(player, name, max(0, chips))
        for player, name, chips, _ in db.execute(_AGREED)
    )
    parts = DiskList[bytes](folder / "parts").fill(store.pack_sorted(entries))
    (debts,) = db.execute(f"SELECT count(*) FROM ({_AGREED}) WHERE chips < 0").fetchone()

    def unusable() -> Iterator[Unusable]:
        for number, problem, text in db.execute("SELECT * FROM unusable ORDER BY number"):
            yield Unusable(number, Problem[problem], text)

    problems, examples = Counter[Problem](), []
    for row in unusable():
        problems[row.problem] += 1
        if problems[row.problem] <= EXAMPLES:
            examples.append(row)
    listed = DiskList[Unusable](folder / "unusable").fill(islice(unusable(), MOST_LISTED))
    return Reading(parts, debts, problems, examples, listed)
