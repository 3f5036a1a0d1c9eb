"""Keeps members' stored names current. Most interactions cost it one lookup in memory."""

from asyncio import Future
from functools import partial

from bot.engine.core import Engine
from bot.game.chips import PlayerId
from bot.game.people import Person
from bot.store import members

REMEMBERED = 20_000


class Names:
    """Stores a member's name when it differs from the one that was last seen."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._seen: dict[tuple[int, PlayerId], int] = {}  # Hashes, so that no name is kept here.

    def note(self, server_id: int, person: Person) -> None:
        """Store the person's name in the background, unless it is known to be current."""
        if self._seen.get((server_id, person.id)) == hash(person.name):
            return
        if len(self._seen) >= REMEMBERED:
            self._seen.clear()
        self._seen[server_id, person.id] = hash(person.name)
        renaming = self._engine.write_in_background(
            lambda tx: members.rename(tx.db, server_id, person)
        )
        renaming.add_done_callback(partial(self._forget_unless_stored, (server_id, person.id)))

    def _forget_unless_stored(self, key: tuple[int, PlayerId], renaming: Future[bool]) -> None:
        """Forget a name that was not stored, so that the next interaction tries again.

        Someone who is not a member yet may still be imported under another name. A failed write is
        not reported here, because the person's own command reports a bad disk.
        """
        if renaming.cancelled() or renaming.exception() or not renaming.result():
            self._seen.pop(key, None)
