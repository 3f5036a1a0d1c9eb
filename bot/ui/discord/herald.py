"""Posts what nobody's command is waiting for: the admins' log, and the winners.

What is still to be posted is in the database, so a restart or a lost channel loses none of it.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Coroutine
from contextlib import suppress
from secrets import token_hex
from typing import Any

import discord

from bot.engine import community, winners
from bot.engine.core import Engine
from bot.engine.transaction import Effects
from bot.game.refusals import Refusal
from bot.session.ports import Trouble, Undelivered
from bot.store import podiums, scores, tournaments
from bot.store.acts import Act
from bot.store.community import Holder, load, with_anything_to_post
from bot.store.podiums import Podium, PodiumKind
from bot.ui.admin import journal
from bot.ui.discord import champions
from bot.ui.discord.delivery import NO_PINGS
from bot.ui.discord.failures import InvalidBody, deliver
from bot.ui.discord.languages import Languages
from bot.ui.layout.components import Layout, Picture
from bot.ui.player import boards, tournament_results
from bot.ui.table.home_standings import standings_post
from bot.ui.words.language import speak, speaking
from bot.worker import pictures
from bot.worker.grader import Grader
from bot.worker.pool import Priority, Worker

log = logging.getLogger(__name__)

ACTS_A_POST = 10
RETRY_SECONDS = 60  # After trouble that may pass. A refusal waits for news, or the next round.
ROUND_SECONDS = 6 * 3600
WEEK_SLACK_SECONDS = 60  # For the week's last hands to be graded.
SETTLE_SECONDS = 5
NEWS_SECONDS = 7 * 86_400  # Winners who could not be announced by then are not.


class Herald:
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
        self._posting: dict[int, asyncio.Task[None]] = {}
        self._again: set[int] = set()
        self._retries: dict[int, asyncio.TimerHandle] = {}
        self.role_trouble: dict[int, Refusal | None] = {}
        self._champions: dict[int, set[Holder]] = {}  # So that no command waits for a read.
        self._in_doubt: dict[int, int] = {}  # How many acts were in a post that may have landed.
        self._rounds: asyncio.Task[None] | None = None
        self._stopped = False
        engine.listeners.append(self._committed)

    def start(self) -> None:
        self._rounds = asyncio.create_task(self._make_rounds())

    def stop(self) -> None:
        self._stopped = True
        for work in (self._rounds, *self._posting.values(), *self._retries.values()):
            if work:
                work.cancel()

    def wake(self, server_id: int) -> None:
        self._again.add(server_id)
        if not (self._stopped or server_id in self._posting):
            self._posting[server_id] = asyncio.create_task(self._post_all(server_id))

    async def settle(self, server_id: int) -> None:
        """Wait a little for what is being posted, so as to say how it went."""
        if posting := self._posting.get(server_id):
            await asyncio.wait([posting], timeout=SETTLE_SECONDS)

    async def restore_role(self, member: discord.Member) -> None:
        """Give the champion's role back to a champion who left the server and has returned."""
        server_id = member.guild.id
        for holder in self._champions.get(server_id, ()):
            has_lost_it = holder.player == member.id and not member.get_role(holder.role_id)
            if has_lost_it and not self.role_trouble.get(server_id):
                await self._engine.write(champions.note_role_lost, server_id, holder)

    async def say_farewell(self, server_id: int, act: Act) -> None:
        """Tell a log channel of the act that replaced it, or that act would go unseen there."""
        if (old := act.details.earlier_id) and old != act.details.channel_id:
            with suppress(Undelivered), speaking(self._languages.of_server(server_id)):
                await self._post(server_id, old, journal.log_post([act])[0], f"last-{act.id}")

    def _committed(self, effects: Effects) -> None:
        for server_id in effects.news_in:
            self.wake(server_id)

    async def _make_rounds(self) -> None:
        while True:
            with suppress(sqlite3.Error):  # The next round will do.
                for server_id in await self._engine.database.read(with_anything_to_post):
                    self.wake(server_id)
                    await self.settle(server_id)  # One at a time, to spare the global rate limit.
            now = self._engine.now()
            until_monday = scores.start_of(scores.week_of(now) + 1) - now
            await asyncio.sleep(min(ROUND_SECONDS, until_monday + WEEK_SLACK_SECONDS))

    async def _post_all(self, server_id: int) -> None:
        while server_id in self._again:
            self._again.remove(server_id)
            if guild := self._client.get_guild(server_id):
                speak(self._languages.of_server(server_id))
                await self._attempt(server_id, self._post_log(server_id))
                await self._attempt(server_id, self._post_winners(server_id))
                await self._attempt(server_id, self._move_role(guild))
        del self._posting[server_id]

    async def _attempt(self, server_id: int, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
            return
        except Undelivered as error:
            log.warning("server=%d: could not post news or give a role: %s", server_id, error)
            if error.trouble is not Trouble.PASSING:
                return
        except Exception as error:
            log.exception("server=%d: could not post news or give a role", server_id)
            if not isinstance(error, sqlite3.Error):
                return
        if retry := self._retries.get(server_id):
            retry.cancel()
        loop = asyncio.get_running_loop()
        self._retries[server_id] = loop.call_later(RETRY_SECONDS, self.wake, server_id)

    async def _post_log(self, server_id: int) -> None:
        while True:
            most = self._in_doubt.get(server_id, ACTS_A_POST)  # The same post, for the same nonce.
            channel_id, acts = await self._engine.read(community.unlogged, server_id, most)
            if not acts:
                return
            post, last = journal.log_post(acts)
            self._in_doubt[server_id] = len(acts)
            await self._post(
                server_id, channel_id, post, f"{channel_id % 10**6}-{acts[0].id}-{last}"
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
            if not (is_stale or error.trouble in (Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE)):
                return  # It is tried again.
            message_id = None
        await self._engine.write(lambda tx: podiums.note_posted(tx.db, podium, message_id))

    async def _announce(self, server_id: int, podium: Podium) -> int:
        if podium.kind is PodiumKind.HOME_GAME:
            return await self._show(server_id, podium, standings_post(podium))
        if podium.kind is not PodiumKind.TOURNAMENT:
            return await self._show(server_id, podium, boards.announcement(podium))
        if picture := await self._chart(server_id, podium):
            with suppress(InvalidBody):  # The result matters more than its chart.
                try:
                    return await self._show(
                        server_id, podium, tournament_results.result(podium, picture)
                    )
                except Undelivered as error:
                    if error.trouble is not Trouble.REFUSED:
                        raise
        return await self._show(server_id, podium, tournament_results.result(podium, None))

    async def _chart(self, server_id: int, podium: Podium) -> Picture | None:
        played = await self._engine.database.read(
            lambda db: tournaments.numbered(db, server_id, podium.number)
        )
        if not (played and played.state.stacks):
            return None
        labels, description = tournament_results.stack_chart(podium, played.state.stacks)
        try:
            png = await self._worker.run(pictures.stack_picture, labels, priority=Priority.CHART)
        except Refusal:
            return None
        return Picture("stacks.png", png, description)

    async def _show(self, server_id: int, podium: Podium, post: Layout) -> int:
        if not podium.message_id:
            return await self._post(
                server_id, podium.channel_id, post, f"{podium.kind}-{podium.id}"
            )
        channel = self._client.get_partial_messageable(podium.channel_id)
        message = channel.get_partial_message(podium.message_id)
        await deliver(message.edit(view=post, attachments=post.files(), allowed_mentions=NO_PINGS))
        return podium.message_id

    async def _move_role(self, guild: discord.Guild) -> None:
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
                guild.id, channel_id, journal.role_not_given(refusal), f"role-{token_hex(10)}"
            )

    async def _post(self, server_id: int, channel_id: int, post: Layout, nonce: str) -> int:
        """Discord drops a second post with the same nonce, as after a timeout or a crash."""
        channel = self._client.get_partial_messageable(channel_id, guild_id=server_id)
        sent = channel.send(view=post, files=post.files(), nonce=nonce, allowed_mentions=NO_PINGS)
        return (await deliver(sent)).id
