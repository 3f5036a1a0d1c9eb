"""Who may use the admin commands and their buttons.

The bot checks this itself, because hiding a command is only a default that a server can change, and
Discord lets anyone tap a button. Everything needs an admin, unless it declares a lower level.
"""

from enum import IntEnum, auto

import discord

from bot.engine.core import Engine
from bot.features.admin.refusals import AdminWhy
from bot.game.refusals import Refusal
from bot.store import community


class Level(IntEnum):
    """How much someone is trusted with. Each level may do all that those below it may."""

    MEMBER = auto()
    MODERATOR = auto()  # Has the moderator role. Can never change chips or rules.
    ADMIN = auto()  # Has Manage Server or the manager role.


# Pass this as a command's `extras` to open the command to moderators.
FOR_MODERATORS = {Level: Level.MODERATOR}


def manages_server(permissions: discord.Permissions) -> bool:
    return permissions.administrator or permissions.manage_guild


async def level_of(engine: Engine, user: discord.abc.User) -> Level:
    """The level of an interaction's sender, or of a user whom one of its options names."""
    if not isinstance(user, discord.Member):  # They are not in the server.
        return Level.MEMBER
    sent = user.resolved_permissions  # With the interaction, so they are fresher than the cache.
    if manages_server(user.guild_permissions if sent is None else sent):
        return Level.ADMIN
    chosen = await engine.read(lambda tx: community.load(tx.db, user.guild.id))
    if user.get_role(chosen.manager_role_id):
        return Level.ADMIN
    return Level.MODERATOR if user.get_role(chosen.moderator_role_id) else Level.MEMBER


async def require(
    engine: Engine, interaction: discord.Interaction, needed: Level | None = None
) -> None:
    """Refuse a sender who is below the level `needed`, or else the level of their command."""
    declared = interaction.command.extras if interaction.command else {}
    needed = needed or declared.get(Level, Level.ADMIN)
    level = await level_of(engine, interaction.user)
    if level >= needed:
        return
    if level is Level.MODERATOR:
        raise Refusal(AdminWhy.NOT_FOR_MODERATORS)
    raise Refusal(AdminWhy.NOT_AN_ADMIN if needed is Level.ADMIN else AdminWhy.NOT_A_MODERATOR)


async def check_may_moderate(
    engine: Engine, caller: discord.abc.User, target: discord.abc.User
) -> None:
    """Refuse a moderator who names an admin, another moderator or themselves.

    Otherwise moderators could lift the bans that admins put on them, or on each other.
    """
    is_moderator = await level_of(engine, caller) is Level.MODERATOR
    if is_moderator and await level_of(engine, target) is not Level.MEMBER:
        raise Refusal(AdminWhy.ONLY_MEMBERS)
