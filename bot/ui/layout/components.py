"""Builds messages as Discord's own JSON.

discord.py's component objects are a large part of the cost of a click, and their callbacks and
storage are not used here.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, SelectOption, ui

from bot.game.chips import PlayerId
from bot.ui.layout.routes import for_owner
from bot.ui.layout.widths import first_row_length

FELT, GOLD, BLURPLE, RED, GREY = 0x1F8B4C, 0xF1C40F, 0x5865F2, 0xC0392B, 0x80848E

Component = dict[str, Any]

MOST_PICKED = 25  # Discord's limit for one menu.
_MOST_IN_A_ROW = 5  # Discord's limit.
_FIRST_VERSION_ID = 1000  # Higher than the ids that Discord gives a message's other parts.
_BUTTON, _ROW = ComponentType.button.value, ComponentType.action_row.value
_TEXT, _CONTAINER = ComponentType.text_display.value, ComponentType.container.value


class Picture(NamedTuple):
    """An image to attach to a message."""

    filename: str
    data: bytes
    description: str  # For those who cannot see it.

    def component(self) -> Component:
        return picture(self.filename, self.description)


class ShownButton(NamedTuple):
    """A button of a message that Discord has handed back."""

    label: str
    custom_id: str


class ShownRow(NamedTuple):
    """A row of a message that Discord has handed back. A menu's row has no buttons."""

    buttons: list[ShownButton]
    is_in_card: bool


class Layout(ui.LayoutView):
    """A whole message: its components as JSON, and any picture."""

    def __init__(self, components: list[Component], picture: Picture | None = None) -> None:
        super().__init__(timeout=None)
        self.picture = picture
        self._components = components
        self.stop()  # discord.py keeps every unfinished view that it sends.

    def files(self) -> list[discord.File]:
        """The files to attach. They are new at each call, because a request uses them up."""
        return (
            [discord.File(io.BytesIO(self.picture.data), self.picture.filename)]
            if self.picture
            else []
        )

    def owned_by(self, owner: PlayerId | None) -> "Layout":
        """The message with each button and menu marked as part of this player's public table."""
        return Layout(_owned_by(self._components, owner), self.picture) if owner else self

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def layout(
    *parts: str | Component | None,
    below: Iterable[Component] = (),
    colour: int = FELT,
    picture: Picture | None = None,
) -> Layout:
    """Build a message from a container of `parts`, leaving out the empty ones.

    The rows in `below` go under the container, where a phone has room for one more button. A row
    with more buttons than a phone can show side by side becomes several rows.
    """
    inside = [{"type": _TEXT, "content": p} if isinstance(p, str) else p for p in parts if p]
    inside = list(_with_rows_that_fit(inside, in_card=True))
    card = {"type": _CONTAINER, "accent_color": colour, "components": inside}
    return Layout([card, *_with_rows_that_fit(below, in_card=False)], picture)


def fill_a_row(
    buttons: list[Component], *, in_card: bool = False
) -> tuple[list[Component], list[Component]]:
    """Split buttons into the first ones, which fit in one row on a phone, and the rest."""
    labels = [each["label"] for each in buttons[:_MOST_IN_A_ROW]]
    count = first_row_length(labels, in_card=in_card)
    return buttons[:count], buttons[count:]


def _with_rows_that_fit(parts: Iterable[Component], *, in_card: bool) -> Iterator[Component]:
    for part in parts:
        if part["type"] != _ROW or len(part["components"]) == 1:  # A menu is always alone.
            yield part
            continue
        rest = part["components"]
        while rest:
            buttons, rest = fill_a_row(rest, in_card=in_card)
            yield row(*buttons)


def _owned_by(components: list[Component], owner: PlayerId) -> list[Component]:
    marked = []
    for part in components:
        if "components" in part:
            marked.append(part | {"components": _owned_by(part["components"], owner)})
        elif "custom_id" in part:
            marked.append(part | {"custom_id": for_owner(part["custom_id"], owner)})
        else:
            marked.append(part)
    return marked


def with_version(text: str, version: int) -> Component:
    """A text for the end of a container, with a table's version hidden in its id.

    Discord hands the id back with each tap.
    """
    return {"type": _TEXT, "id": _FIRST_VERSION_ID + version, "content": text}


def version_of(components: list[Component] | None) -> int | None:
    """The version that `with_version` hid in a message, or None if there is none."""
    parts = components[0].get("components") if components else None
    number: int = parts[-1].get("id", 0) if parts else 0
    return number - _FIRST_VERSION_ID if number >= _FIRST_VERSION_ID else None


def rows_of(components: list[Component], *, is_in_card: bool = False) -> list[ShownRow]:
    """A message's rows of buttons and menus, from the top."""
    rows = []
    for part in components:
        if part["type"] == _CONTAINER:
            rows += rows_of(part["components"], is_in_card=True)
        elif part["type"] == _ROW:
            buttons = [
                ShownButton(each.get("label", ""), each.get("custom_id", ""))
                for each in part["components"]
                if each["type"] == _BUTTON
            ]
            rows.append(ShownRow(buttons, is_in_card))
    return rows


def separator(*, visible: bool = True) -> Component:
    return {"type": ComponentType.separator.value, "divider": visible, "spacing": 1}


def row(*components: Component) -> Component:
    return {"type": _ROW, "components": list(components)}


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Component:
    return {
        "type": _BUTTON,
        "style": style.value,
        "label": label,
        "custom_id": custom_id,
        "disabled": not enabled,
    }


def pager(back: str | None, forward: str | None, labels: tuple[str, str]) -> Component | None:
    """A row of back and forward buttons, or None without ids. A button with no id is disabled."""
    if not (back or forward):
        return None
    return row(
        button(labels[0], back or "no-way-back", enabled=bool(back)),
        button(labels[1], forward or "no-way-forward", enabled=bool(forward)),
    )


def menu(custom_id: str, placeholder: str, choices: Iterable[SelectOption]) -> Component:
    select: ui.Select[Any] = ui.Select(
        custom_id=custom_id, placeholder=placeholder, options=[*choices]
    )
    return row(dict(select.to_component_dict()))


def channel_menu(
    custom_id: str, placeholder: str, kinds: Sequence[discord.ChannelType], current: int | None
) -> Component:
    """A menu in which one channel can be picked."""
    return channels_menu(custom_id, placeholder, kinds, [current] if current else [], most=1)


def channels_menu(
    custom_id: str,
    placeholder: str,
    kinds: Sequence[discord.ChannelType],
    current: Iterable[int],
    *,
    most: int = MOST_PICKED,
) -> Component:
    """A menu in which several channels can be picked."""
    select: ui.ChannelSelect[Any] = ui.ChannelSelect(
        custom_id=custom_id,
        placeholder=placeholder,
        channel_types=[*kinds],
        min_values=0,
        max_values=most,
        default_values=[discord.Object(each) for each in current],
    )
    return row(dict(select.to_component_dict()))


def role_menu(custom_id: str, placeholder: str, current: int | None) -> Component:
    select: ui.RoleSelect[Any] = ui.RoleSelect(
        custom_id=custom_id,
        placeholder=placeholder,
        min_values=0,
        default_values=[discord.Object(current)] if current else [],
    )
    return row(dict(select.to_component_dict()))


def picture(filename: str, description: str) -> Component:
    """The component that shows an attached image."""
    item = discord.MediaGalleryItem(f"attachment://{filename}", description=description)
    return {"type": ComponentType.media_gallery.value, "items": [item.to_dict()]}


def attached_file(filename: str) -> Component:
    """The component that offers an attached file for download."""
    return {"type": ComponentType.file.value, "file": {"url": f"attachment://{filename}"}}


def chosen(interaction: discord.Interaction) -> str | None:
    """What was picked in a menu."""
    data: Any = interaction.data
    return next(iter(data["values"]), None)
