"""The champion's role: which may be used, creating one, and moving it to whoever should have it."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord
from discord.http import Route

from bot.engine.core import Engine
from bot.engine.transaction import Transaction
from bot.features.seasons.refusals import CannotManageRoles, NotTakenBack, RoleWhy
from bot.game.refusals import Refusal
from bot.session.ports import Trouble, Undelivered
from bot.store import community, members, podiums
from bot.store.community import Holder
from bot.ui.discord.failures import deliver
from bot.ui.discord.installation import link_for_roles
from bot.ui.words.language import _

log = logging.getLogger(__name__)

CACHE_SECONDS = 5  # How long to wait for the event that tells of a new role.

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


class _Outcome(Enum):
    """How a request to give or remove the role went."""

    DONE = auto()
    GONE = auto()  # The member has left, or the role has been deleted.
    REFUSED = auto()


def check_choice(admin: discord.Member, role_id: int, application_id: int) -> None:
    """Refuse a champion's role that is unsafe, or that the admin or the bot cannot give."""
    guild = admin.guild
    role = _fit_role(guild, role_id)
    outranks = admin.guild_permissions.manage_roles and admin.top_role > role
    if not (outranks or admin.id == guild.owner_id):
        raise Refusal(RoleWhy.BEYOND_THE_ADMIN)
    _check_within_reach(role, application_id)


def count_hidden_channels(guild: discord.Guild) -> int:
    """How many channels the bot cannot view.

    Discord does not tell the bot what a role may do in those.
    """
    return sum(not channel.permissions_for(guild.me).view_channel for channel in guild.channels)


async def create_role(client: discord.Client, admin: discord.Member) -> int:
    """Create a role that has no permissions, and return its id."""
    guild = admin.guild
    assert client.application_id
    if not admin.guild_permissions.manage_roles:
        raise Refusal(RoleWhy.BEYOND_THE_ADMIN)
    _check_may_manage_roles(guild, client.application_id)
    # Not `guild.create_role`, which sends permissions as text where Discord's spec has a number.
    route = Route("POST", "/guilds/{guild_id}/roles", guild_id=guild.id)
    body = {"name": _("Blackjack champion"), "permissions": 0, "color": discord.Colour.gold().value}
    try:
        role_id = int((await deliver(client.http.request(route, json=body)))["id"])
    except Undelivered as error:
        log.warning("server=%d: could not create the champion's role: %s", guild.id, error)
        raise Refusal(RoleWhy.NOT_CREATED) from None
    if not guild.get_role(role_id):  # Until it is cached, the role would count as deleted.
        with suppress(TimeoutError):
            await client.wait_for(
                "guild_role_create", check=lambda role: role.id == role_id, timeout=CACHE_SECONDS
            )
    return role_id


def obstacle(guild: discord.Guild, role_id: int, application_id: int) -> Refusal | None:
    """The reason that the bot cannot give this role, or None if it can.

    It is checked each time the role is given, because a role can gain powers after it was chosen.
    """
    try:
        _check_within_reach(_fit_role(guild, role_id), application_id)
    except Refusal as refusal:
        return refusal
    return None


def _fit_role(guild: discord.Guild, role_id: int) -> discord.Role:
    if not (role := guild.get_role(role_id)):
        raise Refusal(RoleWhy.GONE)
    if role.managed or role.is_default():
        raise Refusal(RoleWhy.NOT_FOR_GIVING)
    # A new role starts as a copy of everyone's, and that much gives a winner nothing.
    powers = role.permissions & ~guild.default_role.permissions
    for channel in guild.channels:
        powers |= channel.overwrites_for(role).pair()[0]
    if (powers & _MODERATING).value:
        raise Refusal(RoleWhy.MODERATES)
    return role


def _check_within_reach(role: discord.Role, application_id: int) -> None:
    _check_may_manage_roles(role.guild, application_id)
    if role.guild.me.top_role <= role:
        raise Refusal(RoleWhy.ABOVE_THE_BOT)


def _check_may_manage_roles(guild: discord.Guild, application_id: int) -> None:
    if not guild.me.guild_permissions.manage_roles:
        raise Refusal(CannotManageRoles(link_for_roles(application_id, guild)))


async def move_role(
    engine: Engine, guild: discord.Guild, application_id: int, wanted: set[Holder]
) -> Refusal | None:
    """Give the role to those who are `wanted`, and to no others. Returns what went wrong."""
    held = await engine.database.read(lambda db: community.holders(db, guild.id))
    trouble = None
    for holder in held.keys() - wanted:
        trouble = await _take(engine, guild, holder) or trouble
    for holder in (each for each in wanted if not held.get(each)):
        trouble = (
            obstacle(guild, holder.role_id, application_id)
            or await _give(engine, guild, holder)
            or trouble
        )
    return trouble


def due_the_role(tx: Transaction, server_id: int) -> set[Holder]:
    """The server's champions, each with the role that they should have."""
    role_id = community.load(tx.db, server_id).champion_role_id
    champions = podiums.champions(tx.db, server_id) if role_id else []
    return {Holder(each, role_id) for each in champions}


def note_role_lost(tx: Transaction, server_id: int, holder: Holder) -> None:
    """Have a champion given the role again. Discord takes every role from a member who leaves."""
    if holder in due_the_role(tx, server_id):
        community.save_holder(tx.db, server_id, holder, confirmed=False)
        tx.effects.news_in.add(server_id)


def _note_holder(tx: Transaction, server_id: int, holder: Holder, *, confirmed: bool) -> None:
    community.save_holder(tx.db, server_id, holder, confirmed=confirmed)


async def _give(engine: Engine, guild: discord.Guild, holder: Holder) -> Refusal | None:
    """Give a champion the role. One who is not in the server is looked for again later."""
    await engine.write(_note_holder, guild.id, holder, confirmed=False)
    outcome = await _change(guild, holder, discord.Member.add_roles)
    if outcome is _Outcome.DONE:
        await engine.write(_note_holder, guild.id, holder, confirmed=True)
    return Refusal(RoleWhy.REFUSED) if outcome is _Outcome.REFUSED else None


async def _take(engine: Engine, guild: discord.Guild, holder: Holder) -> Refusal | None:
    """Take the role from a former champion.

    If Discord refuses, it is tried again later, unless that would mean keeping an erased member's
    id.
    """
    refused = await _change(guild, holder, discord.Member.remove_roles) is _Outcome.REFUSED
    if not refused or await engine.read(
        lambda tx: members.is_erased(tx.db, guild.id, holder.player)
    ):
        await engine.write(lambda tx: community.remove_holder(tx.db, guild.id, holder))
    return Refusal(NotTakenBack(holder.role_id)) if refused else None


async def _change(
    guild: discord.Guild, holder: Holder, change: Callable[..., Awaitable[None]]
) -> _Outcome:
    async def request() -> _Outcome:
        with suppress(discord.NotFound):
            member = await guild.fetch_member(holder.player)
            await change(member, discord.Object(holder.role_id), reason=_("Blackjack champion"))
            return _Outcome.DONE
        return _Outcome.GONE

    try:
        return await deliver(request())
    except Undelivered as error:
        if error.trouble is Trouble.PASSING:
            raise
        log.warning("server=%d: could not move the champion's role: %s", guild.id, error)
        return _Outcome.REFUSED
