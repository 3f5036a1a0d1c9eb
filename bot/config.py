"""Settings: the environment first, then `.env` in the working folder."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from dotenv import set_key
from dotenv.parser import Binding, parse_stream

ENV_FILE = Path(".env")
USUAL_BACKUPS, MOST_BACKUPS = 3, 30
PORTAL = "https://discord.com/developers/applications"
NEW_TOKEN = f"Get one at {PORTAL} under Bot, Reset Token."
LOG_LEVELS = {
    "debug": logging.DEBUG,
    "info": logging.INFO,
    "warning": logging.WARNING,
    "warn": logging.WARNING,
    "error": logging.ERROR,
}

# Each setting, by the words that someone might put after BLACKJACK_ when they mean it.
_SETTING_FOR = {
    "TOKEN": "DISCORD_TOKEN",
    "DB": "BLACKJACK_DB",
    "DB_PATH": "BLACKJACK_DB",
    "DATABASE": "BLACKJACK_DB",
    "BACKUPS": "BLACKJACK_BACKUPS",
    "LOG_LEVEL": "BLACKJACK_LOG_LEVEL",
}
NAMES = tuple(dict.fromkeys(_SETTING_FOR.values()))
# What Kubernetes and Docker's links add to the environment for a service called blackjack-anything.
_INJECTED = re.compile(
    r"BLACKJACK_((\w+_)?(SERVICE_HOST|SERVICE_PORT\w*|PORT(_\d\w*)?|ENV_\w+)|(BOT_)?NAME)"
)


class BadSettings(Exception):
    """A setting that is missing or wrong. The message is one line, for the operator."""


@dataclass(frozen=True)
class Settings:
    """The operator's settings for this process."""

    token: str | None = field(repr=False)
    database: Path
    backups: int  # How many daily ones to keep.
    log_level: int


def load_settings() -> Settings:
    """Read and check the settings, or raise `BadSettings`."""
    saved = _read_env_file()
    _refuse_unknown_names(saved, str(ENV_FILE.absolute()))
    given = {name: value for name, value in os.environ.items() if not _INJECTED.fullmatch(name)}
    _refuse_unknown_names(given, "the environment")

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

    database = setting("BLACKJACK_DB") or "blackjack.db"
    if any(character < " " for character in database):
        raise BadSettings("BLACKJACK_DB holds a control character. Write it without double quotes.")
    backups = _read_backups(setting("BLACKJACK_BACKUPS"))
    log_level = LOG_LEVELS.get(setting("BLACKJACK_LOG_LEVEL").lower() or "info")
    if log_level is None:
        raise BadSettings("BLACKJACK_LOG_LEVEL must be debug, info, warning or error.")
    return Settings(setting("DISCORD_TOKEN") or None, full_path(database), backups, log_level)


def why_no_token() -> str:
    """A message that says where the token was looked for."""
    path = ENV_FILE.absolute()
    if path.exists():
        return f"DISCORD_TOKEN is not set, in the environment or in {path}."
    missing = f"DISCORD_TOKEN is not in the environment, and there is no file {path}."
    if path.with_name(".env.txt").exists():  # As Notepad saves it, with the ending hidden.
        return f"{missing} There is a .env.txt beside it: rename that to .env."
    return missing


def full_path(typed: str) -> Path:
    """The absolute form of a typed path, with `~` expanded."""
    # Unlike Path's own, this leaves a name such as "~backup.db" alone.
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111


def check_token(typed: str) -> str:
    """The token without any quotes or `Bot` prefix that came with it."""
    token = typed.strip().strip("'\"").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]{1,200}", token):
        raise BadSettings(f"DISCORD_TOKEN is not shaped like a token. {NEW_TOKEN}")
    return token


def save_token(token: str) -> None:
    """Write the token to `.env`, and make that file private to its owner."""
    try:
        ENV_FILE.touch()
        ENV_FILE.chmod(0o600)  # Before the token goes in. python-dotenv keeps the mode.
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never", encoding="utf-8")
    except OSError as error:
        raise BadSettings(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from error


def _refuse_unknown_names(values: Mapping[str, str | None], where: str) -> None:
    """Refuse a misspelt setting, which would otherwise silently leave its default in force."""
    for name, value in values.items():
        if value and name.upper().startswith("BLACKJACK_") and name not in NAMES:
            ending = name.upper().removeprefix("BLACKJACK_")
            (nearest,) = get_close_matches(ending, _SETTING_FOR, n=1, cutoff=0)
            raise BadSettings(
                f"{name}, in {where}, is not a setting. The nearest is {_SETTING_FOR[nearest]}. "
                "Rename it or remove it."
            )


def _read_backups(typed: str) -> int:
    if typed.lower() in ("off", "no", "false", "none"):
        return 0
    if typed and not (re.fullmatch("[0-9]{1,3}", typed) and int(typed) <= MOST_BACKUPS):
        raise BadSettings(
            f"BLACKJACK_BACKUPS is how many daily backups to keep, from 0 to {MOST_BACKUPS}."
        )
    return int(typed or USUAL_BACKUPS)


def _read_env_file() -> dict[str, str | None]:
    path = ENV_FILE.absolute()
    try:
        # Parsed from here because `dotenv_values` passes over what it cannot read, and a bot that
        # missed its BLACKJACK_DB would start on an empty database.
        with path.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSettings(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError:
        raise BadSettings(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    for binding in bindings:
        if flaw := _flaw_in(binding):
            text = binding.original.string
            line = binding.original.line + text[: -len(text.lstrip())].count("\n")
            raise BadSettings(f"Line {line} of {path} is not NAME=value{flaw}")
    return {binding.key.upper(): binding.value for binding in bindings if binding.key}


def _flaw_in(binding: Binding) -> str | None:
    """The end of the error message for a bad line of `.env`, or None if the line is fine."""
    if "\0" in binding.original.string:
        return (
            " in UTF-8. PowerShell's >> writes UTF-16: make the file again in an editor, and save"
            " it as UTF-8."
        )
    if binding.error:
        return ", or has an unclosed quote."
    if binding.key and (binding.value is None or not re.fullmatch(r"[\w.-]+", binding.key)):
        return "."
    return None
