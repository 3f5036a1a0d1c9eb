"""Refusals over who may play where, and the permissions that it takes."""

from collections.abc import Iterable
from enum import Enum

from bot.engine.refusals import (
    BannedUntil,
    OnABreak,
    RoleNeeded,
    WrongChannel,
)
from bot.game.refusals import (
    Cause,
)
from bot.session.refusals import BotLacks, CannotPostIn, MemberLacks, NoBot, Permission
from bot.ui.words.language import Phrase, _, ngettext
from bot.ui.words.text import (
    channels,
    either,
    listed,
    relative_time,
)

# As Discord's settings show them.
_PERMISSIONS = {
    Permission.VIEW_CHANNEL: Phrase("View Channel", "Discord permission"),
    Permission.SEND_MESSAGES: Phrase("Send Messages", "Discord permission"),
    Permission.SEND_IN_THREADS: Phrase("Send Messages in Threads", "Discord permission"),
    Permission.CONNECT: Phrase("Connect", "Discord permission"),
    Permission.ATTACH_FILES: Phrase("Attach Files", "Discord permission"),
    Permission.USE_COMMANDS: Phrase("Use Application Commands", "Discord permission"),
}


def permission_names(permissions: Iterable[Permission]) -> str:
    return listed(f"**{_PERMISSIONS[each]}**" for each in permissions)


def explain(why: Enum | Cause) -> str | None:
    """The words for a refusal about access or permissions, or None for any other."""
    match why:
        case BannedUntil(until):
            return _(
                "You're banned from blackjack in this server until {date}. Ask an admin about it."
            ).format(date=f"<t:{until}:f>")
        case OnABreak(until):
            return _("You're on a break, which ends {when}. It can't end early.").format(
                when=relative_time(until)
            )
        case WrongChannel(allowed):
            return _("Blackjack isn't played here. Try {channels}.").format(
                channels=either(channels(allowed))
            )
        case RoleNeeded(role):
            return _(
                "You need the {role} role to play in this channel. Try another channel, or ask an "
                "admin. Admins can change this with `/blackjack-admin roles require`."
            ).format(role=f"<@&{role}>")
        case CannotPostIn(channel, permissions):
            return _(
                "I can't post in {channel} without {permissions}. Allow that in the channel's "
                "settings, or choose another channel."
            ).format(channel=f"<#{channel}>", permissions=permission_names(permissions))
        case BotLacks(permissions):
            return ngettext(
                "I need the {permissions} permission in this channel. Ask an admin to allow it, "
                "or play in another channel.",
                "I need the {permissions} permissions in this channel. Ask an admin to allow them, "
                "or play in another channel.",
                len(permissions),
            ).format(permissions=permission_names(permissions))
        case MemberLacks(permissions):
            return ngettext(
                "To play here you need the {permissions} permission. Ask an admin, or play in a "
                "channel where you can use `/blackjack play`.",
                "To play here you need the {permissions} permissions. Ask an admin, or play in a "
                "channel where you can use `/blackjack play`.",
                len(permissions),
            ).format(permissions=permission_names(permissions))
        case NoBot(link):
            return _(
                "This server has my commands, but I haven't been added to it, so I can't show a "
                "table. An admin can [add me](<{link}>)."
            ).format(link=link)
    return None
