"""Spaces the bot's logins, so that no restart policy can use up what Discord allows in a day.

Discord resets the token of a bot that starts 1,000 gateway sessions in a day, and each shard starts
one. Discord also says how many are left and when the count resets, so nothing is stored here.
"""

import asyncio
import logging
import math

import discord

log = logging.getLogger(__name__)

DAY_SECONDS = 86_400
# Shares of the day's logins. A tenth can be used at once, and a tenth is held back for the other
# shards of the last start and for reconnections. The rest become available evenly through the day.
AT_ONCE, HELD_BACK = 0.1, 0.1
SHORTEST_WAIT_SECONDS = 5


async def wait_for_turn(client: discord.AutoShardedClient) -> None:
    """Return once the client, whose token Discord has accepted, may connect to the gateway."""
    while seconds := seconds_to_wait(limits := await client.fetch_session_start_limits()):
        log.warning(
            "Waiting %d seconds before connecting. This token has used %d of its %d logins for the "
            "day, and Discord resets a token that uses them all. Is the bot restarting in a loop?",
            seconds,
            limits.total - limits.remaining,
            limits.total,
        )
        await asyncio.sleep(seconds)


def seconds_to_wait(limits: discord.SessionStartLimits) -> int:
    """How long to wait so that logins keep to the day's pace.

    Restarting the bot does not lengthen the wait.
    """
    spare = limits.remaining / limits.total - HELD_BACK
    seconds_covered = DAY_SECONDS * spare / (1 - AT_ONCE - HELD_BACK)
    until_reset = limits.reset_after / 1000
    if seconds_covered > until_reset:
        return 0
    return max(math.ceil(until_reset - max(seconds_covered, 0)), SHORTEST_WAIT_SECONDS)
