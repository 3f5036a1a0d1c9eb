import logging
import re
from pathlib import Path

import pytest

from bot.config import NAMES, load_settings


@pytest.mark.parametrize(
    "saved",
    [
        b"DISCORD_TOKEN=a${b}c",
        b"\xef\xbb\xbfDISCORD_TOKEN=a${b}c\r\nBLACKJACK_DB=\r\n",
        b'export discord_token = " a${b}c "  # mine\n',
    ],
)
def test_env_files_as_people_save_them(cli, saved):
    Path(".env").write_bytes(saved)
    settings = load_settings()
    assert (settings.token, settings.database) == ("a${b}c", Path.cwd() / "blackjack.db")
    assert "a${b}c" not in repr(settings)


def test_the_environment_wins_unless_it_is_empty(cli, monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=saved\nBLACKJACK_DB=saved.db")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("BLACKJACK_DB", "given.db")
    assert (load_settings().token, load_settings().database.name) == ("saved", "given.db")


def test_unusable_settings_get_one_line(cli):
    def complaint(*argv):
        status, out, err = cli(*argv)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    assert all(part in complaint() for part in ("DISCORD_TOKEN", "blackjack-bot demo"))
    assert "no database" in complaint("audit")
    for saved, cause in [
        ("BLACKJACK_DB=~nobody-at-all.db", "no database"),
        ("BLACKJACK_DB=" + "x" * 300, "too long"),
        (r'BLACKJACK_DB="C:\new.db"', "double quotes"),
        ("# Mine\n\nBLACKJACK_DB: x.db", "Line 3 of"),
        ("DISCORD_TOKEN='abc", "unclosed quote"),
    ]:
        Path(".env").write_text(saved)
        assert cause in complaint("audit")
    Path(".env").write_text("DISCORD_TOKEN=x", encoding="utf-16")
    assert "not UTF-8" in complaint("run")
    Path(".env").unlink()
    Path(".env").mkdir()
    assert "Cannot read" in complaint("run")


APPENDED = "BLACKJACK_DB=mine.db\r\n".encode("utf-16-le")


@pytest.mark.parametrize(
    ("saved", "line"),
    [
        (b"DISCORD_TOKEN=secret\r\n" + APPENDED, 2),
        (b"DISCORD_TOKEN=secret" + APPENDED, 1),
        (b"DISCORD_TOKEN=secret\n\n# The end" + APPENDED, 3),
        (APPENDED, 1),
        (b"\nsecret\n", 2),
        (b"BLACKJACK_DB:mine.db", 1),
        (b"$env:BLACKJACK_DB=mine.db", 1),
        (b"DISCORD_TOKEN=secret\n" + "BLACKJACK_DB=mine.db".encode("utf-8-sig"), 2),
    ],
)
def test_a_line_that_would_be_passed_over_is_refused(cli, saved, line):
    Path(".env").write_bytes(saved)
    status, _, err = cli("audit")
    assert status == 2
    assert err.startswith(f"Line {line} of {Path.cwd() / '.env'} is not NAME=value")
    assert ("UTF-16" in err) == (APPENDED in saved)
    assert "secret" not in err


def test_a_missing_token_comes_with_where_it_was_looked_for(cli):
    path = Path.cwd() / ".env"
    assert f"there is no file {path}. Run" in cli("run")[2]
    Path(".env.txt").write_text("DISCORD_TOKEN=")
    assert "rename that to .env" in cli("run")[2]
    Path(".env.txt").rename(".env")
    assert f"in the environment or in {path}." in cli("run")[2]


@pytest.mark.parametrize("where", [".env", "the environment"])
@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("BLACKJACK_DATABASE", "BLACKJACK_DB"),
        ("BLACKJACK_DB_NAME", "BLACKJACK_DB"),
        ("BLACKJACK_DB_FILE", "BLACKJACK_DB"),
        ("BLACKJACK_PATH", "BLACKJACK_DB"),
        ("BLACKJACK_BACKUP", "BLACKJACK_BACKUPS"),
        ("BLACKJACK_KEEP_BACKUPS", "BLACKJACK_BACKUPS"),
        ("BLACKJACK_LOGLEVEL", "BLACKJACK_LOG_LEVEL"),
        ("BLACKJACK_LOG", "BLACKJACK_LOG_LEVEL"),
        ("BLACKJACK_BOT_TOKEN", "DISCORD_TOKEN"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(cli, monkeypatch, where, name, nearest):
    if where == ".env":
        Path(".env").write_text(f"{name}=secret")
    else:
        monkeypatch.setenv(name, "secret")
    status, _, err = cli("run")
    assert (status, err.count("\n")) == (2, 1)
    assert err.startswith(name)
    assert f"{where}, is not a setting. The nearest is {nearest}." in err
    assert "secret" not in err


def test_names_that_a_container_platform_adds_pass_only_in_the_environment(cli, monkeypatch):
    for ending in (
        *("SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "BOT_SERVICE_HOST", "DB_PORT"),
        *("PORT", "PORT_80_TCP", "PORT_80_TCP_ADDR", "NAME", "ENV_BLACKJACK_DB"),
    ):
        monkeypatch.setenv(f"BLACKJACK_{ending}", "tcp://10.0.0.1:80")
    Path(".env").write_text("OTHER_PROGRAM=1\nBLACKJACK_UNSET=")
    assert load_settings().backups == 3
    Path(".env").write_text("BLACKJACK_PORT=80")
    assert "is not a setting" in cli("run")[2]


def test_the_log_level(cli):
    for typed, level in [("", logging.INFO), ("DEBUG", logging.DEBUG), ("Warn", logging.WARNING)]:
        Path(".env").write_text(f"BLACKJACK_LOG_LEVEL={typed}")
        assert load_settings().log_level == level
    Path(".env").write_text("BLACKJACK_LOG_LEVEL=loud")
    assert cli("run") == (2, "", "BLACKJACK_LOG_LEVEL must be debug, info, warning or error.\n")


def test_the_example_and_the_manual_list_every_setting():
    project = Path(__file__).parents[2]
    for file, pattern in [
        (".env.example", r"(?m)^(\w+)="),
        ("docs/hosting.md", r"\| `([A-Z_]+)` \|"),
    ]:
        assert tuple(re.findall(pattern, (project / file).read_text("utf-8"))) == NAMES
