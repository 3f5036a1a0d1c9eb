"""What is stored may change only with the format number."""

import ast
import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from difflib import unified_diff

import msgspec
import pytest

from bot.store import shapes
from bot.store.upgrade import steps
from tests.store import pins

# Users' databases are in these formats. A line is added at each release, and none is ever edited.
RELEASED_PINS = {
    3: "2b832bb2daae650f255fee9aeb0a4948a881a699237882b393b30dd940f2592d",
    20: "74eb7e528991cd41f5008ec08bbc546407539e73c10821fd801799aa6318b45b",
}
PIN = "run `uv run python -m tests.store.pins`"


def test_what_is_stored_is_what_its_format_pins():
    latest = steps.latest_format()
    if not shapes.pin_file(latest).exists():
        pytest.fail(f"Format {latest} is new. Once its migration is written, {PIN}.")
    pinned, today = (pins.as_text(each).splitlines() for each in (pins.read(latest), pins.today()))
    if changes := "\n".join(unified_diff(pinned, today, "pinned", "today", lineterm="")):
        pytest.fail(
            f"{changes}\nDatabases of format {latest} do not hold this. Change the unreleased"
            f" migration, as bot/store/upgrade/__init__.py explains, then {PIN}."
        )


def test_there_is_one_format_and_one_pin_for_each_release():
    assert steps.formats()[: len(RELEASED_PINS)] == sorted(RELEASED_PINS) == sorted(pins.RELEASED)
    assert len(steps.formats()) <= len(RELEASED_PINS) + 1, "Edit the unreleased migration."
    assert sorted(shapes.FOLDER.iterdir()) == list(map(shapes.pin_file, steps.formats()))


@pytest.mark.parametrize("version", steps.formats())
def test_each_migration_still_makes_its_format(version):
    assert pins.schema_at(version) == pins.read(version)["schema"], f"Then {PIN}."


@pytest.mark.parametrize("version", pins.RELEASED)
def test_a_released_format_keeps_its_pin_and_is_read_by_it(version, tmp_path):
    digest = hashlib.sha256(json.dumps(pins.read(version)).encode()).hexdigest()
    assert digest == RELEASED_PINS.get(version), "Put the pin back, and add a migration instead."
    path = shutil.copy(pins.RELEASED[version] / "blackjack.db", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        assert pins.describe_schema(db) == pins.read(version)["schema"]
        for column, shape in shapes.pinned(version).items():
            for value in column.values(db):
                column.decoder(shape)(value)


@pytest.mark.parametrize("version", steps.formats())
def test_no_default_of_the_rules_ever_changes(version):
    def defaults(pin):
        return {name: default for name, _, default in pin["structs"]["Rules"]["fields"]}

    assert defaults(pins.read(version)).items() <= defaults(pins.today()).items(), (
        "An exported record names only the rules that differ from these, and no migration can"
        " reach it. Add a preset instead."
    )


def test_the_types_built_from_a_pin_have_its_fields_and_limits():
    built = pins.describe_structs(shapes.pinned(steps.latest_format()))["structs"]
    today = pins.today()["structs"]
    assert {
        name: (s["options"], [(f[0], len(f)) for f in s["fields"]]) for name, s in built.items()
    } == {name: (s["options"], [(f[0], len(f)) for f in s["fields"]]) for name, s in today.items()}
    settings = shapes.pinned(steps.latest_format())["rule_settings", "options", "json"]
    for unknown in ({"decks": 0}, {"turns": "never"}):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(unknown, settings)


def test_migrations_import_nothing_that_may_change():
    for file in steps.FOLDER.glob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
        ours = [line for line in imports if line.split()[1].startswith(("bot", "cogs", "."))]
        assert ours == ["from bot.store.upgrade.data import StoredData"], file
