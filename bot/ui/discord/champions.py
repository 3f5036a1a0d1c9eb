"""The champion's role: which may be used, and moving it to whoever should have it."""

import logging
from contextlib import suppress

import discord

from bot.engine.core import Engine
from bot.engine.transaction import Transaction
from bot.game.refusals import Refusal
from bot.session.ports import Trouble, Undelivered
from bot.session.refusals import CannotManageRoles, RoleWhy
from bot.store import community, members, podiums
from bot.store.community import Holder
from bot.ui.discord.failures import deliver
from bot.ui.discord.installation import link_for_roles
from bot.ui.words.language import _

log = logging.getLogger(__name__)

_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    mention_everyone=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)


def check_choice(admin: discord.Member, role_id: int, application_id: int) -> None:
    guild, role = admin.guild, admin.guild.get_role(role_id)
    outranks = role and admin.guild_permissions.manage_roles and admin.top_role > role
    refusal = obstacle(guild, role_id, application_id)
    is_unfit = refusal and refusal.why in (RoleWhy.GONE, RoleWhy.NOT_FOR_GIVING, RoleWhy.MODERATES)
    if not (is_unfit or outranks or admin.id == guild.owner_id):
        raise Refusal(RoleWhy.BEYOND_THE_ADMIN)
    if refusal:
        raise refusal


def obstacle(guild: discord.Guild, role_id: int, application_id: int) -> Refusal | None:
    """Asked before each giving too, as a role can gain powers after it was chosen."""
    if not (role := guild.get_role(role_id)):
        return Refusal(RoleWhy.GONE)
    if role.managed or role.is_default():
        return Refusal(RoleWhy.NOT_FOR_GIVING)
    # A new role starts as a copy of everyone's, and that much gives a winner nothing.
    powers = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        powers |= channel.overwrites_for(role).pair()[0]
    if (powers & _MODERATING).value:
        return Refusal(RoleWhy.MODERATES)
    if not guild.me.guild_permissions.manage_roles:
        return Refusal(CannotManageRoles(link_for_roles(application_id, guild)))
    return None if guild.me.top_role > role else Refusal(RoleWhy.ABOVE_THE_BOT)


async def move_role(engine: Engine, guild: discord.Guild, application_id: int) -> Refusal | None:
    """Returns what kept it from a champion, if anything did."""
    wanted, held = await engine.read(_wanted_and_held, guild.id)
    for holder in held.keys() - wanted:
        await _take(engine, guild, holder)
    for holder in (each for each in wanted if not held.get(each)):
        if refusal := obstacle(guild, holder.role_id, application_id):
            return refusal
        await engine.write(_note_holder, guild.id, holder, confirmed=False)
        await deliver(_change(guild, holder, give=True))
        await engine.write(_note_holder, guild.id, holder, confirmed=True)
    return None


def _wanted_and_held(tx: Transaction, server_id: int) -> tuple[set[Holder], dict[Holder, bool]]:
    role_id = community.load(tx.db, server_id).champion_role_id
    champions = podiums.champions(tx.db, server_id) if role_id else []
    return {Holder(each, role_id) for each in champions}, community.holders(tx.db, server_id)


def _note_holder(tx: Transaction, server_id: int, holder: Holder, *, confirmed: bool) -> None:
    community.save_holder(tx.db, server_id, holder, confirmed=confirmed)


async def _take(engine: Engine, guild: discord.Guild, holder: Holder) -> None:
    """If that is refused it is tried again later, unless it would mean keeping an erased id."""
    try:
        await deliver(_change(guild, holder, give=False))
    except Undelivered as error:
        if error.trouble is Trouble.PASSING:
            raise
        log.warning("server=%d: could not take back the champion's role: %s", guild.id, error)
        if not await engine.read(lambda tx: members.is_erased(tx.db, guild.id, holder.player)):
            return
    await engine.write(lambda tx: community.remove_holder(tx.db, guild.id, holder))


async def _change(guild: discord.Guild, holder: Holder, *, give: bool) -> None:
    with suppress(discord.NotFound):  # They have left, or the role has been deleted.
        member = await guild.fetch_member(holder.player)
        change = member.add_roles if give else member.remove_roles
        await change(discord.Object(holder.role_id), reason=_("Blackjack champion"))
