"""Tests a channel by doing all that a table does there, as permissions do not prove access."""

import io
from collections.abc import Awaitable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import discord

from bot.features.admin.messages import allowed_channels
from bot.session.ports import Trouble, Undelivered
from bot.session.refusals import Permission
from bot.store.displays import Place
from bot.ui.discord import permissions
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.discord.reply import Reply
from bot.ui.words.language import _
from bot.ui.words.refusals.access import permission_names
from bot.ui.words.text import lines, sentences

T = TypeVar("T")


class Probe(Enum):
    """An operation that the check tries."""

    POST = auto()
    EDIT = auto()
    UPLOAD = auto()
    DELETE = auto()


class ChannelCheck(NamedTuple):
    """The operations that failed in a channel, and the permissions that the bot lacks there."""

    failed: dict[Probe, Undelivered] | None  # None in a forum, which holds no messages itself.
    lacking: list[Permission]

    @property
    def passed(self) -> bool:
        return not (self.lacking if self.failed is None else self.failed)

    @property
    def can_post(self) -> bool:
        return self.failed is not None and Probe.POST not in self.failed


async def run(reply: Reply, place: Place) -> ChannelCheck:
    """Try to post, edit, upload and delete in the channel."""
    interaction = reply.interaction
    lacking = permissions.missing_at(interaction, place)
    if isinstance(interaction.client.get_channel(place.channel_id), discord.ForumChannel):
        return ChannelCheck(None, lacking)
    channel = interaction.client.get_partial_messageable(place.channel_id, guild_id=place.server_id)
    failed: dict[Probe, Undelivered] = {}

    async def attempt(probe: Probe, request: Awaitable[T]) -> T | None:
        try:
            return await deliver(request)
        except Undelivered as error:
            failed[probe] = error
        except InvalidBody as error:
            failed[probe] = Undelivered(Trouble.PASSING, str(error))
        return None

    with reply.in_public():
        note = _("Checking that I can run a blackjack table here. I'll delete this in a moment.")
    if message := await attempt(Probe.POST, channel.send(note, silent=True)):
        await attempt(Probe.EDIT, message.edit(content=f"-# {note}"))
        file = discord.File(io.BytesIO(note.encode()), "check.txt")
        upload = await attempt(Probe.UPLOAD, channel.send(file=file, silent=True))
        for each in filter(None, (message, upload)):
            await attempt(Probe.DELETE, each.delete())
        if place == reply.place and not reply.may_upload:  # Charts rely on this alone.
            failed[Probe.UPLOAD] = Undelivered(Trouble.REFUSED)
    return ChannelCheck(failed, lacking)


class RequiredRole(NamedTuple):
    """The role that a member needs to play in a channel."""

    id: int
    is_deleted: bool


def report(
    check: ChannelCheck, place: Place, allowed: Sequence[int], required: RequiredRole | None
) -> str:
    """The check's result in words, with advice for each failure."""
    outcome = [*_outcome(check, place), _about_the_role(required, place) if required else None]
    is_locked = required and required.is_deleted
    if allowed and place.rules_channel not in allowed:
        advice = _("-# Allow this channel with `/blackjack-admin channels add`.")
        return lines(*outcome, f"❌ {allowed_channels(allowed)}", advice)
    # Under a failure, a tick would read as if the channel worked after all.
    return lines(
        *outcome, f"✅ {allowed_channels(allowed)}" if check.passed and not is_locked else None
    )


def _about_the_role(required: RequiredRole, place: Place) -> str:
    channel = f"<#{place.rules_channel}>"
    if required.is_deleted:
        return _(
            "❌ Nobody can play in {channel}, because the role that it requires was deleted. Run "
            "`/blackjack-admin roles require` there with another role. To let everyone play, run "
            "it with no role and tap **Switch off**."
        ).format(channel=channel)
    return _("✅ Only members with {role} can play in {channel}.").format(
        role=f"<@&{required.id}>", channel=channel
    )


def _outcome(check: ChannelCheck, place: Place) -> list[str]:
    where = f"<#{place.channel_id}>"
    if check.failed is None and check.lacking:
        return [f"❌ {_lack(check.lacking, place)}"]
    if check.failed is None:
        return [
            _(
                "✅ I have the permissions that I need in {channel}. Run this in a post to test "
                "them."
            ).format(channel=where)
        ]
    if not check.failed:
        return [
            _("✅ I posted, edited, uploaded and deleted a message in {channel}.").format(
                channel=where
            )
        ]
    return [
        sentences(_failure(probe, where), _remedy(probe, error, check, place))
        for probe, error in check.failed.items()
    ]


def _failure(probe: Probe, where: str) -> str:
    match probe:
        case Probe.POST:
            return _("❌ I couldn't post in {channel}.").format(channel=where)
        case Probe.EDIT:
            return _("❌ I couldn't edit my message in {channel}.").format(channel=where)
        case Probe.UPLOAD:
            return _("❌ I couldn't upload a file in {channel}.").format(channel=where)
        case Probe.DELETE:
            return _("❌ I couldn't delete my message in {channel}.").format(channel=where)


def _remedy(probe: Probe, error: Undelivered, check: ChannelCheck, place: Place) -> str:
    if error.trouble is Trouble.PASSING:
        return _("Discord had a problem. Try again in a minute.")
    if check.lacking:
        return _lack(check.lacking, place)
    if probe is Probe.UPLOAD:
        lack = _lack([Permission.ATTACH_FILES], place)
        return sentences(lack, _("Tables work without it, but charts and downloads don't."))
    if probe is Probe.POST and place.parent_id:
        return _(
            "If that thread is private, @mention me there to let me in. If it's locked, unlock "
            "it. Until then, a table works there, but I can't ping players or delete old tables."
        )
    return _("Discord answered {error}.").format(error=error)


def _lack(missing: list[Permission], place: Place) -> str:
    return _("I need {permissions}. Allow that in the settings of {channel}.").format(
        permissions=permission_names(missing), channel=f"<#{place.rules_channel}>"
    )
