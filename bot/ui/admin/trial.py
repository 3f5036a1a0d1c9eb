"""Tries in a channel all that a table does there, since permission bits do not prove access."""

import io
from collections.abc import Awaitable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeVar

import discord

from bot.session.ports import Trouble, Undelivered
from bot.store.tables import Place
from bot.ui import permissions
from bot.ui.admin.notes import allowed_channels
from bot.ui.failures import InvalidBody, deliver
from bot.ui.reply import Reply
from bot.ui.text import lines

T = TypeVar("T")

NOTE = "Checking that I can run a blackjack table here. This goes in a moment."


class Step(Enum):
    POST = auto()
    EDIT = auto()
    UPLOAD = auto()
    DELETE = auto()


class Finding(NamedTuple):
    failed: dict[Step, Undelivered] | None  # None in a forum, which holds no messages itself.
    lacking: list[str]


_FAILED = {
    Step.POST: "❌ I couldn't post in <#{channel}>.",
    Step.EDIT: "❌ I couldn't edit my message in <#{channel}>.",
    Step.UPLOAD: "❌ I couldn't upload a file in <#{channel}>.",
    Step.DELETE: "❌ I couldn't delete my message in <#{channel}>.",
}


async def run(reply: Reply, place: Place) -> Finding:
    interaction = reply.interaction
    lacking = permissions.missing_at(interaction, place)
    if isinstance(interaction.client.get_channel(place.channel_id), discord.ForumChannel):
        return Finding(None, lacking)
    channel = interaction.client.get_partial_messageable(place.channel_id, guild_id=place.server_id)
    failed: dict[Step, Undelivered] = {}

    async def attempt(step: Step, request: Awaitable[T]) -> T | None:
        try:
            return await deliver(request)
        except Undelivered as error:
            failed[step] = error
        except InvalidBody as error:
            failed[step] = Undelivered(Trouble.PASSING, str(error))
        return None

    if message := await attempt(Step.POST, channel.send(NOTE, silent=True)):
        await attempt(Step.EDIT, message.edit(content=f"-# {NOTE}"))
        file = discord.File(io.BytesIO(NOTE.encode()), "check.txt")
        upload = await attempt(Step.UPLOAD, channel.send(file=file, silent=True))
        for each in filter(None, (message, upload)):
            await attempt(Step.DELETE, each.delete())
        if place == reply.place and not reply.may_upload:  # Charts go by this, without trying.
            failed[Step.UPLOAD] = Undelivered(Trouble.REFUSED)
    return Finding(failed, lacking)


def report(finding: Finding, place: Place, allowed: Sequence[int]) -> str:
    on_list = not allowed or place.rules_channel in allowed
    return lines(
        *_outcome(finding, place),
        f"{'✅' if on_list else '❌'} {allowed_channels(allowed)}",
        None if on_list else "-# Add this one with `/blackjack-admin channels add`.",
    )


def _outcome(finding: Finding, place: Place) -> list[str]:
    where = f"<#{place.channel_id}>"
    if finding.failed is None and finding.lacking:
        return [f"❌ {_lack(finding.lacking, place)}"]
    if finding.failed is None:
        return [
            f"✅ I have the permissions that I need in {where}. Run this in a post to try them."
        ]
    if not finding.failed:
        return [f"✅ I posted, edited, uploaded and deleted a message in {where}."]
    return [
        f"{_FAILED[step].format(channel=place.channel_id)} {_remedy(step, error, finding, place)}"
        for step, error in finding.failed.items()
    ]


def _remedy(step: Step, error: Undelivered, finding: Finding, place: Place) -> str:
    if error.trouble is Trouble.PASSING:
        return "Discord had trouble of its own. Try again in a minute."
    if finding.lacking:
        return _lack(finding.lacking, place)
    if step is Step.UPLOAD:
        return (
            f"{_lack(['Attach Files'], place)} Tables do without it, but charts and records don't."
        )
    if step is Step.POST and place.parent_id:
        return (
            "If that thread is private, @mention me there to let me in. If it's locked, unlock "
            "it. Until then a table works there, but I can't ping anyone or clear old copies."
        )
    return f"Discord answered {error}."


def _lack(names: list[str], place: Place) -> str:
    settings = f"the settings of <#{place.rules_channel}>"
    return f"I lack {permissions.in_bold(names)}. Allow that in {settings}."
