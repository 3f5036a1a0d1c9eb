"""Component ids. Each names its handler and holds its arguments, so it outlives the process."""

from functools import cached_property
from types import GenericAlias
from typing import Any, Generic, TypeVarTuple, get_args

import msgspec

Arguments = TypeVarTuple("Arguments")


class Route(Generic[*Arguments]):
    """One kind of id: `Route[Move, int]("move")` writes the likes of `move:hit:41`."""

    __orig_class__: Any  # Set by `typing`, to the class with its type arguments.

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def types(self) -> GenericAlias:
        return GenericAlias(tuple, get_args(self.__orig_class__))

    @cached_property
    def _pattern(self) -> str:
        return self.name + ":%s" * len(get_args(self.__orig_class__))

    def __call__(self, *arguments: *Arguments) -> str:
        return self._pattern % arguments

    def read(self, texts: list[str]) -> tuple[*Arguments] | None:
        """None if they are not this route's, as when another release wrote them."""
        values = [None if text == str(None) else text for text in texts]
        try:
            arguments: tuple[*Arguments] = msgspec.convert(values, self.types, strict=False)
        except msgspec.ValidationError:
            return None
        return arguments


class FormRoute(Route[*Arguments]):
    """For a button that only opens a form, which has to be the interaction's first response."""
