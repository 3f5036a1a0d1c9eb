"""A Discord behind the sessions' ports that delays, reorders and refuses."""

import asyncio
import itertools
from dataclasses import dataclass

from bot.session.ports import Picture, Trouble, Undelivered


@dataclass
class Message:
    channel_id: int
    picture: Picture | None  # None for a ping.


class UnrulyDiscord:
    def __init__(self, chance, on_shown):
        self._chance, self._on_shown = chance, on_shown
        self._ids = itertools.count(1)
        self.messages = {}
        self.forbidden, self.deleted = set(), set()
        self.failure_rate = 0.0

    def tables_in(self, channel_id):
        return {i: m for i, m in self.messages.items() if m.channel_id == channel_id and m.picture}

    async def request(self, channel_id, effect):
        """Requests in flight together land in any order, and one that fails may have landed."""
        await self._travel()
        if channel_id in self.deleted:
            raise Undelivered(Trouble.CHANNEL_GONE)
        if channel_id in self.forbidden:
            raise Undelivered(Trouble.REFUSED)
        self._maybe_fail()
        result = effect()
        await self._travel()
        self._maybe_fail()
        return result

    async def post(self, channel_id, picture):
        def effect():
            message_id = next(self._ids)
            self.messages[message_id] = Message(channel_id, None)
            if picture:
                self._show(message_id, picture)
            return message_id

        return await self.request(channel_id, effect)

    async def edit(self, channel_id, message_id, picture):
        await self.request(channel_id, lambda: self._show(message_id, picture))

    async def delete(self, channel_id, message_id):
        await self.request(channel_id, lambda: self.messages.pop(self._existing(message_id)))

    def _show(self, message_id, picture):
        message = self.messages[self._existing(message_id)]
        self._on_shown(message, picture)
        message.picture = picture

    def _existing(self, message_id):
        if message_id not in self.messages:
            raise Undelivered(Trouble.MESSAGE_GONE)
        return message_id

    def _travel(self):
        return asyncio.sleep(
            self._chance.choice([0.02] * 10 + [0.3, 0.3, 4]) * self._chance.random()
        )

    def _maybe_fail(self):
        if self._chance.random() < self.failure_rate:
            raise Undelivered(Trouble.PASSING)


class Channel:
    def __init__(self, discord, place):
        self._discord, self._id = discord, place.channel_id

    async def post_table(self, picture):
        return await self._discord.post(self._id, picture)

    async def edit_table(self, message_id, picture):
        await self._discord.edit(self._id, message_id, picture)

    async def ping(self, players, deadline):
        return await self._discord.post(self._id, None)

    async def delete(self, message_id):
        await self._discord.delete(self._id, message_id)


class Answer:
    def __init__(self, discord, place, clicked_message=None):
        self._discord, self._id = discord, place.channel_id
        self.clicked_message = self._original = clicked_message
        self.answered = False

    async def acknowledge(self):
        self.answered = True
        await asyncio.sleep(0.03)

    async def update_table(self, picture):
        self._respond()
        await self.edit_table(picture)

    async def post_table(self, picture):
        self._respond()
        self._original = await self._discord.post(self._id, picture)
        return self._original

    async def edit_table(self, picture):
        assert self.answered
        await self._discord.edit(self._id, self._original, picture)

    def _respond(self):
        assert not self.answered, "an interaction has one response"
        self.answered = True
