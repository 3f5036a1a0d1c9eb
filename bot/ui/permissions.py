"""The channel permissions that a table needs."""

from enum import Enum, auto

import discord

from bot.game.refusals import Refusal
from bot.ui.text import listed


class PermissionWhy(Enum):
    MISSING = auto()


def missing(granted: discord.Permissions, channel: object) -> list[str]:
    """Their names, as Discord's settings show them."""
    needed = {"View Channel": granted.view_channel}
    if isinstance(channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = granted.connect
    return [] if granted.administrator else [name for name, held in needed.items() if not held]


def refusal_for(interaction: discord.Interaction) -> Refusal | None:
    names = missing(interaction.app_permissions, interaction.channel)
    if not names:
        return None
    return Refusal(PermissionWhy.MISSING, permissions=listed(f"**{name}**" for name in names))
