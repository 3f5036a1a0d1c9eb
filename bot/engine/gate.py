"""Who may put chips on a table or have the bot post in public, and where."""

from collections.abc import Container

from bot.engine import resets
from bot.engine.refusals import BannedUntil, EngineWhy, OnABreak, RoleNeeded, WrongChannel
from bot.engine.transaction import Transaction
from bot.game.chips import PlayerId
from bot.game.refusals import Refusal
from bot.store import community, restrictions, servers
from bot.store.displays import Place
from bot.store.restrictions import Restrictions


def check_channel(tx: Transaction, place: Place) -> None:
    """Refuse unless the server allows play in this channel."""
    allowed = servers.allowed_channels(tx.db, place.server_id)
    if not _is_among(place, allowed):
        none_left = allowed == [servers.NO_CHANNEL]
        raise Refusal(EngineWhy.NO_CHANNEL if none_left else WrongChannel(allowed))


def check_role(tx: Transaction, place: Place, roles: Container[int]) -> None:
    """Refuse unless `roles` has the role, if any, that is needed to play in this channel."""
    needed = community.required_role(tx.db, place.server_id, place.rules_channel)
    if needed and needed not in roles:
        raise Refusal(RoleNeeded(needed))


def check_member(
    tx: Transaction, server_id: int, player: PlayerId, *, to_bet: bool = False
) -> bytes:
    """Refuse a member whose chips may not move, and otherwise return their user hash.

    A member whom a new season has not reached yet is reset first. With `to_bet`, a member who is on
    a break is refused too.
    """
    resets.catch_up(tx, server_id, player)
    user_hash = restrictions.hash_user(tx.db, player)
    found = restrictions.in_force(tx.db, server_id, player, user_hash)
    if found.banned:
        raise Refusal(BannedUntil(found.banned_until) if found.banned_until else EngineWhy.BANNED)
    if found.account_busy:
        raise Refusal(EngineWhy.ACCOUNT_BUSY)
    if to_bet and found.break_until > tx.now:
        raise Refusal(OnABreak(found.break_until))
    return user_hash


def may_post(tx: Transaction, place: Place, player: PlayerId) -> bool:
    """Whether a member may have the bot post here: they are not banned, and play is allowed."""
    allowed = servers.allowed_channels(tx.db, place.server_id)
    found = _restrictions_on(tx, place.server_id, player)
    return _is_among(place, allowed) and not found.banned


def may_play(tx: Transaction, place: Place, player: PlayerId, roles: Container[int]) -> bool:
    """Whether a member may post here, has any role that play needs, and is not on a break."""
    needed = community.required_role(tx.db, place.server_id, place.rules_channel)
    found = _restrictions_on(tx, place.server_id, player)
    has_role = not needed or needed in roles
    return has_role and found.break_until <= tx.now and may_post(tx, place, player)


def check_side_bet(tx: Transaction, server_id: int, player: PlayerId) -> None:
    """Refuse a new bet on a dealt hand from a member who is banned or on a break.

    They can still finish the hand.
    """
    found = _restrictions_on(tx, server_id, player)
    if found.banned or found.break_until > tx.now:
        raise Refusal(EngineWhy.NO_NEW_BET)


def _restrictions_on(tx: Transaction, server_id: int, player: PlayerId) -> Restrictions:
    """Any ban, break or unfinished work on the member's account."""
    return restrictions.in_force(tx.db, server_id, player, restrictions.hash_user(tx.db, player))


def _is_among(place: Place, allowed_channels: list[int]) -> bool:
    """Whether the place is in an allowed channel. An empty list allows every channel."""
    return not allowed_channels or place.rules_channel in allowed_channels
