"""Restoring by a file's name, and what a start makes of a lost database."""

import itertools
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bot.store import backup, copies, meta, restrictions
from bot.store.integrity import is_passing
from bot.store.locking import exclusive_use
from bot.store.restoring import before_start, restore
from bot.store.schema import UnusableDatabase, open_writer


class Killed(BaseException):
    pass


@pytest.fixture
def path(tmp_path):
    """The database of a killed bot. Its log holds a change and a break that its backup lacks."""
    live, path = tmp_path / "live", tmp_path / "host/blackjack.db"
    live.mkdir()
    with closing(open_writer(live / path.name)) as db:
        meta.put(db, "state", b"backed up")
        copies.write(db, daily(live / path.name))
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        meta.put(db, "state", b"later")
        restrictions.extend_break(db, b"player", 99)
        shutil.copytree(live, path.parent)
    return path


def daily(path):
    return Path(f"{path}.daily-1.backup")


def request(path):
    return Path(f"{path}.restore")


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return meta.get(db, "state"), db.execute("SELECT count(*) FROM breaks").fetchone()[0]


def files(path):
    return {f.name: f.read_bytes() for f in path.parent.iterdir() if f.suffix != ".lock"}


def refusal(path):
    before = files(path)
    with pytest.raises(UnusableDatabase) as refused:
        before_start(path)
    assert files(path) == before
    return str(refused.value)


def test_an_ordinary_start_changes_nothing(path, tmp_path):
    before = files(path)
    before_start(path)
    assert files(path) == before
    (path.parent / "new.db").touch()  # As a kill in the very first start leaves it.
    before_start(path.parent / "new.db")


def test_a_copy_named_restore_is_restored_once(path):
    shutil.copy(daily(path), request(path))
    before_start(path)
    assert copies.holds_backup(path)  # So the bot refunds live rounds, and starts new chains.
    assert contents(path) == (b"backed up", 1)
    with closing(open_writer(path)) as db:
        meta.put(db, "state", b"played on")
    before_start(path)
    assert contents(path) == (b"played on", 1)
    assert list(map(contents, copies.find(path, copies.REPLACED))) == [(b"later", 1)]


@pytest.mark.parametrize("asked_by", ["name", "command"])
def test_a_kill_at_any_step_loses_nothing(path, tmp_path, monkeypatch, asked_by):
    def dying(change, steps):
        def change_or_die(*arguments, **options):
            if next(steps) <= 0:
                raise Killed
            return change(*arguments, **options)

        return change_or_die

    for step in itertools.count():
        trial = shutil.copytree(path.parent, tmp_path / str(step)) / path.name
        steps = itertools.count(step, -1)
        if asked_by == "name":
            shutil.copy(daily(trial), request(trial))
        with monkeypatch.context() as patch, suppress(Killed):
            for name in ("rename", "replace", "unlink", "touch"):
                patch.setattr(Path, name, dying(getattr(Path, name), steps))
            before_start(trial) if asked_by == "name" else restore(daily(trial), trial)
            break
        before_start(trial)
        assert not request(trial).exists()
        replaced = list(map(contents, copies.find(trial, copies.REPLACED)))
        if replaced or asked_by == "name":
            assert (contents(trial), replaced[0]) == ((b"backed up", 1), (b"later", 1))
        else:
            assert contents(trial) == (b"later", 1)
    assert step >= 9


@pytest.mark.parametrize("kind", ["empty", "text", "cut short", "plain copy", "newer"])
def test_only_a_real_backup_is_restored(path, kind):
    shutil.copy(daily(path), request(path))
    if kind in ("plain copy", "newer"):
        with closing(sqlite3.connect(request(path), isolation_level=None)) as db:
            db.execute("PRAGMA user_version = 999") if kind == "newer" else backup.claim_restore(db)
    else:
        whole = daily(path).read_bytes()
        wrong = {"empty": b"", "text": b"yes please", "cut short": whole[: len(whole) // 2]}
        request(path).write_bytes(wrong[kind])
    assert "To start without restoring, delete blackjack.db.restore" in refusal(path)


@pytest.mark.parametrize("left", ["-journal", ".restoring-journal"])
def test_a_journal_left_by_a_kill_is_not_applied_to_the_next_backup(path, tmp_path, left):
    other = shutil.copy(daily(path), tmp_path / "other.db")
    with closing(sqlite3.connect(other, isolation_level=None)) as db:
        meta.put(db, "state", b"another backup")
        db.executescript("PRAGMA cache_size = 1; BEGIN")
        meta.put(db, "state", bytes(100_000))  # It spills, so SQLite would roll the journal back.
        shutil.copy(f"{other}-journal", tmp_path / "journal")
    if left == "-journal":
        path.write_bytes(b"")  # So that nothing opens it and uses the journal up.
    shutil.copy(tmp_path / "journal", f"{path}{left}")
    restore(daily(path), path)
    assert contents(path)[0] == b"backed up"


def test_a_second_bot_restores_nothing_under_the_first(path):
    shutil.copy(daily(path), request(path))
    with exclusive_use(path):
        assert "already using" in refusal(path)


def test_a_full_disk_is_named_and_worth_trying_again(path, monkeypatch):
    def fill(*_):
        raise OSError(28, "No space left on device")

    shutil.copy(daily(path), request(path))
    monkeypatch.setattr(backup, "_copy", fill)
    with pytest.raises(UnusableDatabase, match=r"Cannot write .*: No space left") as refused:
        before_start(path)
    assert is_passing(refused.value.__cause__)
    assert (contents(path), request(path).exists()) == ((b"later", 1), True)


def test_a_backup_renamed_into_place_is_kept_from_the_old_log(path):
    shutil.copy(daily(path), path)
    before_start(path)
    assert contents(path) == (b"backed up", 0)


@pytest.mark.parametrize("loss", ["missing", "empty"])
@pytest.mark.parametrize("choice", ["command", "name", "start over"])
def test_a_lost_database_stops_the_start_with_advice_that_works(path, tmp_path, loss, choice):
    path.unlink() if loss == "missing" else path.write_bytes(b"")
    advice = refusal(path)
    assert f"is {loss}" in advice
    assert f'`blackjack-bot restore "{daily(path)}"`' in advice
    assert "name a copy of it blackjack.db.restore" in advice
    if choice == "command":
        restore(daily(path), path)
    elif choice == "name":
        shutil.copy(daily(path), request(path))
    else:
        for name in advice.split("there was one: ")[1].split(". ")[0].split(", "):
            shutil.move(path.parent / name, tmp_path)
    before_start(path)
    open_writer(path).close()
    assert contents(path) == (None if choice == "start over" else b"backed up", 0)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("lost", [False, True])
def test_a_restore_under_sudo_leaves_the_database_to_the_bots_user(path, lost):
    os.chown(path.parent if lost else path, 10001, 10001)
    if lost:
        path.unlink()
    restore(daily(path), path)
    assert path.stat().st_uid == 10001


def test_a_log_with_no_database_stops_the_start(path):
    path.unlink()
    daily(path).unlink()
    assert "there was one: blackjack.db-wal. If you have" in refusal(path)


def test_a_database_behind_a_link_is_guarded_and_restored(path, tmp_path):
    link = tmp_path / "link.db"
    link.symlink_to(path)
    daily(path).rename(daily(link))
    path.unlink()
    with pytest.raises(UnusableDatabase, match=r"link\.db\.daily-1\.backup"):
        before_start(link)
    shutil.copy(daily(link), request(link))
    before_start(link)
    assert (link.is_symlink(), contents(path)) == (True, (b"backed up", 0))
