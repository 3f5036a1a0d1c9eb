"""The one message that the bot posts when it joins a server, and where it goes."""

import logging

import discord
from discord import ButtonStyle

from bot.engine.core import Engine
from bot.features.admin.panel.pages import set_up_button
from bot.features.onboarding import store
from bot.session.ports import Undelivered
from bot.store import servers
from bot.ui.discord import permissions
from bot.ui.discord.delivery import NO_PINGS
from bot.ui.discord.failures import deliver
from bot.ui.discord.languages import Languages
from bot.ui.layout.components import Component, Layout, button, layout, row
from bot.ui.table.solo import FRONT_DOOR
from bot.ui.words.language import _, pgettext, speaking
from bot.ui.words.text import lines

log = logging.getLogger(__name__)

# A server that added the bot while it was offline is welcomed late, but no later than this.
RECENT_SECONDS = 7 * 86_400
# Discord remembers a nonce for only "a few minutes", so a later try could repeat the welcome.
RETRY_SECONDS = 130


async def post_once(engine: Engine, languages: Languages, guild: discord.Guild) -> None:
    """Welcome a server, if it has just added the bot and has never been welcomed."""
    joined_at = guild.me.joined_at.timestamp() if guild.me.joined_at else 0
    if not is_recent(joined_at, engine.now()):
        return
    if not await engine.read(lambda tx: store.is_due_a_welcome(tx.db, guild.id, joined_at)):
        return
    # It is marked before it is posted, so a kill in between loses it instead of repeating it.
    if not await engine.write(lambda tx: store.claim_welcome(tx.db, guild.id)):
        return
    allowed = await engine.read(lambda tx: servers.allowed_channels(tx.db, guild.id))
    if not (channel := best_channel(guild, allowed)):
        return
    with speaking(languages.of_server(guild.id)):
        message = welcome()
    give_up_at = engine.now() + RETRY_SECONDS

    async def post() -> None:
        if engine.now() > give_up_at:
            log.info("server=%d: gave up on posting the welcome", guild.id)
            return
        # With a nonce, Discord drops a repeat of a post that landed although it seemed to fail.
        sent = channel.send(view=message, nonce=f"hi-{guild.id}", allowed_mentions=NO_PINGS)
        try:
            await deliver(sent)
        except Undelivered as error:
            if error.is_passing:
                raise  # The scheduler tries again.
            log.info("server=%d: could not post the welcome: %s", guild.id, error)

    engine.scheduler.schedule(f"server={guild.id}: posting the welcome", post)


def is_recent(joined_at: float, now: float) -> bool:
    return now - joined_at < RECENT_SECONDS


def best_channel(guild: discord.Guild, allowed: list[int]) -> discord.TextChannel | None:
    """The system channel, or else the first in which members can chat and the bot can post.

    A channel that members can only read is for notices, whatever its type. A server that opens its
    channels by role has none in which everyone can chat, so there any role's channel will do.
    """

    def is_usable(channel: discord.TextChannel) -> bool:
        return not (
            channel.is_news()
            or channel in (guild.rules_channel, guild.public_updates_channel)
            or (allowed and channel.id not in allowed)
            or permissions.obstacle_to_posting(guild, channel.id)
        )

    usable = [channel for channel in guild.text_channels if is_usable(channel)]
    if guild.system_channel in usable:
        return guild.system_channel
    # The lowest roles come first, starting with @everyone.
    for role in filter(_is_for_members, guild.roles):
        for channel in usable:
            if channel.permissions_for(role).send_messages:
                return channel
    return None


def _is_for_members(role: discord.Role) -> bool:
    """Whether ordinary members may have the role: it is no bot's, and does not moderate."""
    moderates = role.permissions.value & discord.Permissions.elevated().value
    return role.is_default() or not (role.managed or moderates)


def welcome() -> Layout:
    return layout(
        lines(_invitation(), _("-# Admins: **Set up** picks the channels, currency and more.")),
        below=[row(play_button(), set_up_button())],
    )


def invitation() -> Layout:
    """The welcome without Set up, which an admin can post in a channel that they chose for play."""
    return layout(_invitation(), below=[row(play_button())])


def play_button() -> Component:
    return button(pgettext("button", "Play"), FRONT_DOOR(), ButtonStyle.success)


def _invitation() -> str:
    return lines(
        _("## 🃏 Blackjack is here!"),
        _("Tap **Play** for your first hand, or type `/bj`. It's all play money."),
    )
