import pytest

from bot.cli import main
from bot.config import NAMES


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in an empty folder, and returns its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def run(*argv):
        return main(list(map(str, argv))), *capsys.readouterr()

    return run
