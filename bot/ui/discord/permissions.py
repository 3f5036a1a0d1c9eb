"""The channel permissions that a table needs, and that its players need."""

from enum import Enum, auto

import discord

from bot.game.refusals import Refusal
from bot.store.tables import Place
from bot.ui.discord.installation import invite_link
from bot.ui.words.text import listed


class PermissionWhy(Enum):
    MISSING = auto()
    NO_BOT = auto()
    MEMBER_LACKS = auto()


def missing_at(interaction: discord.Interaction, place: Place) -> list[str]:
    """The bot's, as Discord reports them for the interaction's channel, or else from the cache."""
    if place.channel_id == interaction.channel_id:
        return _missing(interaction.app_permissions, interaction.channel, place)
    guild = interaction.guild
    if not (guild and (channel := guild.get_channel(place.rules_channel))):
        return ["View Channel"]
    return _missing(channel.permissions_for(guild.me), channel, place)


def refusal_for(interaction: discord.Interaction, place: Place) -> Refusal | None:
    if not (names := missing_at(interaction, place)):
        return None
    return absence(interaction) or Refusal(PermissionWhy.MISSING, permissions=in_bold(names))


def absence(interaction: discord.Interaction) -> Refusal | None:
    """Discord's Add App button can give a server the commands without the bot."""
    if interaction.client.get_guild(interaction.guild_id or 0):
        return None
    return Refusal(PermissionWhy.NO_BOT, link=invite_link(interaction.application_id))


def check_tapper(interaction: discord.Interaction, place: Place) -> None:
    """Discord holds a command to the member's own permissions, but lets anyone tap a button."""
    granted = interaction.permissions
    needed = _to_write(granted, interaction.channel, place)
    needed["Use Application Commands"] = granted.use_application_commands
    if names := _not_held(granted, needed):
        raise Refusal(PermissionWhy.MEMBER_LACKS, permissions=in_bold(names))


def in_bold(names: list[str]) -> str:
    return listed(f"**{name}**" for name in names)


def _missing(granted: discord.Permissions, channel: object, place: Place) -> list[str]:
    needed = {"View Channel": granted.view_channel} | _to_write(granted, channel, place)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed["Connect"] = granted.connect
    return _not_held(granted, needed)


def _to_write(granted: discord.Permissions, channel: object, place: Place) -> dict[str, bool]:
    if place.parent_id or isinstance(channel, discord.ForumChannel):
        return {"Send Messages in Threads": granted.send_messages_in_threads}
    return {"Send Messages": granted.send_messages}


def _not_held(granted: discord.Permissions, needed: dict[str, bool]) -> list[str]:
    """Their names, as Discord's settings show them."""
    return [] if granted.administrator else [name for name, held in needed.items() if not held]
