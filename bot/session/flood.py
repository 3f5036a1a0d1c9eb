"""Slows a member who floods the bot, so that the database and Discord's limits serve everyone."""

import asyncio
from collections import Counter

from bot.game.chips import PlayerId

BURST, PER_SECOND = 60, 2
AT_ONCE = 8
DELAY_SECONDS = 0.5
_SWEEP_SECONDS = 300


class FloodGuard:
    """Slows a member who is past a burst to one interaction at a time, each after a pause."""

    def __init__(self) -> None:
        self._paid_off_at: dict[PlayerId, float] = {}
        self._in_flight: Counter[PlayerId] = Counter()
        self._swept_at = 0.0

    async def admit(self, member: PlayerId) -> bool:
        """Decide whether to serve an interaction, pausing first if its member is flooding.

        An admitted interaction counts as in flight until the calling task ends.
        """
        now = asyncio.get_running_loop().time()
        self._sweep(now)
        owed = max(0, self._paid_off_at.get(member, 0) - now)
        flooding = owed >= BURST / PER_SECOND
        if self._in_flight[member] >= (1 if flooding else AT_ONCE):
            return False
        self._paid_off_at[member] = now + min(owed, BURST / PER_SECOND) + 1 / PER_SECOND
        self._in_flight[member] += 1
        task = asyncio.current_task()
        assert task
        task.add_done_callback(lambda _: self._landed(member))
        if flooding:
            await asyncio.sleep(DELAY_SECONDS)
        return True

    def forgive(self, member: PlayerId) -> None:
        """Stop counting an interaction that moved a game on, because quick play is not flooding."""
        if member in self._paid_off_at:
            self._paid_off_at[member] -= 1 / PER_SECOND

    def _landed(self, member: PlayerId) -> None:
        self._in_flight[member] -= 1
        if not self._in_flight[member]:
            del self._in_flight[member]

    def _sweep(self, now: float) -> None:
        if now - self._swept_at > _SWEEP_SECONDS:
            self._swept_at = now
            self._paid_off_at = {who: at for who, at in self._paid_off_at.items() if at > now}
