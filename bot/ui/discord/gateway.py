"""What the bot knows of its link to Discord: whether it is up, and Discord's own time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 3  # After this long, Discord has told the sender that an interaction failed.
PROMPT_SECONDS = 1
# If nothing has looked prompt for this long, it is the host's clock that is out, not Discord slow.
DOUBT_SECONDS = 300


def sent_at(interaction: discord.Interaction) -> float:
    """By Discord's clock."""
    return ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


class Gateway:
    def __init__(self, client: commands.AutoShardedBot) -> None:
        self._client = client
        self._up_since: dict[int, float | None] = {}  # For each shard that has ever dropped.
        self._correction = 0.0
        self._prompt_at = 0.0
        client.add_listener(self._dropped, "on_shard_disconnect")
        client.add_listener(self._came_back, "on_shard_connect")
        client.add_listener(self._came_back, "on_shard_resumed")

    def now(self) -> float:
        """The host's time, set right by the times of the interactions so far."""
        return discord.utils.utcnow().timestamp() + self._correction

    def heard_since(self, server_id: int) -> float | None:
        """The loop's time when the server's shard last came back, or None while it is down."""
        return self._up_since.get((server_id >> 22) % (self._client.shard_count or 1), 0.0)

    def is_connected(self) -> bool:
        """On every shard."""
        return self._client.is_ready() and None not in self._up_since.values()

    async def is_alive(
        self, interaction: discord.Interaction, acknowledge: Callable[[], Awaitable[None]]
    ) -> bool:
        """Whether its sender still waits. A resumed connection replays those that have failed.

        One that looks late is acknowledged first, because only Discord can say for certain.
        """
        now = self.now()
        age, replayed = now - sent_at(interaction), not self._is_up(interaction)
        if -DEADLINE_SECONDS < age < PROMPT_SECONDS and not replayed:
            self._correction -= min(age, 0)
            self._prompt_at = now
            return True
        correction = self._correction - age
        await acknowledge()
        # Only a response that Discord accepted is done. `Responder.answered` counts a refused one.
        if not interaction.response.is_done():
            return False
        unexplained = abs(age) > DEADLINE_SECONDS
        if unexplained or (now - self._prompt_at > DOUBT_SECONDS and not replayed):
            if abs(correction - self._correction) > DEADLINE_SECONDS:
                log.warning("This machine's clock is out by %+.0f s; using Discord's", -correction)
            self._correction, self._prompt_at = correction, sent_at(interaction)
        return True

    def _is_up(self, interaction: discord.Interaction) -> bool:
        return self.heard_since(interaction.guild_id or 0) is not None

    async def _dropped(self, shard: int) -> None:
        self._up_since[shard] = None

    async def _came_back(self, shard: int) -> None:
        if shard in self._up_since:
            self._up_since[shard] = asyncio.get_running_loop().time()
