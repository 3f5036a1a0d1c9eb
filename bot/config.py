"""Settings: the environment first, then `.env` in the working folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values, set_key

ENV_FILE = Path(".env")
PORTAL = "https://discord.com/developers/applications"
NEW_TOKEN = f"Get one at {PORTAL} under Bot, Reset Token."


class BadSettings(Exception):
    """The message is one line, for the operator."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database: Path


def load_settings() -> Settings:
    saved = _read_env_file()

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (saved.get(name) or "").strip()

    database = Path(setting("BLACKJACK_DB") or "blackjack.db").expanduser().absolute()
    return Settings(setting("DISCORD_TOKEN") or None, database)


def check_token(typed: str) -> str:
    """The token without any quotes or `Bot` prefix that came with it."""
    token = typed.strip().strip("'\"").removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]{1,200}", token):
        raise BadSettings(f"DISCORD_TOKEN is not shaped like a token. {NEW_TOKEN}")
    return token


def save_token(token: str) -> None:
    try:
        ENV_FILE.touch()
        ENV_FILE.chmod(0o600)  # Before the token goes in. python-dotenv keeps the mode.
        set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never", encoding="utf-8")
    except OSError as error:
        raise BadSettings(f"Cannot write {ENV_FILE.absolute()}: {error.strerror}.") from None


def _read_env_file() -> dict[str, str | None]:
    path = ENV_FILE.absolute()
    try:
        # Opened here because python-dotenv passes over a file that it cannot find or use.
        with path.open(encoding="utf-8-sig") as file:
            values = dotenv_values(stream=file, interpolate=False)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise BadSettings(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSettings(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    return {name.upper(): value for name, value in values.items()}
