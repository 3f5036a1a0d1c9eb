"""Gathers what a page of the panel shows, and what is keeping a setting from working."""

from bot.client import BlackjackBot
from bot.engine.admin import Admin
from bot.engine.rulebook import rulebook
from bot.features.admin import log_messages
from bot.features.admin.community import unlogged
from bot.features.admin.panel import economy, rules, server
from bot.features.admin.panel.pages import PanelPage
from bot.features.coaching.messages import edge_note
from bot.features.seasons import champions
from bot.store import community, servers
from bot.ui.discord import permissions
from bot.ui.layout.components import Layout
from bot.ui.words.refusals import explain


async def page(
    bot: BlackjackBot,
    admin: Admin,
    which: PanelPage,
    scope: int,
    editing: str | None = None,
    note: str | None = None,
) -> Layout:
    """Build a page of the settings panel. `scope` is a channel's id, or `WHOLE_SERVER`."""
    server_id, read = admin.server_id, bot.database.read
    if which is PanelPage.SERVER:
        return await _server_page(bot, server_id, scope, note)
    if which is PanelPage.ECONOMY:
        current = await read(lambda db: servers.economy(db, server_id))
        return economy.economy_page(current, scope, editing, note)
    book = await bot.engine.read(rulebook, server_id)
    if which is PanelPage.GAME:
        edge = edge_note(await bot.house_edges.of(book.rules(scope)))
        return rules.rules_page(which, book, scope, editing, [edge, note])
    role_id = await read(lambda db: community.required_role(db, server_id, scope))
    others = await read(lambda db: community.channels_that_require_a_role(db, server_id))
    control = server.required_role_control(scope, role_id, _gone(bot, server_id, role_id), others)
    return rules.rules_page(which, book, scope, editing, [note], control)


async def log_warning(bot: BlackjackBot, server_id: int) -> str | None:
    """A warning if some admin actions are still waiting to be posted in the log channel."""
    await bot.announcer.settle(server_id)
    channel_id, waiting = await bot.engine.read(unlogged, server_id, 1)
    return log_messages.log_is_behind(channel_id) if waiting else None


def role_warning(bot: BlackjackBot, server_id: int, role_id: int) -> str | None:
    """A warning if the bot cannot give the champion's role, or failed to."""
    assert bot.application_id
    guild = bot.get_guild(server_id)
    refusal = champions.obstacle(guild, role_id, bot.application_id) if guild and role_id else None
    refusal = refusal or bot.announcer.role_trouble.get(server_id)
    return log_messages.role_warning(refusal) if refusal else None


async def _server_page(bot: BlackjackBot, server_id: int, scope: int, note: str | None) -> Layout:
    now = await bot.database.read(lambda db: community.load(db, server_id))
    allowed = await bot.database.read(lambda db: servers.allowed_channels(db, server_id))
    roles = (now.manager_role_id, now.moderator_role_id, now.champion_role_id)
    gone = _gone(bot, server_id, *roles, now.log_channel_id, now.winners_channel_id)
    guild = bot.get_guild(server_id)
    winners = now.winners_channel_id
    is_there = guild and winners and winners not in gone
    unpostable = permissions.obstacle_to_posting(guild, winners) if guild and is_there else None
    warnings = (
        await log_warning(bot, server_id),
        f"⚠️ {explain(unpostable)}" if unpostable else None,
        role_warning(bot, server_id, now.champion_role_id),
    )
    zone = await bot.database.read(lambda db: servers.time_zone(db, server_id))
    return server.server_page(now, allowed, zone, gone, scope, note, *warnings)


def _gone(bot: BlackjackBot, server_id: int, *ids: int) -> set[int]:
    """The ids among these whose role or channel no longer exists."""
    guild = bot.get_guild(server_id)
    return {i for i in ids if i and not (guild and (guild.get_role(i) or guild.get_channel(i)))}
