"""What a session needs of Discord. `bot.ui` provides it."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, Protocol

from bot.game.chips import PlayerId, PoolId
from bot.game.people import Person
from bot.game.table.view import TableView
from bot.scheduler import OutsideFailure
from bot.store.displays import Place

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for 15 minutes.
_DISCORD_EPOCH_MILLISECONDS = 1_420_070_400_000


def time_of(discord_id: int) -> float:
    """When Discord made the message or interaction that has this id."""
    return ((discord_id >> 22) + _DISCORD_EPOCH_MILLISECONDS) / 1000


class Link(NamedTuple):
    """The address of a message, such as a table's."""

    server_id: int
    channel_id: int
    message_id: int


class Frame(NamedTuple):
    """Everything that is needed to draw a table's message once."""

    view: TableView
    deadlines: Mapping[int, float]  # For each clock's `since`, when it runs out.
    moved_to: Link | None = None  # The new message, when drawing one that the table has left.
    dealer_cards: int | None = None  # In a step of a reveal, how many have been turned.
    owner: Person | None = None  # The player, when their own table is drawn in public.


class Trouble(Enum):
    """Why Discord did not deliver a request."""

    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    ARCHIVED = auto()  # Edits are refused, but posting wakes the thread.
    REFUSED = auto()  # Asking again soon will not help.
    PASSING = auto()  # A temporary failure, so asking again may work.


class Undelivered(OutsideFailure):
    """A request to Discord failed. `trouble` says why."""

    def __init__(self, trouble: Trouble, detail: str = "") -> None:
        super().__init__(detail or trouble.name)
        self.trouble, self.is_passing = trouble, trouble is Trouble.PASSING


class TableReply(Protocol):
    """One interaction. It has a single response, and then a token that works for a while."""

    for_the_channel: bool  # The member is playing at their own table in public.
    public_table: int | None  # The public message of theirs that this tapped or has posted.
    showed_table: bool

    @property
    def place(self) -> Place: ...

    @property
    def clicked_message(self) -> int | None: ...

    @property
    def clicked_privately(self) -> bool:
        """Whether the clicked message is one that only the player sees."""

    @property
    def at_own_table(self) -> bool:
        """Whether the clicked message belongs to a table that only this member plays at."""

    @property
    def latest_message(self) -> int | None:
        """The channel's newest message when the interaction was sent, if Discord said."""

    @property
    def sent_at(self) -> float:
        """When the interaction was sent, by Discord's clock."""

    @property
    def pool(self) -> PoolId:
        """The pool that the tapped button's id names, or else the server's."""

    @property
    def roles(self) -> frozenset[int]:
        """The roles of the member who sent the interaction."""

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
        """Redraw, by token, the message that was clicked or one that this interaction posted."""

    async def show_privately(self, frame: Frame) -> bool:
        """Draw in the private message that was clicked, or a new one. Returns whether it worked."""

    async def show_publicly(self, frame: Frame) -> int | None:
        """Draw an own table in `public_table`, or post one. Returns its id, if that worked."""

    async def delete_public_table(self) -> None: ...

    async def delete_message(self) -> None:
        """Delete the private message that was clicked."""


class Channel(Protocol):
    """A table's channel, which the bot can use without an interaction."""

    def heard_since(self) -> float | None:
        """The loop time since which taps here have reached the bot, or None if they cannot."""

    async def post_table(self, frame: Frame) -> int: ...

    async def edit_table(self, message_id: int, frame: Frame) -> None: ...

    async def latest_message(self) -> int | None: ...

    async def hurry(
        self, players: tuple[PlayerId, ...], deadline: float, table: Link | None
    ) -> int:
        """Ping players whose time is running out, and return the ping's message id."""

    async def call(self, view: TableView, players: tuple[PlayerId, ...], table: Link | None) -> int:
        """Ping players whose seats are ready, and return the ping's message id."""

    async def delete(self, message_id: int) -> None: ...
