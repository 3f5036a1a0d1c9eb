"""Two savings on the path of every click. This is the only use of discord.py's private parts."""

from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.layout.components import SHOWN_VERSION, Layout, version_of

_FLAGS = discord.MessageFlags(components_v2=True).value


def skip_parsing_clicked_components(client: discord.Client) -> None:
    """Each click brings the whole table with it, of which only its version is needed."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: Any) -> None:
        if "message" in data:
            message = data["message"]
            details = data["data"] | {SHOWN_VERSION: version_of(message.get("components"))}
            data = data | {"data": details, "message": message | {"components": []}}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def update_message(interaction: discord.Interaction[Any], layout: Layout) -> None:
    """As `InteractionResponse.edit_message`, without asking for the message back to parse it."""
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
