"""The channel permissions that a table needs, and that its players need."""

import discord

from bot.game.refusals import Refusal
from bot.session.refusals import BotLacks, CannotPostIn, MemberLacks, NoBot, Permission
from bot.store.displays import Place
from bot.ui.discord.installation import invite_link


def missing_at(interaction: discord.Interaction, place: Place) -> list[Permission]:
    """The permissions that the bot lacks to run a table at `place`.

    Discord reports them for the interaction's own channel. For any other, they come from the cache.
    """
    if place.channel_id == interaction.channel_id:
        return _missing(interaction.app_permissions, interaction.channel, place)
    guild = interaction.guild
    if not (guild and (channel := guild.get_channel(place.rules_channel))):
        return [Permission.VIEW_CHANNEL]
    return _missing(channel.permissions_for(guild.me), channel, place)


def refusal_for(interaction: discord.Interaction, place: Place) -> Refusal | None:
    """The refusal to give if the bot lacks a permission that a table needs at `place`."""
    if not (missing := missing_at(interaction, place)):
        return None
    return absence(interaction) or Refusal(BotLacks(missing))


def obstacle_to_posting(guild: discord.Guild, channel_id: int) -> Refusal | None:
    """The refusal to give if the cache shows that the bot cannot post in a text channel."""
    channel = guild.get_channel(channel_id)
    needed = [Permission.VIEW_CHANNEL, Permission.SEND_MESSAGES]
    missing = _not_held(channel.permissions_for(guild.me), needed) if channel else needed
    return Refusal(CannotPostIn(channel_id, missing)) if missing else None


def absence(interaction: discord.Interaction) -> Refusal | None:
    """The refusal to give if the bot is not a member of the interaction's server.

    Discord's Add App button can give a server the commands without the bot.
    """
    if interaction.client.get_guild(interaction.guild_id or 0):
        return None
    return Refusal(NoBot(invite_link(interaction.application_id)))


def check_tapper(interaction: discord.Interaction, place: Place) -> None:
    """Refuse a member who may not write or use commands in the channel.

    Discord checks a member's permissions for a command, but lets anyone tap a button.
    """
    needed = [_to_write(interaction.channel, place), Permission.USE_COMMANDS]
    if missing := _not_held(interaction.permissions, needed):
        raise Refusal(MemberLacks(missing))


def _missing(granted: discord.Permissions, channel: object, place: Place) -> list[Permission]:
    needed = [Permission.VIEW_CHANNEL, _to_write(channel, place)]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed.append(Permission.CONNECT)
    return _not_held(granted, needed)


def _to_write(channel: object, place: Place) -> Permission:
    in_threads = place.parent_id or isinstance(channel, discord.ForumChannel)
    return Permission.SEND_IN_THREADS if in_threads else Permission.SEND_MESSAGES


def _not_held(granted: discord.Permissions, needed: list[Permission]) -> list[Permission]:
    if granted.administrator:
        return []
    return [permission for permission in needed if not getattr(granted, permission.value)]
