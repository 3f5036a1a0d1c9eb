"""The bot's invite links, and warnings about its settings in Discord's developer portal."""

import discord

# Attach Files is for charts and records. Replies to commands need nothing more.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def link_for_roles(application_id: int, guild: discord.Guild) -> str:
    """An invite link that also asks for Manage Roles, which only a champion's role needs."""
    permissions = PERMISSIONS | discord.Permissions(manage_roles=True)
    return discord.utils.oauth_url(application_id, permissions=permissions, guild=guild)


def warnings(application: discord.AppInfo) -> list[str]:
    """A warning for each setting in the developer portal that would stop the bot from working."""
    user_only = application.user_integration_config and not application.guild_integration_config
    config = application.guild_integration_config
    added = (config and config.oauth2_install_params) or application.install_params
    checks = {
        "Add the bot scope to Guild Install, under Installation: without it the Add App button "
        "gives a server the commands but no bot.": added and "bot" not in added.scopes,
        "Clear Interactions Endpoint URL, under General Information: Discord sends every command "
        "there instead of to this bot.": application.interactions_endpoint_url,
        "Switch off Requires OAuth2 Code Grant, under Bot: the invite link fails while it is "
        "on.": application.bot_require_code_grant,
        "Tick Guild Install, under Installation: the bot cannot join a server without "
        "it.": user_only,
    }
    portal = f"https://discord.com/developers/applications/{application.id}"
    return [f"{advice} See {portal}" for advice, wrong in checks.items() if wrong]
