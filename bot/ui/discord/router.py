"""Hands each tap, choice and form to the handler that its id names, except for double taps."""

from collections.abc import Awaitable, Callable

from bot.session.registry import Sessions
from bot.ui.discord.reply import Reply
from bot.ui.discord.taps import Taps
from bot.ui.layout.components import layout
from bot.ui.layout.routes import Arguments, FormRoute, Route
from bot.ui.words.language import Phrase

TABLE_UPDATED = Phrase(
    "That button was out of date, so nothing changed. I've updated the table, so try again."
)
OUT_OF_DATE = Phrase(
    "This message is out of date, so its buttons no longer work. `/blackjack help` shows what you "
    "can do."
)

# No button has this id. A tap on someone else's public table is handled as if it had.
NOT_YOUR_TABLE = Route[()]("not-your-table")


class Router:
    """Maps the name in each component id to its handler."""

    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._handlers: dict[str, Callable[[Reply, list[str]], Awaitable[None]]] = {}
        self._form_openers: set[str] = set()
        self._working_after_a_restore: set[str] = set()
        self.taps = Taps()
        self.database_since = 0  # When this database was first started, or last restored.

    def add(
        self, route: Route[*Arguments], handler: Callable[[Reply, *Arguments], Awaitable[None]]
    ) -> None:
        """Connect a route to its handler, which is given the reply and the id's arguments."""

        def handle(reply: Reply, texts: list[str]) -> Awaitable[None]:
            arguments = route.read(texts)
            if arguments is None:
                return self._refresh(reply)
            if route.needs_member_permissions:
                reply.require_member_permissions()
            return handler(reply, *arguments)

        self._handlers[route.name] = handle
        if isinstance(route, FormRoute):
            self._form_openers.add(route.name)
        if route.works_after_a_restore:
            self._working_after_a_restore.add(route.name)

    def opens_a_form(self, custom_id: str) -> bool:
        return custom_id.partition(":")[0] in self._form_openers

    async def dispatch(self, reply: Reply) -> None:
        """Run an interaction's handler, unless it is a double tap or its message is outdated."""
        if not (tap := reply.tap):
            self.taps.lift_finger(reply.place.channel_id, reply.person.id)
        elif self.taps.is_double(reply.place.channel_id, reply.person.id, tap):
            return
        is_bystander = reply.table_owner not in (None, reply.person.id)
        name, *texts = (NOT_YOUR_TABLE() if is_bystander else reply.route).split(":")
        handle = self._handlers.get(name)
        # A new or restored database reuses ids, so an older message's could name something newer.
        is_outdated = reply.is_on_a_message_drawn_before(self.database_since)
        if handle and (name in self._working_after_a_restore or not is_outdated):
            await handle(reply, texts)
        else:
            await self._refresh(reply)

    async def _refresh(self, reply: Reply) -> None:
        """Answer a button that another release wrote, or that is from an earlier database."""
        if reply.clicked_privately:
            await reply.replace(layout(str(OUT_OF_DATE)))
            return
        is_table = False
        if session := await self._sessions.find(reply.place):
            with session:
                is_table = await session.redraw(reply)
        await reply.say(str(TABLE_UPDATED if is_table else OUT_OF_DATE))
