"""Why a session turned something down."""

from enum import Enum, auto


class SessionWhy(Enum):
    OLD_COPY = auto()
    CANNOT_SHOW = auto()
    MOVED_RECENTLY = auto()
    SHUTTING_DOWN = auto()
    FLOODING = auto()
