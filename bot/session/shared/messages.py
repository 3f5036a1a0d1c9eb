"""Keeps track of a table's messages and whether the chat has buried them, and deletes old ones."""

import logging

from bot.engine import play
from bot.engine.core import Engine
from bot.session.ports import Channel, Link, Trouble, Undelivered
from bot.session.tasks import LogContext, Tasks
from bot.store.displays import Placement

log = logging.getLogger(__name__)

MOST_LITTER = 20
SWEEP_RETRY_SECONDS = 20
MOVED_NOTICE_SECONDS = 15  # A moved notice is deleted at the first sweep after this long.
MOST_REFUSALS = 60  # About an hour of trying.


class Messages:
    """Knows which message shows the table, and deletes its outdated messages (the litter)."""

    def __init__(self, where: LogContext, engine: Engine, channel: Channel, tasks: Tasks) -> None:
        self._where = where
        self._engine = engine
        self._channel = channel
        self._tasks = tasks
        self.message_id: int | None = None
        self.posted_at = 0.0
        self._litter: list[int] = []
        self._moved_notices: dict[int, float] = {}  # Messages the table just left, and when.
        self._kept: set[int] = set()
        self._covered: int | None = None  # The table's message, once something lies under it.
        self.turn_ping: int | None = None  # It was posted just after a check, so it hides no chat.
        self._sweeping = False
        self._sweep_after = 0.0
        self._refusals = 0
        self._saved: Placement | None = Placement()

    @property
    def tidy(self) -> bool:
        """Whether the placement is saved, and no old message is left to delete."""
        return self._saved == self._placement() and not (self._litter or self._moved_notices)

    @property
    def resting(self) -> bool:
        """Whether there is nothing more worth trying until the next start."""
        return self._saved == self._placement() and (self.tidy or self._refusals >= MOST_REFUSALS)

    @property
    def link(self) -> Link | None:
        server_id, channel_id, _ = self._where.place
        return Link(server_id, channel_id, self.message_id) if self.message_id else None

    @property
    def buried(self) -> bool:
        """Whether newer messages are thought to lie under the table's message."""
        return self.message_id is not None and self._covered == self.message_id

    def bury(self) -> None:
        """Note that something now lies under the table's message."""
        self._covered = self.message_id

    def note_latest(self, latest: int | None) -> None:
        """Note the channel's newest message. If it is unknown, the table counts as buried."""
        if latest is None or (latest > (self.message_id or 0) and latest != self.turn_ping):
            self.bury()

    async def ask_for_latest(self) -> None:
        """Ask Discord for the channel's newest message, to learn whether the table is buried."""
        asked_about = self.message_id
        try:
            latest = await self._channel.latest_message()
        except Undelivered:
            latest = None
        if asked_about == self.message_id:
            self.note_latest(latest)

    def is_moved_notice(self, message_id: int | None) -> bool:
        return message_id in self._moved_notices

    def restore(self, placement: Placement) -> None:
        self.message_id, self.posted_at = placement.message_id, placement.posted_at
        self._litter, self._saved = list(placement.litter), placement

    def table_is_now(self, message_id: int, *, moved_notice: bool = False) -> None:
        """Take a message as the table's, unless a newer one already is.

        The older of the two is deleted, but with `moved_notice` it first stays for a while.
        """
        if self.message_id is not None:
            older = min(self.message_id, message_id)
            if moved_notice:
                self._moved_notices[older] = self._engine.now()
            else:
                self._litter.append(older)
        if self.message_id is None or message_id > self.message_id:
            self.message_id, self.posted_at = message_id, self._engine.now()
        self._sweep_after = self._refusals = 0
        self.sweep()

    def recognise(self, clicked: int | None) -> bool:
        """Whether the clicked message is the table's.

        A message that is newer than the known one was posted just before a crash, so it is adopted.
        """
        if clicked is not None and clicked != self.message_id:
            self.table_is_now(clicked)
        return clicked == self.message_id

    def table_was_deleted(self, message_id: int) -> None:
        if self.message_id == message_id:
            self.message_id = None

    def keep(self, message_id: int) -> None:
        """Note another of the table's messages, so that a restart can clear it away."""
        self._kept.add(message_id)

    def discard(self, message_id: int) -> None:
        """Mark a kept message to be deleted at the next sweep."""
        self._kept.remove(message_id)
        self._litter.append(message_id)

    def sweep(self) -> None:
        """Save the placement if it has changed, and start deleting outdated messages."""
        for message_id, since in list(self._moved_notices.items()):
            if abs(self._engine.now() - since) >= MOVED_NOTICE_SECONDS:
                del self._moved_notices[message_id]
                self._litter.append(message_id)
        if (placement := self._placement()) != self._saved:
            self._saved = placement
            self._tasks.start(self._save(placement))
        due = self._engine.now() >= self._sweep_after and self._refusals < MOST_REFUSALS
        if self._litter and due and not self._sweeping:
            self._sweeping = True
            self._tasks.start(self._delete_litter())

    async def _delete_litter(self) -> None:
        try:
            while self._litter and await self._deleted(self._litter[0]):
                del self._litter[0]
        finally:
            self._sweeping = False
        del self._litter[:-MOST_LITTER]
        self.sweep()

    async def _deleted(self, message_id: int) -> bool:
        try:
            await self._channel.delete(message_id)
        except Undelivered as error:
            if error.trouble not in (Trouble.MESSAGE_GONE, Trouble.CHANNEL_GONE):
                self._sweep_after = self._engine.now() + SWEEP_RETRY_SECONDS
                self._refusals += error.trouble is not Trouble.PASSING
                return False
        return True

    def _placement(self) -> Placement:
        others = (*self._litter, *self._moved_notices, *self._kept)
        return Placement(self.message_id, self.posted_at, others)

    async def _save(self, placement: Placement) -> None:
        try:
            await self._engine.write(play.save_placement, self._where.table_id, placement)
        except Exception:
            self._saved = None
            raise
