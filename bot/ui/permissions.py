"""The channel permissions that a table needs."""

from enum import Enum, auto

import discord

from bot.game.refusals import Refusal
from bot.store.tables import Place
from bot.ui.text import listed


class PermissionWhy(Enum):
    MISSING = auto()


def _missing(granted: discord.Permissions, channel: object, thread: bool, files: bool) -> list[str]:
    """Their names, as Discord's settings show them."""
    needed = {"View Channel": granted.view_channel}
    if thread or isinstance(channel, discord.ForumChannel):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = granted.connect
    if files:  # For charts and records. A table does without.
        needed["Attach Files"] = granted.attach_files
    return [] if granted.administrator else [name for name, held in needed.items() if not held]


def missing_at(interaction: discord.Interaction, place: Place, *, files: bool = False) -> list[str]:
    """Discord reports on the interaction's own channel. Any other is worked out from the cache."""
    thread = place.parent_id is not None
    if place.channel_id == interaction.channel_id:
        return _missing(interaction.app_permissions, interaction.channel, thread, files)
    guild = interaction.guild
    if not (guild and (channel := guild.get_channel(place.rules_channel))):
        return ["View Channel"]
    return _missing(channel.permissions_for(guild.me), channel, thread, files)


def refusal_for(interaction: discord.Interaction, place: Place) -> Refusal | None:
    names = missing_at(interaction, place)
    if not names:
        return None
    return Refusal(PermissionWhy.MISSING, permissions=listed(f"**{name}**" for name in names))
