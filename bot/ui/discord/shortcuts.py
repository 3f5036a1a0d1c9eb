"""Does what every click needs and discord.py does slowly or not at all.

It relies on discord.py's private parts. So do `registration.py` and
`bot/features/seasons/champions.py`, which make raw requests with its HTTP client.
"""

from datetime import datetime
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.session.ports import time_of
from bot.ui.layout.components import Layout, ShownRow, rows_of, version_of

CLICKED_MESSAGE, LATEST_MESSAGE = "clicked_message", "latest_message"  # Added to interaction data.

_PRIVATE = discord.MessageFlags.ephemeral.flag
_LAYOUT = discord.MessageFlags.components_v2.flag
_UPDATE = discord.InteractionResponseType.message_update.value


class ClickedMessage(NamedTuple):
    """All that the bot needs to know of the message that an interaction came from."""

    id: int
    is_private: bool
    drawn_at: float  # When it was posted, or last edited.
    version: int | None  # Of the table that it shows.
    rows: list[ShownRow]


def parse_only_what_is_needed(client: discord.Client) -> None:
    """Stop discord.py from parsing each clicked message, so `Interaction.message` is always None.

    A `ClickedMessage` is added to the interaction's data instead. So is the id of the channel's
    latest message, which discord.py ignores in favour of its own cache.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(event: Any) -> None:
        event = event.copy()
        latest, message = (
            event.get("channel", {}).get("last_message_id"),
            event.pop("message", None),
        )
        event["data"] = event["data"] | {
            LATEST_MESSAGE: latest and int(latest),
            CLICKED_MESSAGE: message and _read(message),
        }
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_less


def _read(message: dict[str, Any]) -> ClickedMessage:
    message_id, edited = int(message["id"]), message.get("edited_timestamp")
    components = message.get("components") or []
    return ClickedMessage(
        message_id,
        bool(message.get("flags", 0) & _PRIVATE),
        datetime.fromisoformat(edited).timestamp() if edited else time_of(message_id),
        version_of(components),
        rows_of(components),
    )


class QuickEdits:
    """Makes the two requests that nearly all play consists of, for messages with no picture.

    Unlike discord.py's own methods, these do not parse the message that Discord sends back. Their
    HTTP session is not watched by `DiscordClock`, for which the bot's other requests are enough.
    """

    def __init__(self, connections: aiohttp.BaseConnector) -> None:
        self._session = aiohttp.ClientSession(
            connector=connections, cookie_jar=aiohttp.DummyCookieJar()
        )

    async def respond(self, interaction: discord.Interaction[Any], layout: Layout) -> None:
        """Respond to an interaction by editing the message that was clicked."""
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=interaction.id,
            webhook_token=interaction.token,
        )
        payload = {"type": _UPDATE, "data": _body(layout)}
        await async_context.get().request(route, self._session, payload=payload)

    async def edit_original(self, interaction: discord.Interaction[Any], layout: Layout) -> None:
        """Edit the message of an interaction that has had its response, and drop any picture."""
        route = Route(
            "PATCH",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=interaction.application_id,
            webhook_token=interaction.token,
        )
        payload: dict[str, Any] = _body(layout) | {"attachments": []}
        await async_context.get().request(route, self._session, payload=payload)

    async def close(self) -> None:
        await self._session.close()


def _body(layout: Layout) -> dict[str, Any]:
    components = layout.to_components()
    return {"components": components, "flags": _LAYOUT, "allowed_mentions": {"parse": []}}
