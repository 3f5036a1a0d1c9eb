"""What a session needs of Discord. `bot.ui` provides it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.game.chips import PlayerId, PoolId
from bot.game.table.view import TableView
from bot.scheduler import OutsideFailure
from bot.store.displays import Place

_DISCORD_EPOCH_MILLISECONDS = 1_420_070_400_000


def time_of(discord_id: int) -> float:
    """When Discord made the message or interaction that has this id."""
    return ((discord_id >> 22) + _DISCORD_EPOCH_MILLISECONDS) / 1000


class Link(NamedTuple):
    """To a table's message."""

    server_id: int
    channel_id: int
    message_id: int


class Frame(NamedTuple):
    view: TableView
    deadlines: Mapping[int, float]  # For each clock's `since`, when it runs out.
    moved_to: Link | None = None  # For a message that the table has left.
    dealer_cards: int | None = None  # In a step of a reveal, how many have been turned.


class Trouble(Enum):
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    ARCHIVED = auto()  # Edits are refused, but posting wakes the thread.
    REFUSED = auto()  # Asking again soon will not help.
    PASSING = auto()


class Undelivered(OutsideFailure):
    def __init__(self, trouble: Trouble, detail: str = "") -> None:
        super().__init__(detail or trouble.name)
        self.trouble, self.is_passing = trouble, trouble is Trouble.PASSING


class TableReply(Protocol):
    """One interaction. It has a single response, and then a token that works for a while."""

    @property
    def place(self) -> Place: ...

    @property
    def clicked_message(self) -> int | None: ...

    @property
    def clicked_privately(self) -> bool:
        """Whether the clicked message is one that only the player sees."""

    @property
    def latest_message(self) -> int | None:
        """The newest in the channel as it was sent, if Discord said."""

    @property
    def sent_at(self) -> float:
        """By Discord's clock."""

    @property
    def pool(self) -> PoolId:
        """The pool that the tapped button's id names, or else the server's."""

    @property
    def roles(self) -> frozenset[int]:
        """Those of whoever sent it."""

    @property
    def answered(self) -> bool: ...

    def require_permissions(self) -> None:
        """Refuse if the channel's permissions would keep the table from being shown."""

    async def acknowledge(self) -> None: ...

    async def update_table(self, frame: Frame) -> None:
        """Respond by redrawing the clicked message."""

    async def post_table(self, frame: Frame) -> int:
        """Post a new public message, as the response or else by token, and return its id."""

    async def edit_table(self, message_id: int, frame: Frame) -> None:
        """Redraw, by token, the message that was clicked or one that it posted."""

    async def show_privately(self, frame: Frame) -> bool:
        """Draw in the private message that was clicked, or a new one. Returns whether it worked."""


class Channel(Protocol):
    def heard_since(self) -> float | None:
        """Since when, in the loop's time, taps here can reach the bot. None if they cannot."""

    async def post_table(self, frame: Frame) -> int: ...

    async def edit_table(self, message_id: int, frame: Frame) -> None: ...

    async def latest_message(self) -> int | None: ...

    async def hurry(
        self, players: tuple[PlayerId, ...], deadline: float, table: Link | None
    ) -> int:
        """Ping players whose time is running out. Like the next, returns the ping's id."""

    async def call(self, view: TableView, players: tuple[PlayerId, ...], table: Link | None) -> int:
        """Ping players whose seats are ready."""

    async def delete(self, message_id: int) -> None: ...
