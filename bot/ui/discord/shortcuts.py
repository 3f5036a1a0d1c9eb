"""Does what every click needs and discord.py does slowly or not at all.

It relies on discord.py's private parts. So do `registration.py` and
`bot/features/seasons/champions.py`, which make raw requests with its HTTP client.
"""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.layout.components import SHOWN_ROWS, SHOWN_VERSION, Layout, rows_of, version_of

LATEST_MESSAGE = "latest_message"  # Added to the data of an interaction.

_FLAGS = discord.MessageFlags(components_v2=True).value


def parse_only_what_is_needed(client: discord.Client) -> None:
    """Stop discord.py from parsing the components of each clicked message.

    Each click brings the whole table with it, but only its version and buttons are needed. They are
    added to the interaction's data. So is the id of the channel's latest message, which discord.py
    ignores in favour of its own cache.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: Any) -> None:
        latest = data.get("channel", {}).get("last_message_id")
        data = data | {"data": data["data"] | {LATEST_MESSAGE: latest and int(latest)}}
        if message := data.get("message"):
            data["data"][SHOWN_VERSION] = version_of(message.get("components"))
            data["data"][SHOWN_ROWS] = rows_of(message.get("components") or [])
            data["message"] = message | {"components": []}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def update_message(interaction: discord.Interaction[Any], layout: Layout) -> None:
    """Respond to an interaction by editing the message that was clicked.

    Unlike `InteractionResponse.edit_message`, this does not ask for the message back and parse it.
    """
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    data = {
        "components": layout.to_components(),
        "flags": _FLAGS,
        "allowed_mentions": {"parse": []},
    }
    payload = {"type": discord.InteractionResponseType.message_update.value, "data": data}
    await async_context.get().request(route, interaction._session, payload=payload)
