"""The bot's link to Discord: whether it is up, and whether an interaction came in time."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.session.ports import time_of
from bot.ui.discord.clock import DiscordClock

PROMPT_SECONDS = 1  # Discord waits three seconds. An older interaction looks late.


class Gateway:
    """Tracks each shard's connection, and checks whether an interaction can still be answered."""

    def __init__(self, client: commands.AutoShardedBot, clock: DiscordClock) -> None:
        self._client, self._clock = client, clock
        self._up_since: dict[int, float | None] = {}  # For each shard that has ever dropped.
        client.add_listener(self._dropped, "on_shard_disconnect")
        client.add_listener(self._came_back, "on_shard_connect")
        client.add_listener(self._came_back, "on_shard_resumed")

    def heard_since(self, server_id: int) -> float | None:
        """The loop's time when the server's shard last came back, or None while it is down."""
        return self._up_since.get((server_id >> 22) % (self._client.shard_count or 1), 0.0)

    def is_connected(self) -> bool:
        """Whether the bot is ready and every shard is connected."""
        return self._client.is_ready() and None not in self._up_since.values()

    async def is_alive(
        self, interaction: discord.Interaction, acknowledge: Callable[[], Awaitable[None]]
    ) -> bool:
        """Whether Discord is still waiting for the answer to an interaction.

        A resumed connection replays interactions that have already failed. An interaction that
        looks late is acknowledged first, because only Discord can say for certain.
        """
        sent_at = time_of(interaction.id)
        self._clock.catch_up(sent_at)
        if self._clock.now() - sent_at < PROMPT_SECONDS and self._is_up(interaction):
            return True
        await acknowledge()
        # Only a response that Discord accepted is done. `Reply.answered` counts a refused one.
        return interaction.response.is_done()

    def _is_up(self, interaction: discord.Interaction) -> bool:
        return self.heard_since(interaction.guild_id or 0) is not None

    async def _dropped(self, shard: int) -> None:
        self._up_since[shard] = None

    async def _came_back(self, shard: int) -> None:
        if shard in self._up_since:
            self._up_since[shard] = asyncio.get_running_loop().time()
