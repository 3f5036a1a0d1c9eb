"""Turns JSON into rows, wherever in the file the members are listed.

A *record* is an item of a list, a value whose key is an id, or the whole file. Its *path* is the
keys that lead to it. The rows are the records at the one path where ids come with numbers.
"""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple, TextIO

import ijson

from bot.features.imports.parsing.cells import (
    SERVER_HEADING,
    is_headed,
    is_meant_as_id,
    is_meant_as_number,
)
from bot.features.imports.parsing.rows import (
    LONGEST_CELL,
    LONGEST_ROW,
    MOST_COLUMNS,
    MOST_ROWS,
    FileRow,
    ImportWhy,
    at_most,
)
from bot.game.refusals import Refusal


class _Any(Enum):
    """A step of a path that differs from one record to the next."""

    ID = auto()
    ITEM = auto()


_Path = tuple[str | _Any, ...]
_Event = tuple[str, object]
_Fields = dict[str, str]

# After a comment or a code fence it is still JSON, and is refused as damaged.
_START = re.compile(r'\s*+(?:(?://|/\*|```).*+\s*+)?(\{\s*["}]|\[\s*[{\[\]])')
_PIECE_CHARACTERS = 8192
_DEEPEST, _MOST_LISTS = 32, 20
_ITEMS_AS_COLUMNS = 5  # Of a list in a record, which may hold its money or a long inventory.
_MOST_RECORDS = 10 * MOST_ROWS  # With those in lists that are not the members'.
_RED_BANK = "384734293238749"
_RED_BY_SERVER: _Path = (_RED_BANK, "MEMBER", _Any.ID, _Any.ID)
_RED_GLOBAL: _Path = (_RED_BANK, "USER", _Any.ID)


class _Record(NamedTuple):
    """One record of the file, with where it was found."""

    path: _Path
    keys: tuple[str, ...]  # The ids on the way to it.
    fields: _Fields  # Those of an object inside it have names such as `bank.gold`.


@dataclass
class _List:
    """What is known of the records at one path."""

    names: dict[str, None] = field(default_factory=dict)  # Of their fields, in order.
    is_keyed_by_server: bool = False


class JsonTable(NamedTuple):
    """The `FileTable` of a JSON file. The ids that were keys are its first columns."""

    path: _Path
    names: list[str]
    pages: int
    separator: None = None

    @property
    def headings(self) -> list[str]:
        keys = ["server id"] * self.path.count(_Any.ID)
        if self.path[-1:] == (_Any.ID,):
            keys[-1] = "user id"
        return keys + self.names

    def rows(self, text: TextIO) -> Iterator[FileRow]:
        records = (record for record in _records(text) if record.path == self.path)
        for number, (_, keys, fields) in enumerate(records, 1):
            yield FileRow(number, [*map(_as_cell, keys), *(fields.get(n, "") for n in self.names)])


def is_json(start: str) -> bool:
    """Whether the start of a file looks like JSON."""
    return bool(_START.match(start))


def find_table(text: TextIO, server_id: int) -> JsonTable:
    """Read the whole file, to find the path of the members' records and their fields."""
    lists: defaultdict[_Path, _List] = defaultdict(_List)
    outermost: _Fields = {}
    why, documents = ImportWhy.NO_IDS, 0
    for record in at_most(_MOST_RECORDS, _records(text)):
        path, keys, fields = record
        if not path:
            outermost, documents = fields, documents + 1
        if not _has_user_id(record):
            continue
        why = ImportWhy.NO_BALANCES
        if any(is_meant_as_number(each) and not is_meant_as_id(each) for each in fields.values()):
            found = lists[path]
            found.names |= dict.fromkeys(fields)
            found.is_keyed_by_server |= path[-1:] == (_Any.ID,) and keys == (str(server_id),)
            if len(found.names) > MOST_COLUMNS:
                raise Refusal(ImportWhy.NOT_A_TABLE)
            if len(lists) > _MOST_LISTS:
                raise Refusal(ImportWhy.SEVERAL_LISTS)
    paths = [path for path, found in lists.items() if not found.is_keyed_by_server]
    if documents == 1 and len(paths) > 1:  # The outermost object only wraps the list.
        paths = [path for path in paths if path]
    if _RED_BY_SERVER in lists or _RED_GLOBAL in lists:
        is_global = outermost.get(f"{_RED_BANK}.GLOBAL.is_global") == str(True)
        wanted = _RED_GLOBAL if is_global or _RED_BY_SERVER not in lists else _RED_BY_SERVER
        paths = [wanted] if wanted in lists else []
    if not paths:
        raise Refusal(why)
    path = _members_path(paths)
    # UnbelievaBoat says how many pages there are, and they may have been saved to one file.
    pages = outermost.get("total_pages", "")
    is_a_part = pages.isdecimal() and int(pages) > documents
    return JsonTable(path, list(lists[path].names), int(pages) if is_a_part else 1)


def _has_user_id(record: _Record) -> bool:
    return record.path[-1:] == (_Any.ID,) or any(
        is_meant_as_id(value) and not is_headed(name, SERVER_HEADING)
        for name, value in record.fields.items()
    )


def _members_path(paths: list[_Path]) -> _Path:
    """Choose the outermost path. Any others must lie within it, as a member's inventory does."""
    outer = min(paths, key=len)
    # Nothing tells whose the lists inside another list are. They may be several servers'.
    if _Any.ITEM in outer[:-1] or any(path[: len(outer)] != outer for path in paths):
        raise Refusal(ImportWhy.SEVERAL_LISTS)
    return outer


def _records(text: TextIO) -> Iterator[_Record]:
    """Stream every record, each after those that are inside it."""
    events = _events(text)
    for kind, _ in events:
        if kind not in ("start_map", "start_array"):
            raise Refusal(ImportWhy.BROKEN_JSON)
        fields = yield from _read_container(events, (), ())
        yield _Record((), (), fields)


def _read_container(
    events: Iterator[_Event], path: _Path, keys: tuple[str, ...]
) -> Generator[_Record, None, _Fields]:
    """Read to the end of an object or a list. Yield the records in it, and return its fields."""
    if len(path) > _DEEPEST:
        raise Refusal(ImportWhy.NOT_A_TABLE)
    fields: _Fields = {}
    key, count = None, 0
    for kind, value in events:
        if kind == "map_key":
            key = str(value).strip()[:LONGEST_CELL]
            continue
        if kind in ("end_map", "end_array"):
            break
        if (count := count + 1) > MOST_ROWS:
            raise Refusal(ImportWhy.TOO_LARGE)
        step = _step_for(key)
        inner_keys = (*keys, key) if key and step is _Any.ID else keys
        if kind in ("start_map", "start_array"):
            inner = yield from _read_container(events, (*path, step), inner_keys)
            if isinstance(step, _Any):
                yield _Record((*path, step), inner_keys, inner)
            elif len(fields) <= MOST_COLUMNS:
                kept = islice(inner.items(), None if kind == "start_map" else _ITEMS_AS_COLUMNS)
                fields |= {f"{key}.{name}"[-LONGEST_CELL:]: cell for name, cell in kept}
        elif step is _Any.ID:
            name = path[-1] if path and isinstance(path[-1], str) else ""
            yield _Record((*path, step), inner_keys, {name: _as_cell(value)})
        else:
            if step is _Any.ITEM:  # In the list of members, it is a row that has no id.
                yield _Record((*path, step), keys, {})
            if len(fields) <= MOST_COLUMNS:
                fields[str(count) if key is None else key] = _as_cell(value)
    return fields


def _step_for(key: str | None) -> str | _Any:
    if key is None:
        return _Any.ITEM
    return _Any.ID if is_meant_as_id(key) else key


def _as_cell(value: object) -> str:
    """Write a value as a cell that can be read in only one way."""
    if isinstance(value, str):
        text = value.strip()[:LONGEST_CELL]
        # An id that was stored as text cannot have been rounded, which is what the prefix says.
        return f"user {text}" if text.isdigit() and is_meant_as_id(text) else text
    if isinstance(value, Decimal) and -20 < value.adjusted() < 16:
        text = f"{value:f}"[:LONGEST_CELL]
        return f"{text}0" if text[-4:-3] == "." else text  # Or 1.125 could mean 1,125.
    return "" if value is None else str(value)[:LONGEST_CELL]


def _events(text: TextIO) -> Iterator[_Event]:
    """Stream the parser's events, and refuse a value that is too long before it is all held."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    waiting = 0
    try:
        while piece := text.read(_PIECE_CHARACTERS):
            parser.send(piece.encode())
            waiting = 0 if events else waiting + len(piece)
            if waiting > LONGEST_ROW:
                raise Refusal(ImportWhy.NOT_A_TABLE)
            yield from events
            events.clear()
        parser.close()
        yield from events
    # The last two are what ijson raises for a number with a vast exponent or thousands of digits.
    except (ijson.JSONError, ValueError, ArithmeticError, SystemError):
        raise Refusal(ImportWhy.BROKEN_JSON) from None
