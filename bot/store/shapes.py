"""The columns that hold encoded structs, and their types: today's, and each earlier format's.

`bot/store/formats/` describes each release's format. `tests/store/pins.py` writes those files.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Annotated, Any, Literal, NamedTuple, Union

import msgspec
from msgspec import structs

from bot.game.economy import Economy
from bot.game.records.archive import Archive
from bot.game.rules import Rules
from bot.game.stats import Stats
from bot.game.table.state import Table
from bot.game.tournament import TournamentState
from bot.game.training import Mistake, Progress
from bot.store.audit_log import Details
from bot.store.batch_jobs import Part
from bot.store.displays import Placement

FOLDER = Path(__file__).with_name("formats")
UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError)
SCALARS = {"None": None, "bool": bool, "int": int, "float": float, "str": str, "bytes": bytes}


class EncodedColumn(NamedTuple):
    """A column whose values are encoded as msgpack or JSON."""

    table: str
    name: str
    encoding: Literal["msgpack", "json"]

    def __str__(self) -> str:
        return f"{self.table}.{self.name}"

    def decoder(self, shape: Any) -> Callable[[bytes], object]:
        if self.encoding == "json":
            return msgspec.json.Decoder(shape).decode
        return msgspec.msgpack.Decoder(shape).decode

    def values(self, db: Connection) -> Iterator[bytes]:
        query = f"SELECT CAST({self.name} AS BLOB) FROM {self.table} WHERE {self.name} NOT NULL"
        return (value for (value,) in db.execute(query))


Columns = dict[EncodedColumn, Any]

# The rules that an admin has set, which may be only some. Unlike `Rules`, it lets a channel's
# minimum bet exceed the default maximum.
RuleSettings = msgspec.defstruct(
    "RuleSettings",
    [(field.name, field.type, field.default) for field in structs.fields(Rules)],
    forbid_unknown_fields=True,
)

TODAY: Columns = {
    EncodedColumn("tables", "snapshot", "msgpack"): Table,
    EncodedColumn("displays", "placement", "msgpack"): Placement,
    EncodedColumn("rounds", "archive", "msgpack"): Archive,
    EncodedColumn("import_parts", "entries", "msgpack"): Part,
    EncodedColumn("tournaments", "state", "msgpack"): TournamentState,
    EncodedColumn("learners", "progress", "msgpack"): Progress,
    EncodedColumn("slips", "example", "msgpack"): Mistake,
    EncodedColumn("stats", "totals", "msgpack"): Stats,
    EncodedColumn("admin_acts", "details", "json"): Details,
    EncodedColumn("servers", "economy", "json"): Economy,
    EncodedColumn("rule_settings", "options", "json"): RuleSettings,
}


def pin_file(version: int) -> Path:
    """The path of the file that describes a format."""
    return FOLDER / f"{version:03}.json"


def pinned(version: int) -> Columns:
    """The encoded columns of a format, with types rebuilt from its pin file.

    They accept what that format's own types did. An empty database, of format 0, has no columns.
    """
    if not version:
        return {}
    pin = msgspec.json.decode(pin_file(version).read_bytes())
    types: dict[str, Any] = dict(SCALARS)
    for name, description in pin["structs"].items():  # Each comes after those that it holds.
        fields = [
            (field, _build(shape, types), None) if default else (field, _build(shape, types))
            for field, shape, *default in description["fields"]
        ]
        types[name] = msgspec.defstruct(name, fields, kw_only=True, **description["options"])
    return {EncodedColumn(*column): _build(shape, types) for *column, shape in pin["columns"]}


def unknown_settings(db: Connection, columns: Columns) -> Iterator[str]:
    """A reason for each stored rule or economy setting that the types have no place for."""
    for column, shape in columns.items():
        if column.encoding == "json":
            decode = column.decoder(shape)
            for value in column.values(db):
                try:
                    # A variant is stored as any text, so that a new one needs no new format.
                    if variant := getattr(decode(value), "variant", None):
                        msgspec.convert({"variant": variant}, Rules)
                except msgspec.ValidationError as error:
                    yield f"{column}: {ascii(str(error)[:100])[1:-1]}"
                except UNDECODABLE:
                    continue  # Damage, which no release would have written.


def _build(shape: Any, types: dict[str, Any]) -> Any:
    match shape:
        case str(name):
            return types[name]
        case ["within", inner, limits]:
            return Annotated[_build(inner, types), msgspec.Meta(**limits)]
        case ["enum", members]:
            return Literal[tuple(members.values())]
        case ["literal", *values]:
            return Literal[tuple(values)]
        case [kind, *inner]:
            generic: Any = {"list": list, "tuple": tuple, "dict": dict, "union": Union}[kind]
            return generic[tuple(_build(each, types) for each in inner)]
