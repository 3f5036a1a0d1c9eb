"""Finds the numbered migrations."""

import re
from collections.abc import Callable, Collection
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import NamedTuple

from bot.store.upgrade.data import StoredData

FOLDER = Path(__file__).parents[1] / "migrations"


class Migration(NamedTuple):
    migrate: Callable[[StoredData], None]
    removes: Collection[str]


def files() -> list[Path]:
    """File `n`, counted from 1, takes a database to format `n`."""
    found = sorted(file for file in FOLDER.glob("[0-9]*") if file.suffix in (".sql", ".py"))
    for number, file in enumerate(found, 1):
        if not file.name.startswith(f"{number:03}_"):
            raise RuntimeError(f"The migration {file} should be number {number:03}.")
    return found


def latest_format() -> int:
    return len(files())


def load(file: Path) -> Migration:
    if file.suffix == ".sql":
        script = file.read_text(encoding="utf-8")
        declared = " ".join(re.findall(r"(?m)^-- REMOVES:(.*)", script))
        return Migration(lambda data: data.run(script), re.findall(r"\w+", declared))
    spec = spec_from_file_location(file.stem, file)
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return Migration(module.migrate, getattr(module, "REMOVES", ()))
