"""Posts what nobody's command is waiting for: the admins' log, and the winners.

What is still to be posted is in the database, so a restart or a lost channel loses none of it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from secrets import token_hex

import discord

from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.features.admin import community, log_messages
from bot.features.coaching.grader import Grader
from bot.features.seasons import boards, champions, winners
from bot.features.tournaments import results, store
from bot.game.refusals import Refusal
from bot.session.ports import Trouble, Undelivered
from bot.session.posts import bring_up_to_date
from bot.store import podiums, scores
from bot.store.audit_log import AdminAction
from bot.store.community import Holder, load, with_anything_to_post
from bot.store.podiums import Podium, PodiumKind
from bot.ui.discord.delivery import NO_PINGS
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.discord.languages import Languages
from bot.ui.layout.components import Layout, Picture
from bot.ui.table.home_standings import standings_post
from bot.ui.words.language import speak, speaking
from bot.worker import pictures
from bot.worker.pool import Priority, Worker

log = logging.getLogger(__name__)

ACTIONS_A_POST = 10
ROUND_SECONDS = 6 * 3600
WEEK_SLACK_SECONDS = 60  # For the week's last hands to be graded.
SETTLE_SECONDS = 5
NEWS_SECONDS = 7 * 86_400  # After this long, it stops trying to announce winners.


class Announcer:
    """Posts each server's audit log and winners, and moves the champion's role."""

    def __init__(
        self,
        client: discord.Client,
        engine: Engine,
        worker: Worker,
        grader: Grader,
        languages: Languages,
    ) -> None:
        self._client, self._engine, self._worker, self._grader = client, engine, worker, grader
        self._languages = languages
        self._scheduler = engine.scheduler
        # Each is a job of its own, so that one which fails holds up neither of the others.
        self._duties = {
            "log": self._post_log,
            "winners": self._post_winners,
            "role": self._move_role,
        }
        self.role_trouble: dict[int, Refusal | None] = {}
        self._champions: dict[int, set[Holder]] = {}  # So that no command waits for a read.
        self._in_doubt: dict[int, int] = {}  # How many actions were in a post that may have landed.
        engine.listeners.append(self._committed)

    def start(self) -> None:
        self._scheduler.schedule("looking for news", self._look_for_news)

    def wake(self, server_id: int) -> None:
        """Schedule the posting of a server's log and winners, and the moving of its role."""
        for duty, work in self._duties.items():
            self._scheduler.schedule(_job(server_id, duty), partial(self._do, work, server_id))

    async def settle(self, server_id: int) -> None:
        """Wait briefly for a server's posts to finish, so that a reply can say how they went."""
        jobs = (_job(server_id, duty) for duty in self._duties)
        await asyncio.gather(*(self._scheduler.wait_for_run(job, SETTLE_SECONDS) for job in jobs))

    async def restore_role(self, member: discord.Member) -> None:
        """Give the champion's role back to a champion who left the server and has returned."""
        server_id = member.guild.id
        for holder in self._champions.get(server_id, ()):
            has_lost_it = holder.player == member.id and not member.get_role(holder.role_id)
            if has_lost_it and not self.role_trouble.get(server_id):
                await self._engine.write(champions.note_role_lost, server_id, holder)

    async def say_farewell(self, server_id: int, action: AdminAction) -> None:
        """Tell a log channel of the action that replaced it, which would otherwise go unseen."""
        if (old := action.details.earlier_id) and old != action.details.channel_id:
            with suppress(Undelivered), speaking(self._languages.of_server(server_id)):
                await self._post(
                    server_id, old, log_messages.log_post([action])[0], f"last-{action.id}"
                )

    def _committed(self, effects: Effects) -> None:
        for server_id in effects.news_in:
            self.wake(server_id)

    async def _look_for_news(self) -> float:
        for server_id in await self._engine.database.read(with_anything_to_post):
            self.wake(server_id)
            await self.settle(server_id)  # One at a time, to spare the global rate limit.
        now = self._engine.now()
        until_monday = scores.start_of(scores.week_of(now) + 1) - now
        return min(ROUND_SECONDS, until_monday + WEEK_SLACK_SECONDS)

    async def _do(self, work: Callable[[int], Awaitable[None]], server_id: int) -> None:
        if self._client.get_guild(server_id):
            speak(self._languages.of_server(server_id))
            await work(server_id)

    async def _post_log(self, server_id: int) -> None:
        while True:
            # A retry must hold the same actions, so that it has the same nonce.
            most = self._in_doubt.get(server_id, ACTIONS_A_POST)
            channel_id, actions = await self._engine.read(community.unlogged, server_id, most)
            if not actions:
                return
            post, last = log_messages.log_post(actions)
            self._in_doubt[server_id] = len(actions)
            await self._post(
                server_id, channel_id, post, f"{channel_id % 10**6}-{actions[0].id}-{last}"
            )
            await self._engine.write(community.note_logged, server_id, channel_id, last)
            del self._in_doubt[server_id]

    async def _post_winners(self, server_id: int) -> None:
        if await self._engine.read(winners.is_week_due, server_id):
            await self._grader.freshen()
            await self._engine.write(winners.end_week, server_id)
        for podium in await self._engine.read(lambda tx: podiums.unposted(tx.db, server_id)):
            await self._post_podium(server_id, podium)

    async def _post_podium(self, server_id: int, podium: Podium) -> None:
        message_id = podium.message_id
        try:
            message_id = await self._announce(server_id, podium)
        except Undelivered as error:
            if error.trouble is Trouble.PASSING:
                raise
            log.warning("server=%d: could not post the winners: %s", server_id, error)
            is_stale = not message_id and self._engine.now() > podium.ended_at + NEWS_SECONDS
            if not (is_stale or error.trouble is Trouble.CHANNEL_GONE):
                return  # It is tried again.
            message_id = None
        await self._engine.write(lambda tx: podiums.note_posted(tx.db, podium, message_id))

    async def _announce(self, server_id: int, podium: Podium) -> int | None:
        if podium.kind is PodiumKind.HOME_GAME:
            return await self._show(server_id, podium, standings_post(podium))
        if podium.kind is not PodiumKind.TOURNAMENT:
            return await self._show(server_id, podium, boards.announcement(podium))
        if picture := await self._chart(server_id, podium):
            with suppress(InvalidBody):  # The result matters more than its chart.
                try:
                    return await self._show(server_id, podium, results.result(podium, picture))
                except Undelivered as error:
                    if error.trouble is not Trouble.REFUSED:
                        raise
        return await self._show(server_id, podium, results.result(podium, None))

    async def _chart(self, server_id: int, podium: Podium) -> Picture | None:
        played = await self._engine.database.read(
            lambda db: store.numbered(db, server_id, podium.number)
        )
        if not (played and played.state.stacks):
            return None
        labels, description = results.stack_chart(podium, played.state.stacks)
        try:
            png = await self._worker.run(pictures.stack_picture, labels, priority=Priority.CHART)
        except Refusal:
            return None
        return Picture("stacks.png", png, description)

    async def _show(self, server_id: int, podium: Podium, post: Layout) -> int | None:
        """Post or edit a podium's announcement. One that somebody deleted is not posted again."""
        channel = self._client.get_partial_messageable(podium.channel_id)

        async def edit(message_id: int) -> None:
            message = channel.get_partial_message(message_id)
            await deliver(
                message.edit(view=post, attachments=post.files(), allowed_mentions=NO_PINGS)
            )

        send = partial(self._post, server_id, podium.channel_id, post, f"{podium.kind}-{podium.id}")
        return await bring_up_to_date(podium.message_id, edit, None if podium.message_id else send)

    async def _move_role(self, server_id: int) -> None:
        guild = self._client.get_guild(server_id)
        assert guild
        assert self._client.application_id
        due = self._champions[guild.id] = await self._engine.read(champions.due_the_role, guild.id)
        refusal = await champions.move_role(self._engine, guild, self._client.application_id, due)
        earlier, self.role_trouble[guild.id] = self.role_trouble.get(guild.id), refusal
        is_news = refusal and not (earlier and earlier.why == refusal.why)
        channel_id = (
            await self._engine.database.read(lambda db: load(db, guild.id))
        ).log_channel_id
        if refusal and is_news and channel_id:
            # A nonce is the bot's across all servers, and holds 25 characters.
            await self._post(
                guild.id, channel_id, log_messages.role_not_given(refusal), f"role-{token_hex(10)}"
            )

    async def _post(self, server_id: int, channel_id: int, post: Layout, nonce: str) -> int:
        """Send a post, and return its message id.

        Discord drops a second post with the same nonce, as after a timeout or a crash.
        """
        channel = self._client.get_partial_messageable(channel_id, guild_id=server_id)
        sent = channel.send(view=post, files=post.files(), nonce=nonce, allowed_mentions=NO_PINGS)
        return (await deliver(sent)).id


def _job(server_id: int, duty: str) -> str:
    return f"server={server_id}: keeping the {duty} up to date"
