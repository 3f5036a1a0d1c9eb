"""Hands each tap, choice and form to the handler that its id names."""

from collections.abc import Awaitable, Callable

from bot.session.registry import Sessions
from bot.ui.discord.reply import Reply
from bot.ui.layout.components import layout
from bot.ui.layout.routes import Arguments, FormRoute, Route
from bot.ui.words.language import Phrase

TABLE_UPDATED = Phrase(
    "I've been updated, so that tap changed nothing. The table is current: tap again."
)
OUT_OF_DATE = Phrase(
    "I've been updated since this was posted. Use the command again for a fresh one."
)


class Router:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions = sessions
        self._handlers: dict[str, Callable[[Reply, list[str]], Awaitable[None]]] = {}
        self._form_openers: set[str] = set()

    def add(
        self, route: Route[*Arguments], handler: Callable[[Reply, *Arguments], Awaitable[None]]
    ) -> None:
        def handle(reply: Reply, texts: list[str]) -> Awaitable[None]:
            arguments = route.read(texts)
            return self._refresh(reply) if arguments is None else handler(reply, *arguments)

        self._handlers[route.name] = handle
        if isinstance(route, FormRoute):
            self._form_openers.add(route.name)

    def opens_a_form(self, custom_id: str) -> bool:
        return custom_id.partition(":")[0] in self._form_openers

    async def dispatch(self, reply: Reply) -> None:
        name, *texts = reply.route.split(":")
        handle = self._handlers.get(name)
        await (handle(reply, texts) if handle else self._refresh(reply))

    async def _refresh(self, reply: Reply) -> None:
        """For an id that another release wrote."""
        if reply.clicked_privately:
            await reply.replace(layout(str(OUT_OF_DATE)))
            return
        is_table = False
        if session := await self._sessions.find(reply.place):
            with session:
                is_table = await session.redraw(reply)
        await reply.say(str(TABLE_UPDATED if is_table else OUT_OF_DATE))
