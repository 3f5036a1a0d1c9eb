"""Sends a tournament's message and pings to its channel."""

from bot.features.tournaments import messages
from bot.features.tournaments.standings import Overview
from bot.game.chips import PlayerId
from bot.session.ports import Link
from bot.ui.discord.delivery import NO_PINGS, DiscordChannel
from bot.ui.discord.failures import deliver
from bot.ui.layout.components import Layout


class DiscordTournamentChannel(DiscordChannel):
    """A Discord channel that can also show a tournament."""

    async def post_tournament(self, overview: Overview) -> int:
        # Discord drops a second post with the same nonce, as after a timeout or a crash.
        # After a restore, an id may be reused, so the nonce also holds the start time.
        shown = overview.tournament
        nonce = f"{shown.id}-{int(shown.state.starts_at) % 10**6}-{(shown.message_id or 0) % 10**9}"
        post = self._channel.send(view=self._card(overview), nonce=nonce, allowed_mentions=NO_PINGS)
        return (await deliver(post)).id

    async def edit_tournament(self, message_id: int, overview: Overview) -> None:
        message = self._channel.get_partial_message(message_id)
        await deliver(message.edit(view=self._card(overview), allowed_mentions=NO_PINGS))

    async def start_tournament(self, entrants: tuple[PlayerId, ...], card: Link | None) -> int:
        with self._speaking():
            return await self._ping(entrants, messages.started(entrants, card))

    def _card(self, overview: Overview) -> Layout:
        with self._speaking():
            return messages.card(overview)
