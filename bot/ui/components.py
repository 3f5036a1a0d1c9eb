"""Builds components whose clicks are routed by id, so that they outlive the process."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ui

FELT, GOLD, BLURPLE = discord.Colour(0x1F8B4C), discord.Colour.gold(), discord.Colour.blurple()

Item = ui.Item[Any]


def route(handler: str, *arguments: object) -> str:
    """A component id. The client passes the arguments, as text, to the named handler."""
    return ":".join((handler, *map(str, arguments)))


def button(
    label: str,
    custom_id: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> ui.Button[Any]:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=not enabled)


def card(
    *parts: str | Item | None, below: Iterable[Item] = (), colour: discord.Colour = FELT
) -> ui.LayoutView:
    """A whole message: a container, and rows `below` it, where a phone fits a button more."""
    items = (ui.TextDisplay(part) if isinstance(part, str) else part for part in parts if part)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=colour))
    for row in below:
        view.add_item(row)
    view.stop()  # discord.py keeps every unfinished view that it sends.
    return view


def form(title: str, custom_id: str, *fields: Item) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=custom_id)
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal


def text_field(
    custom_id: str, label: str, hint: str, *, longest: int = 40, value: str | None = None
) -> Item:
    box: ui.TextInput[Any] = ui.TextInput(custom_id=custom_id, max_length=longest, default=value)
    return ui.Label(text=label, description=hint, component=box)


def pager(back: str | None, forward: str | None, labels: tuple[str, str]) -> Item | None:
    """Two buttons with these ids; one that has none is disabled."""
    if not (back or forward):
        return None
    return ui.ActionRow(
        button(labels[0], back or "no-way-back", enabled=bool(back)),
        button(labels[1], forward or "no-way-forward", enabled=bool(forward)),
    )


def chosen(interaction: discord.Interaction) -> str | None:
    """What was picked in a select menu."""
    data: Any = interaction.data
    return next(iter(data["values"]), None)


def entered(interaction: discord.Interaction) -> dict[str, str]:
    """The texts of a submitted form, by their fields' ids."""
    data: Any = interaction.data
    fields = (label["component"] for label in data["components"] if "component" in label)
    return {field["custom_id"]: field.get("value") or "" for field in fields}
