import os
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.old_copies import delete_if_due

DAY, START = 86_400, 1_800_000_000
STAMP = "20260101-120000-000001"
OURS = ["format-20.backup", f"replaced-{STAMP}", f"replaced-{STAMP}-wal", "daily-0.backup.partial"]
KEPT = ["daily-3.backup", "format-20.backup.keep", "replaced-mine", "restore", f"restoring-{STAMP}"]


@pytest.fixture
def on_day(tmp_path):
    """Starts on the database that many days on, and returns the endings of the files left."""

    async def look(day):
        database = Database(tmp_path / "[a].db")
        await database.open()
        try:
            await delete_if_due(database, START + day * DAY)
        finally:
            await database.close()
        return {file.name.removeprefix("[a].db.") for file in tmp_path.glob("*.db.*")} - {"lock"}

    return look


def leave(folder, ending, dated):
    (folder / f"[a].db.{ending}").touch()
    os.utime(folder / f"[a].db.{ending}", (dated, dated))


@pytest.mark.parametrize("dated", [0, START, START + 900 * DAY])
async def test_copies_go_30_days_after_they_are_first_seen(tmp_path, on_day, dated, caplog):
    caplog.set_level("INFO")
    for ending in OURS + KEPT:
        leave(tmp_path, ending, dated)
    (tmp_path / "a.db.format-20.backup").touch()
    others = {*KEPT, "a.db.format-20.backup"}
    assert await on_day(0) == await on_day(29.9) == {*OURS, *others}
    assert caplog.text.count("format-20.backup will be deleted on 2027-02-14") == 1
    assert await on_day(30) == others


async def test_a_new_copy_under_an_old_name_gets_its_own_30_days(tmp_path, on_day):
    leave(tmp_path, "format-20.backup", START)
    await on_day(0)
    leave(tmp_path, "format-20.backup", START + 29 * DAY)
    assert await on_day(31) == await on_day(60) == {"format-20.backup"}
    assert await on_day(61) == set()


async def test_a_copy_that_cannot_be_deleted_holds_up_no_other(tmp_path, on_day, monkeypatch):
    for ending in OURS:
        leave(tmp_path, ending, START)
    await on_day(0)
    unlink = Path.unlink

    def in_use(path, **options):
        if path.name.endswith("format-20.backup"):
            raise PermissionError(13, "In use")
        unlink(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", in_use)
        assert await on_day(30) == {"format-20.backup"}
    assert await on_day(30.1) == set()
