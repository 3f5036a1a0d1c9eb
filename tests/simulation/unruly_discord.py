"""A Discord behind the sessions' ports that delays, reorders, hangs and refuses."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass

from bot.features.tournaments.messages import card
from bot.game.people import Person
from bot.game.refusals import Refusal
from bot.session.ports import Frame, Trouble, Undelivered
from bot.session.refusals import BotLacks, Permission
from bot.ui.table.message import table_message
from bot.ui.table.style import TERSE
from tests.simulation.machine import EPOCH
from tests.wire.messages import walk


def loop_time():
    return asyncio.get_running_loop().time()


@dataclass
class Message:
    channel_id: int
    frame: Frame | None  # None for a ping.
    private: bool = False
    owner: Person | None = None  # Of an own table that is shown in public.

    def ids(self):
        parts = walk(table_message(self.frame, [TERSE]).to_components())
        return {part["custom_id"] for part in parts if "custom_id" in part}


class UnrulyDiscord:
    def __init__(self, chance, auditor, on_shown):
        self._chance, self._auditor, self._on_shown = chance, auditor, on_shown
        self._ids = itertools.count(1)
        self.messages, self.latest = {}, {}
        self.forbidden, self.deleted = set(), set()
        self.private = set()  # Threads in which only tokens work.
        self.failure_rate = self.hang_rate = 0.0
        self.heard_since = 0.0  # None while the gateway is down.

    def tables_in(self, channel_id):
        public = ((i, m) for i, m in self.messages.items() if m.frame and not m.private)
        return {i: m for i, m in public if m.channel_id == channel_id and not m.owner}

    def private_tables(self):
        return {i: m for i, m in self.messages.items() if m.private}

    def public_own_tables(self):
        return {i: m for i, m in self.messages.items() if m.owner}

    def chat(self, channel_id):
        self.latest[channel_id] = next(self._ids)

    async def show_privately(self, channel_id, message_id, frame):
        """A response needs no access to the channel. Only a table's last few messages are kept."""
        sent_at, stake_key = loop_time(), -frame.view.id
        await self._travel(stake_key)
        self._maybe_fail(stake_key)
        if message_id is None:
            message_id = next(self._ids)
            self.messages[message_id] = Message(channel_id, None, private=True)
            for dismissed in list(self.private_tables())[:-8]:
                del self.messages[dismissed]
        if message := self.messages.get(message_id):
            self._on_shown(message, frame)
            message.frame = frame
        self._auditor.stakes.shown(stake_key, sent_at)

    async def show_publicly(self, channel_id, message_id, frame):
        """An own table's post or edit, by a response or a token. Returns the message's id."""
        sent_at, stake_key = loop_time(), -frame.view.id
        await self._travel(stake_key)
        if channel_id in self.deleted | self.forbidden:
            raise Undelivered(Trouble.REFUSED)
        self._maybe_fail(stake_key)
        if message_id is None:
            message_id = self.latest[channel_id] = next(self._ids)
            self.messages[message_id] = Message(channel_id, None, owner=frame.owner)
        message = self.messages[self._existing(message_id)]
        self._on_shown(message, frame)
        message.frame = frame
        self._auditor.stakes.shown(stake_key, sent_at)
        return message_id

    async def request(self, channel_id, effect, by_token):
        """Requests in flight together land in any order, and one that fails may have landed."""
        await self._travel(channel_id)
        if channel_id in self.deleted:
            raise Undelivered(Trouble.CHANNEL_GONE)
        if channel_id in self.forbidden or (channel_id in self.private and not by_token):
            raise Undelivered(Trouble.REFUSED)
        self._maybe_fail(channel_id)
        result = effect()
        await self._travel(channel_id)
        self._maybe_fail(channel_id)
        return result

    async def post(self, channel_id, frame, by_token=False):
        sent_at = loop_time()

        def effect():
            message_id = self.latest[channel_id] = next(self._ids)
            self.messages[message_id] = Message(channel_id, None)
            if frame:
                self._show(message_id, frame, sent_at)
            return message_id

        return await self.request(channel_id, effect, by_token)

    async def edit(self, channel_id, message_id, frame, by_token=False):
        sent_at = loop_time()
        await self.request(channel_id, lambda: self._show(message_id, frame, sent_at), by_token)

    async def delete(self, channel_id, message_id, by_token=False):
        await self.request(
            channel_id, lambda: self.messages.pop(self._existing(message_id)), by_token
        )

    def _show(self, message_id, frame, sent_at):
        message = self.messages[self._existing(message_id)]
        self._on_shown(message, frame)
        if not frame.moved_to:
            self._auditor.stakes.shown(message.channel_id, sent_at)
        message.frame = frame

    def _existing(self, message_id):
        if message_id not in self.messages:
            raise Undelivered(Trouble.MESSAGE_GONE)
        return message_id

    def _travel(self, channel_id):
        if self._chance.random() < self.hang_rate:
            self._auditor.stakes.upset(channel_id)
            return asyncio.sleep(self._chance.choice([15, 300]))
        return asyncio.sleep(
            self._chance.choice([0.02] * 10 + [0.3, 0.3, 4]) * self._chance.random()
        )

    def _maybe_fail(self, channel_id):
        if self._chance.random() < self.failure_rate:
            self._auditor.stakes.upset(channel_id)
            raise Undelivered(Trouble.PASSING)


class Channel:
    def __init__(self, discord, place):
        self._discord, self._id = discord, place.channel_id

    def heard_since(self):
        return self._discord.heard_since

    async def post_table(self, frame):
        return await self._discord.post(self._id, frame)

    async def edit_table(self, message_id, frame):
        await self._discord.edit(self._id, message_id, frame)

    async def latest_message(self):
        return await self._discord.request(
            self._id, lambda: self._discord.latest.get(self._id), False
        )

    async def hurry(self, players, deadline, table):
        return await self._discord.post(self._id, None)

    async def call(self, view, players, table):
        return await self._discord.post(self._id, None)

    async def post_tournament(self, overview):
        assert card(overview)
        return await self._discord.post(self._id, None)

    async def edit_tournament(self, message_id, overview):
        assert card(overview)
        await self._discord.request(self._id, lambda: self._discord._existing(message_id), False)

    async def start_tournament(self, entrants, card):
        return await self._discord.post(self._id, None)

    async def delete(self, message_id):
        await self._discord.delete(self._id, message_id)


class Answer:
    def __init__(self, discord, place, clicked_message=None, pool=0, *, public_for=None):
        """`public_for` is a player who asks for their own table in public, or taps it there."""
        self._discord, self._id = discord, place.channel_id
        self.place, self.clicked_message = place, clicked_message
        self.clicked_privately = clicked_message in discord.private_tables()
        self.at_own_table = self.clicked_privately or bool(public_for and clicked_message)
        self._owner, self.for_the_channel, self.showed_table = public_for, bool(public_for), False
        self.public_table = clicked_message if public_for else None
        self.latest_message = discord.latest.get(self._id)
        self.sent_at = EPOCH + loop_time()
        self.answered, self.roles, self.pool = False, frozenset(), pool
        self._editable = {clicked_message}

    def require_permissions(self):
        if self._id in self._discord.forbidden:
            raise Refusal(BotLacks([Permission.VIEW_CHANNEL]))

    async def acknowledge(self):
        self.answered = True
        await asyncio.sleep(0.03)

    async def update_table(self, frame):
        assert not self.answered, "an interaction has one response"
        self.answered = True
        await self.edit_table(self.clicked_message, frame)

    async def show_publicly(self, frame):
        with suppress(Undelivered):
            self._use_token()
            self.answered, frame = True, frame._replace(owner=self._owner)
            self.public_table = await self._discord.show_publicly(
                self._id, self.public_table, frame
            )
            self.showed_table = True
            return self.public_table
        return None

    async def delete_public_table(self):
        self._use_token()
        await self._discord.delete(self._id, self.public_table, by_token=True)

    async def show_privately(self, frame):
        self.answered = self.showed_table = True
        message_id = self.clicked_message if self.clicked_privately else None
        with suppress(Undelivered):
            await self._discord.show_privately(self._id, message_id, frame)
            return True
        return False

    async def post_table(self, frame):
        self._use_token()
        self.answered = True
        message_id = await self._discord.post(self._id, frame, by_token=True)
        self._editable.add(message_id)
        return message_id

    async def edit_table(self, message_id, frame):
        assert self.answered, "a token works only after the response"
        assert message_id in self._editable, "a token edits only its own messages"
        self._use_token()
        await self._discord.edit(self._id, message_id, frame, by_token=True)

    def _use_token(self):
        if EPOCH + loop_time() > self.sent_at + 900:
            raise Undelivered(Trouble.REFUSED)
