"""The bot's one clock, which shows Discord's time whatever the host's says."""

import logging
import time
from datetime import timedelta
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

log = logging.getLogger(__name__)

# A Date header leaves out the fraction of its second, and Discord's own machines differ a little.
DATE_SLACK_SECONDS = 1.5
NOTABLE_SECONDS = 5


class DiscordClock:
    """A clock that follows Discord's time.

    Discord's answer to the login sets it, and the monotonic clock moves it on. Later answers and
    interactions correct it, for example after the host has been asleep.
    """

    def __init__(self) -> None:
        self._offset: float | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._request_sent)
        self.trace.on_request_end.append(self._answer_received)

    def now(self) -> float:
        """The time in seconds since 1970, by the host's clock until Discord has answered."""
        if self._offset is None:
            self._offset = discord.utils.utcnow().timestamp() - time.monotonic()
        return time.monotonic() + self._offset

    def catch_up(self, discord_time: float) -> None:
        """Move on to a time that Discord has shown, unless this clock is already past it."""
        if discord_time > self.now():
            self._set(discord_time)

    def _set(self, discord_time: float) -> None:
        if abs(error := self.now() - discord_time) > NOTABLE_SECONDS:
            out_by = timedelta(seconds=round(abs(error)))
            log.warning("This machine's clock is out by %s; using Discord's", out_by)
        self._offset = discord_time - time.monotonic()

    async def _request_sent(
        self, _: aiohttp.ClientSession, request: SimpleNamespace, __: object
    ) -> None:
        request.sent_at = self.now()

    async def _answer_received(
        self,
        _: aiohttp.ClientSession,
        request: SimpleNamespace,
        answer: aiohttp.TraceRequestEndParams,
    ) -> None:
        date = answer.response.headers.get("Date")
        if date and answer.url.path.startswith("/api/"):  # A file may come from a cache.
            answered_at = parsedate_to_datetime(date).timestamp()
            if request.sent_at > answered_at + DATE_SLACK_SECONDS:
                self._set(answered_at)
            else:
                self.catch_up(answered_at)
