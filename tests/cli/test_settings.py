from pathlib import Path

import pytest

from bot.config import load_settings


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
