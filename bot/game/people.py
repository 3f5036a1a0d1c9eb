"""The people at a table."""

from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, structs

from bot.game.chips import PlayerId

T = TypeVar("T")


class Person(Struct, frozen=True, array_like=True):
    """A player's id and display name."""

    id: PlayerId
    name: str


NOBODY = Person(0, "")  # In place of someone who has been erased.


def unnamed(value: T, player: PlayerId) -> T:
    """A copy with NOBODY wherever the player appears, at any depth of structs and tuples."""
    copy: Any = value
    if isinstance(value, Person):
        copy = NOBODY if value.id == player else value
    elif isinstance(value, Struct):
        copy = type(value)(*(unnamed(field, player) for field in structs.astuple(value)))
    elif type(copy) is tuple:
        copy = tuple(unnamed(item, player) for item in copy)
    result: T = copy
    return result


class Party(NamedTuple):
    """A person who gives, gets or pays chips, with when their Discord account was made."""

    person: Person
    created_at: float
