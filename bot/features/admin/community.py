"""Admins' choices of the language, time zone, roles and channels. An id of 0 is none."""

from bot.engine.admin import Admin
from bot.engine.transaction import Transaction
from bot.features.admin.refusals import AdminWhy
from bot.features.rewards.store import is_sold
from bot.game.refusals import Refusal
from bot.store import audit_log, community, servers
from bot.store.audit_log import ActionKind, AdminAction, Details


def set_manager_role(tx: Transaction, admin: Admin, role_id: int) -> None:
    if role_id == admin.server_id:  # The @everyone role has its server's id.
        raise Refusal(AdminWhy.EVERYONE_AS_MANAGER)
    now = community.load(tx.db, admin.server_id)
    if _is_a_champions(tx, admin.server_id, role_id):
        raise Refusal(AdminWhy.CHAMPION_AS_MANAGER)
    if role_id and role_id == now.moderator_role_id:
        raise Refusal(AdminWhy.MANAGER_AS_MODERATOR)
    _check_not_sold(tx, admin.server_id, role_id)
    details = Details(role_id=role_id, earlier_id=now.manager_role_id)
    admin.record(tx, ActionKind.MANAGER_ROLE, details=details)
    community.change(tx.db, admin.server_id, manager_role_id=role_id)


def set_moderator_role(tx: Transaction, admin: Admin, role_id: int) -> None:
    if role_id == admin.server_id:
        raise Refusal(AdminWhy.EVERYONE_AS_MODERATOR)
    now = community.load(tx.db, admin.server_id)
    if _is_a_champions(tx, admin.server_id, role_id):
        raise Refusal(AdminWhy.CHAMPION_AS_MODERATOR)
    if role_id and role_id == now.manager_role_id:
        raise Refusal(AdminWhy.MANAGER_AS_MODERATOR)
    _check_not_sold(tx, admin.server_id, role_id)
    details = Details(role_id=role_id, earlier_id=now.moderator_role_id)
    admin.record(tx, ActionKind.MODERATOR_ROLE, details=details)
    community.change(tx.db, admin.server_id, moderator_role_id=role_id)


def set_champion_role(tx: Transaction, admin: Admin, role_id: int) -> None:
    now = community.load(tx.db, admin.server_id)
    if role_id and role_id == now.manager_role_id:
        raise Refusal(AdminWhy.CHAMPION_AS_MANAGER)
    if role_id and role_id == now.moderator_role_id:
        raise Refusal(AdminWhy.CHAMPION_AS_MODERATOR)
    if role_id and role_id == now.champion_role_id:  # As after a double tap.
        tx.effects.news_in.add(admin.server_id)
        return
    _check_not_sold(tx, admin.server_id, role_id)
    details = Details(role_id=role_id, earlier_id=now.champion_role_id)
    admin.record(tx, ActionKind.CHAMPION_ROLE, details=details)
    community.change(tx.db, admin.server_id, champion_role_id=role_id)


def require_role(tx: Transaction, admin: Admin, channel_id: int, role_id: int) -> None:
    """Set the role that a member needs to play in a channel."""
    earlier = community.required_role(tx.db, admin.server_id, channel_id)
    details = Details(channel_id=channel_id, role_id=role_id, earlier_id=earlier)
    admin.record(tx, ActionKind.REQUIRED_ROLE, details=details)
    community.save_required_role(tx.db, admin.server_id, channel_id, role_id)


def set_winners_channel(tx: Transaction, admin: Admin, channel_id: int) -> None:
    earlier = community.load(tx.db, admin.server_id).winners_channel_id
    details = Details(channel_id=channel_id, earlier_id=earlier)
    admin.record(tx, ActionKind.WINNERS_CHANNEL, details=details)
    community.change(tx.db, admin.server_id, winners_channel_id=channel_id)


def set_log_channel(tx: Transaction, admin: Admin, channel_id: int) -> AdminAction:
    """Set the log channel, which also gets any unposted actions. Returns this action."""
    now = community.load(tx.db, admin.server_id)
    details = Details(channel_id=channel_id, earlier_id=now.log_channel_id)
    action_id = admin.record(tx, ActionKind.LOG_CHANNEL, details=details)
    logged_to = now.logged_to if now.log_channel_id else action_id - 1
    community.change(tx.db, admin.server_id, log_channel_id=channel_id, logged_to=logged_to)
    return audit_log.following(tx.db, admin.server_id, action_id - 1, 1)[0]


def set_language(tx: Transaction, admin: Admin, locale: str | None) -> None:
    admin.record(tx, ActionKind.LANGUAGE, details=Details(locale=locale))
    servers.save_language(tx.db, admin.server_id, locale)


def set_time_zone(tx: Transaction, admin: Admin, name: str | None) -> None:
    if name != servers.time_zone(tx.db, admin.server_id):
        admin.record(tx, ActionKind.TIME_ZONE, details=Details(time_zone=name))
        servers.save_time_zone(tx.db, admin.server_id, name)


def unlogged(tx: Transaction, server_id: int, most: int) -> tuple[int, list[AdminAction]]:
    """The log channel, and the oldest actions that have yet to reach it."""
    now = community.load(tx.db, server_id)
    waiting = (
        audit_log.following(tx.db, server_id, now.logged_to, most) if now.log_channel_id else []
    )
    return now.log_channel_id, waiting


def note_logged(tx: Transaction, server_id: int, channel_id: int, action_id: int) -> None:
    """Record how far the log has been posted, unless the log channel has changed meanwhile."""
    now = community.load(tx.db, server_id)
    if now.log_channel_id == channel_id:
        community.change(tx.db, server_id, logged_to=max(now.logged_to, action_id))


def _is_a_champions(tx: Transaction, server_id: int, role_id: int) -> bool:
    """Whether a role is the champion's, or an earlier one that a champion still holds."""
    held = {each.role_id for each in community.holders(tx.db, server_id)}
    return bool(role_id) and role_id in {community.load(tx.db, server_id).champion_role_id, *held}


def _check_not_sold(tx: Transaction, server_id: int, role_id: int) -> None:
    if is_sold(tx.db, server_id, role_id):
        raise Refusal(AdminWhy.SOLD_IN_THE_SHOP)
