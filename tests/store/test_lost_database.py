"""Which backup a host is told to restore when the database has gone."""

import os

import pytest

from bot.store.restoring import before_start
from bot.store.schema import UnusableDatabase


@pytest.mark.parametrize("newest", ["daily-1", "format-20"])
def test_the_advice_names_the_newest_backup(tmp_path, newest):
    database = tmp_path / "blackjack.db"
    for name in ("daily-1", "daily-2", "format-20"):
        backup = tmp_path / f"blackjack.db.{name}.backup"
        backup.touch()
        written_at = 1_800_000_000 if name == newest else 1_700_000_000
        os.utime(backup, (written_at, written_at))

    with pytest.raises(UnusableDatabase) as refusal:
        before_start(database)

    assert f'`blackjack-bot restore "{database}.{newest}.backup"`' in str(refusal.value)
