"""Pop-up forms. Like buttons, they are routed by id and never kept in memory."""

from typing import Any

import discord
from discord import ui


def form(title: str, custom_id: str, *parts: str | ui.Label[Any]) -> ui.Modal:
    """Build a form from texts and fields."""
    modal = ui.Modal(title=title, custom_id=custom_id)
    for part in parts:
        modal.add_item(ui.TextDisplay(part) if isinstance(part, str) else part)
    modal.stop()
    return modal


def text_field(
    custom_id: str,
    label: str,
    hint: str,
    *,
    longest: int = 40,
    value: str | None = None,
    required: bool = True,
) -> ui.Label[Any]:
    """A labelled text box for a form."""
    box: ui.TextInput[Any] = ui.TextInput(
        custom_id=custom_id, max_length=longest, default=value, required=required
    )
    return ui.Label(text=label, description=hint, component=box)


def entered(interaction: discord.Interaction) -> dict[str, str]:
    """The texts of a submitted form, by their fields' ids."""
    data: Any = interaction.data
    fields = (label["component"] for label in data["components"] if "component" in label)
    return {field["custom_id"]: field.get("value") or "" for field in fields}
