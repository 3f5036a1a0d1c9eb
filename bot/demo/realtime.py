"""Makes SimCord's clock follow the real one, by using private parts of its preview."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

import simcord
from simcord.preview import Preview

TICK_SECONDS = 0.2


async def run_in_real_time(
    env: simcord.Env, preview: Preview, each_tick: Callable[[], Awaitable[None]]
) -> None:
    """Keep SimCord's clock in step with the real one, until the page ends the preview session."""
    # SimCord allows one operation at a time, and a click in the middle of a tick freezes the tab.
    turn, act = asyncio.Lock(), preview._action
    shown = len(env.http_requests)

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        nonlocal shown
        async with turn:
            preview._advance_presentation_time()
            result = await act(context_id, body)
            # An action shows what it caused, unless the bot was still busy at its time limit.
            if result.get("dispatched") and result.get("settlement") == "settled":
                shown = len(env.http_requests)
            return result

    preview._action = act_in_turn  # type: ignore[method-assign]
    offset = env.now().timestamp() - time.time()
    closed = asyncio.create_task(preview.wait_closed())
    while not (await asyncio.wait([closed], timeout=TICK_SECONDS))[0]:
        async with turn:
            with suppress(TimeoutError):  # The bot was busy. The next tick makes up for it.
                await env.advance_time(max(0, time.time() + offset - env.now().timestamp()))
                await each_tick()
                # A click on a page that has just been refreshed is lost, so do it sparingly.
                if len(env.http_requests) > shown and not preview._closed:
                    await preview.refresh()
                    shown = len(env.http_requests)
