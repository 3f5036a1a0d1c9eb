"""The reasons for which a session refuses a command, or Discord would refuse it."""

from enum import Enum, auto

from bot.game.refusals import Cause
from bot.session.ports import Link


class SessionWhy(Enum):
    """The sessions' refusals that carry no further facts."""

    CANNOT_SHOW = auto()
    SHUTTING_DOWN = auto()
    FLOODING = auto()
    SHARED_ALREADY = auto()
    NOT_POSTED = auto()
    SOLO_TABLE_GONE = auto()
    QUALIFYING_TABLE_GONE = auto()
    PRACTICE_TABLE_GONE = auto()
    SHARED_HAND_OVER = auto()


class SharedRecently(Cause, frozen=True):
    """The member or the channel has reached the limit on shared rounds for now."""

    until: float


class OldCopy(Cause, frozen=True):
    """The tapped message is an old copy of the table. `table` links to the current one."""

    table: Link | None


class MovedRecently(Cause, frozen=True):
    """The table was moved a moment ago, and can be moved again in `seconds`."""

    seconds: int
    table: Link


class TableInUse(Cause, frozen=True):
    """Others are playing at the table, so someone who is not at it may not move it."""

    table: Link


class Permission(Enum):
    """A Discord permission that the bot or a member needs. Each value is Discord's name for it."""

    VIEW_CHANNEL = "view_channel"
    SEND_MESSAGES = "send_messages"
    SEND_IN_THREADS = "send_messages_in_threads"
    CONNECT = "connect"
    ATTACH_FILES = "attach_files"
    USE_COMMANDS = "use_application_commands"


class BotLacks(Cause, frozen=True):
    """The bot lacks these permissions in this channel."""

    permissions: list[Permission]


class MemberLacks(Cause, frozen=True):
    """The member lacks these permissions in this channel."""

    permissions: list[Permission]


class NoBot(Cause, frozen=True):
    """The bot is not a member of the server. `link` invites it."""

    link: str


class CannotPostIn(Cause, frozen=True):
    """The bot lacks the permissions to post in the given channel."""

    channel: int
    permissions: list[Permission]
