"""Why a session turned something down, or Discord would."""

from enum import Enum, auto

from bot.game.refusals import Cause
from bot.session.ports import Link


class SessionWhy(Enum):
    CANNOT_SHOW = auto()
    SHUTTING_DOWN = auto()
    FLOODING = auto()
    SHARED_ALREADY = auto()
    NOT_POSTED = auto()
    SOLO_TABLE_GONE = auto()
    QUALIFYING_TABLE_GONE = auto()
    HAND_IS_SOLO = auto()


class SharedRecently(Cause, frozen=True):
    until: float


class OldCopy(Cause, frozen=True):
    table: Link | None


class MovedRecently(Cause, frozen=True):
    seconds: int
    table: Link


class TableInUse(Cause, frozen=True):
    table: Link


class Permission(Enum):
    """Each value is Discord's own name for it."""

    VIEW_CHANNEL = "view_channel"
    SEND_MESSAGES = "send_messages"
    SEND_IN_THREADS = "send_messages_in_threads"
    CONNECT = "connect"
    ATTACH_FILES = "attach_files"
    USE_COMMANDS = "use_application_commands"


class BotLacks(Cause, frozen=True):
    permissions: list[Permission]


class MemberLacks(Cause, frozen=True):
    permissions: list[Permission]


class NoBot(Cause, frozen=True):
    link: str


class CannotPostIn(Cause, frozen=True):
    channel: int
    permissions: list[Permission]
