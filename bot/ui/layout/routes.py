"""Component ids. Each names its handler and holds its arguments, so it outlives the process."""

from functools import cached_property
from types import GenericAlias
from typing import Any, Generic, TypeVarTuple, get_args

import msgspec

from bot.game.chips import SERVER_POOL, PlayerId, PoolId

Arguments = TypeVarTuple("Arguments")


class Route(Generic[*Arguments]):
    """One kind of component id. `Route[Move, int]("move")` writes ids such as `move:hit:41`."""

    __orig_class__: Any  # Set by `typing`, to the class with its type arguments.

    def __init__(
        self,
        name: str,
        *,
        needs_member_permissions: bool = False,
        works_after_a_restore: bool = False,
    ) -> None:
        self.name = name
        # Discord lets anyone tap a button. With this, the router refuses a member who may not write
        # or use commands in the channel. Set it on a route that joins a game or posts in public.
        self.needs_member_permissions = needs_member_permissions
        # The router refuses buttons from before a restore. Set this if the id names nothing stored.
        self.works_after_a_restore = works_after_a_restore

    @cached_property
    def types(self) -> GenericAlias:
        return GenericAlias(tuple, get_args(self.__orig_class__))

    @cached_property
    def _pattern(self) -> str:
        return self.name + ":%s" * len(get_args(self.__orig_class__))

    def __call__(self, *arguments: *Arguments) -> str:
        return self._pattern % arguments

    def read(self, texts: list[str]) -> tuple[*Arguments] | None:
        """Convert the parts of an id back into arguments.

        Returns None if they do not fit this route, as when another release wrote them.
        """
        values = [None if text == str(None) else text for text in texts]
        try:
            arguments: tuple[*Arguments] = msgspec.convert(values, self.types, strict=False)
        except msgspec.ValidationError:
            return None
        return arguments


class FormRoute(Route[*Arguments]):
    """The route of a button that only opens a form, which must be the first response."""


def for_pool(custom_id: str, pool: PoolId) -> str:
    """Add a table's pool to an id, because a channel or a player may have several tables."""
    return f"{custom_id}@{pool}" if pool else custom_id


def split_pool(custom_id: str) -> tuple[str, PoolId]:
    """Split an id into its route and the pool that `for_pool` added, or else the server's pool."""
    route, _, pool = custom_id.partition("@")
    return route, int(pool) if pool.removeprefix("-").isdecimal() else SERVER_POOL


def for_owner(custom_id: str, owner: PlayerId | None) -> str:
    """Add to an id the player whose public table it belongs to, if it belongs to one."""
    return f"{custom_id}~{owner}" if owner else custom_id


def split_owner(custom_id: str) -> tuple[str, PlayerId | None]:
    """Split an id into what was given to `for_owner`, and the player that it added, if any."""
    rest, mark, owner = custom_id.rpartition("~")
    return (rest, int(owner)) if mark and owner.isdecimal() else (custom_id, None)
