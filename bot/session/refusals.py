"""Why a session turned something down, or Discord would."""

from enum import Enum, auto

from bot.game.refusals import Cause


class SessionWhy(Enum):
    OLD_COPY = auto()
    CANNOT_SHOW = auto()
    SHUTTING_DOWN = auto()
    FLOODING = auto()
    SHARED_ALREADY = auto()
    NOT_POSTED = auto()


class SharedRecently(Cause, frozen=True):
    until: float


class MovedRecently(Cause, frozen=True):
    seconds: int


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
