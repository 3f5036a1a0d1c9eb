import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.store.schema import open_writer

PROGRAM = Path(__file__).parents[2] / "bot/__main__.py"


@pytest.mark.parametrize(("command", "status"), [("audit", 0), ("status", 1), ("backup b.db", 0)])
def test_output_redirected_in_a_code_page_survives_an_emoji_in_the_folder(
    tmp_path, command, status
):
    folder = tmp_path / "café 🃏"
    folder.mkdir()
    open_writer(folder / "blackjack.db").close()
    done = subprocess.run(
        [sys.executable, PROGRAM, *command.split()],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        cwd=folder,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (status, b"")
    assert "café \\U0001f0cf" in done.stdout.decode("cp1252")
