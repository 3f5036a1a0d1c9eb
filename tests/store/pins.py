"""Describes the stored structs and the SQL schema. Run it to pin the unreleased format."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from threading import Event

import msgspec
from msgspec import inspect

from bot.store import shapes
from bot.store.progress import UpgradeProgress
from bot.store.upgrade import steps
from bot.store.upgrade.data import UNREADABLE, StoredData

RELEASED = {
    int(folder.name.removeprefix("format-")): folder
    for folder in (Path(__file__).parents[1] / "released").glob("format-*")
}
LIMITS = ("gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern")
STRUCT_OPTIONS = ("array_like", "omit_defaults", "forbid_unknown_fields", "tag", "tag_field")


def describe_structs(columns):
    structs = {}
    described = [
        [*column, describe(inspect.type_info(shape), structs)] for column, shape in columns.items()
    ]
    return {"columns": described, "structs": structs}


def describe(info, structs):
    """A type as JSON. The structs that it holds are named, and added to `structs`."""

    def each(*inner):
        return [describe(info, structs) for info in inner]

    match info:
        case inspect.Metadata():
            return describe(info.type, structs)
        case inspect.StructType():
            described = describe_struct(info, structs)
            name = info.cls.__name__
            assert structs.setdefault(name, described) == described, f"two structs are {name}"
            return name
        case inspect.EnumType():
            return ["enum", {member.name: member.value for member in info.cls}]
        case inspect.LiteralType():
            return ["literal", *info.values]
        case inspect.UnionType():
            return ["union", *each(*info.types)]
        case inspect.CollectionType():
            shape = ["list", *each(info.item_type)]
        case inspect.TupleType():
            shape = ["tuple", *each(*info.item_types)]
        case inspect.DictType():
            shape = ["dict", *each(info.key_type, info.value_type)]
        case inspect.NoneType():
            return "None"
        case _:
            shape = type(info).__name__.removesuffix("Type").lower()
            assert shape in shapes.SCALARS, f"teach this file and bot/store/shapes.py {info}"
    limits = {key: getattr(info, key) for key in LIMITS if getattr(info, key, None) is not None}
    return ["within", shape, limits] if limits else shape


def describe_struct(info, structs):
    fields = []
    for field in info.fields:
        fields.append([field.encode_name, describe(field.type, structs)])
        if not field.required:
            made = field.default_factory
            default = field.default if made is msgspec.NODEFAULT else made()
            fields[-1].append(json.loads(msgspec.json.encode(default)))
    config = info.cls.__struct_config__
    options = {key: getattr(config, key) for key in STRUCT_OPTIONS if getattr(config, key)}
    return {"options": options, "fields": fields}


def describe_schema(db):
    """Each statement, without its comments, quotes and layout."""
    rows = db.execute("SELECT sql FROM sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY name")
    tokens = (re.findall(r"'[^']*'|--.*|\w+|[^\s\w\"]+?", sql) for (sql,) in rows)
    spaced = (" ".join(t for t in statement if not t.startswith("--")) for statement in tokens)
    return [re.sub(r"(?<=[(.]) | (?=[),.;])|(?<=[<>]) (?=[=>])", "", sql) for sql in spaced]


def migrate_unchecked(db, version):
    """Take an empty database to an earlier format."""
    db.execute(f"CREATE TABLE {UNREADABLE} (value)")
    for number in steps.formats():
        if number <= version:
            steps.Migration(number).run(StoredData(db, UpgradeProgress(Event(), quiet=True)))
    db.execute(f"PRAGMA user_version = {version}")


def schema_at(version):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate_unchecked(db, version)
        return describe_schema(db)


def today():
    return describe_structs(shapes.TODAY) | {"schema": schema_at(steps.latest_format())}


def read(version):
    return json.loads(shapes.pin_file(version).read_text("utf-8"))


def as_text(value, indent=""):
    """JSON with a line for each column, field and statement."""
    inner = indent + " "
    if isinstance(value, dict) and len(indent) < 3:
        lines, ends = [f'"{key}": {as_text(item, inner)}' for key, item in value.items()], "{}"
    elif isinstance(value, list):
        lines, ends = map(json.dumps, value), "[]"
    else:
        return json.dumps(value)
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"


def pin_latest():
    version = steps.latest_format()
    if version in RELEASED:
        raise SystemExit(
            f"Format {version} has been released. Add migration {version + 1:03} for the change."
        )
    shapes.pin_file(version).write_text(as_text(today()) + "\n", "utf-8")
    print(f"Wrote {shapes.pin_file(version)}.")


if __name__ == "__main__":
    pin_latest()
