"""Finds and runs the migrations. There is one for each release, named for the format it makes."""

import re
import runpy
from pathlib import Path

from bot.store.upgrade.data import StoredData

FOLDER = Path(__file__).parents[1] / "migrations"


class Migration:
    """The SQL, and any Python, that leads to one format from the one before."""

    def __init__(self, to_format: int) -> None:
        self.name = f"{to_format:03}"
        self.python_file = FOLDER / f"{self.name}.py"
        self._sql = (FOLDER / f"{self.name}.sql").read_text(encoding="utf-8")

    @property
    def removes(self) -> list[str]:
        """The tables, indexes and triggers that it declares it may remove, or remove rows from."""
        return re.findall(r"\w+", " ".join(re.findall(r"(?m)^-- REMOVES:(.*)", self._sql)))

    def run(self, data: StoredData) -> None:
        data.run(self._sql)
        if self.python_file.exists():
            runpy.run_path(str(self.python_file))["migrate"](data)


def formats() -> list[int]:
    """Every format that this release can open, oldest first."""
    return sorted(int(file.stem) for file in FOLDER.glob("[0-9]*.sql"))


def latest_format() -> int:
    return formats()[-1]
