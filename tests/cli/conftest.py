import pytest

from bot.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("BLACKJACK_DB", raising=False)

    def run(*argv):
        return main(list(map(str, argv))), *capsys.readouterr()

    return run
