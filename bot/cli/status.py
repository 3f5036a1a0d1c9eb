"""`blackjack-bot status`, and the pulse that a running bot keeps for it."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from bot import __version__
from bot.cli.exits import FAILED, SUCCESS
from bot.config import load_settings
from bot.session.health import Failure, Recent
from bot.store import daily_backups
from bot.store.locking import is_in_use, pulse_of

PULSE_SECONDS = 5
OVERDUE_SECONDS = 30
FEWEST_FAILURES = 3  # One or two may be a passing fault, however quiet the bot is.
FAILURES_LISTED = 5


class Pulse(Struct):
    """What a connected bot writes beside its database every few seconds."""

    version: str = __version__
    recent: Recent = Recent()


class BotStatus(Struct, kw_only=True):
    """What `status --json` prints."""

    healthy: bool
    summary: str
    version: str
    running: bool
    connected: bool
    recent_commands: int
    recent_failures: tuple[Failure, ...]
    last_backup: datetime | None


def main(args: Namespace) -> int:
    status = _status_of(load_settings().database)
    print(msgspec.json.encode(status).decode() if args.json else _in_words(status))
    return SUCCESS if status.healthy else FAILED


async def beat(
    database: Path, is_connected: Callable[[], bool], recent: Callable[[], Recent]
) -> float:
    """Write the pulse of the bot that holds the database. Returns the seconds until the next."""
    connected = is_connected()
    with suppress(OSError):  # As on a full disk, when failing the check is right.
        if connected:
            _write(pulse_of(database), Pulse(recent=recent()))
        else:
            pulse_of(database).unlink(missing_ok=True)
    return PULSE_SECONDS if connected else 0.5


def _write(path: Path, pulse: Pulse) -> None:
    draft = Path(f"{path}.new")  # So that `status` never reads half of it.
    draft.touch(mode=0o600)
    draft.write_bytes(msgspec.json.encode(pulse))
    draft.replace(path)


def _status_of(database: Path) -> BotStatus:
    running, pulse, silence = is_in_use(database), Pulse(), None
    if running:
        with suppress(FileNotFoundError, msgspec.DecodeError):
            silence = abs(time.time() - pulse_of(database).stat().st_mtime)
            pulse = msgspec.json.decode(pulse_of(database).read_bytes(), type=Pulse)
    failed, trouble = len(pulse.recent.failures), None
    if not running:
        trouble = f"No bot is running on {database}."
    elif silence is None:
        trouble = "The bot is running, but is not connected to Discord."
    elif silence > OVERDUE_SECONDS:
        trouble = f"The bot is running, but has given no sign of life for {silence:.0f} seconds."
    elif failed >= FEWEST_FAILURES and 2 * failed > pulse.recent.commands:
        trouble = "The bot is connected, but most commands are failing. Its log says why."
    return BotStatus(
        healthy=not trouble,
        summary=trouble or "The bot is running and connected.",
        version=pulse.version,
        running=running,
        connected=silence is not None and silence <= OVERDUE_SECONDS,
        recent_commands=pulse.recent.commands,
        recent_failures=pulse.recent.failures,
        last_backup=_last_backup(database),
    )


def _last_backup(database: Path) -> datetime | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        return datetime.fromtimestamp(int(daily_backups.numbered(database, 1).stat().st_mtime), UTC)
    return None


def _in_words(status: BotStatus) -> str:
    lines, failures = [status.summary, f"Version: {status.version}"], status.recent_failures
    if status.connected:
        lines.append(
            f"Failed: {len(failures)} of the last {status.recent_commands} commands and taps"
        )
    lines += (
        f"  {each.at:%H:%M:%S} UTC  {each.command}: {each.error}"
        for each in failures[-FAILURES_LISTED:]
    )
    backup = f"{status.last_backup:%Y-%m-%d %H:%M} UTC" if status.last_backup else "none yet"
    return "\n".join([*lines, f"Last daily backup: {backup}"])
