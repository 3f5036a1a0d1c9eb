"""Offers to create the champion's role, and the question about a role that cannot be checked."""

from discord import ButtonStyle

from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.layout.routes import Route
from bot.ui.words.language import _, ngettext
from bot.ui.words.text import number

# With the champion's role when the button was drawn, so that a second tap creates no second role.
CREATE = Route[int]("champion-create")
USE_ANYWAY = Route[int]("champion-anyway")  # With the role.


def create_button(current_role_id: int) -> Component:
    return button(_("Create a role"), CREATE(current_role_id), ButtonStyle.primary)


def with_an_offer(text: str, current_role_id: int) -> Layout:
    """A message of `text`, followed by an offer to create a champion's role."""
    offer = _("I can create a champion's role that has no permissions.")
    return layout(text, offer, below=[row(create_button(current_role_id))])


def doubt_about(role_id: int, hidden_channels: int) -> str:
    """The warning about a role whose powers the bot cannot check in every channel."""
    return ngettext(
        "⚠️ I can't see {count} channel here, so I can't check whether {role} moderates it.",
        "⚠️ I can't see {count} channels here, so I can't check whether {role} moderates them.",
        hidden_channels,
    ).format(count=number(hidden_channels), role=f"<@&{role_id}>")


def cannot_check(role_id: int, hidden_channels: int, current_role_id: int) -> Layout:
    """Ask whether to use a role whose powers the bot cannot check in every channel."""
    doubt = doubt_about(role_id, hidden_channels)
    advice = _(
        "Every champion would get this role's permissions. A new role is safer, and I can create "
        "one. Nothing has changed yet."
    )
    anyway = button(_("Use this role"), USE_ANYWAY(role_id))
    return layout(doubt, advice, below=[row(create_button(current_role_id), anyway)])
