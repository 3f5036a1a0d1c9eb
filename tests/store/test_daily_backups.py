import os
import shutil
import sqlite3
import time
from contextlib import closing
from itertools import pairwise
from threading import Event

import pytest

from bot.store import backup, daily_backups, meta
from bot.store.copies import holds_backup
from bot.store.daily_backups import DAY_SECONDS, make_if_due, numbered
from bot.store.schema import open_writer, snapshot_of


@pytest.fixture
def live(tmp_path):
    with closing(open_writer(path := tmp_path / "live.db")) as db:
        yield path, db


def next_day(live, day, keep=3, seconds=DAY_SECONDS):
    path, db = live
    meta.put(db, "day", b"%d" % day)
    if numbered(path, 1).exists():
        os.utime(numbered(path, 1), (time.time() - seconds,) * 2)
    make_if_due(path, keep, time.time(), Event())


def days_kept(live):
    def day(copy):
        assert holds_backup(copy)
        with snapshot_of(copy) as db:
            return int(meta.get(db, "day"))

    return list(map(day, sorted(live[0].parent.glob("*.daily-*"))))


def test_the_last_three_days_are_kept_and_a_day_has_only_one(live):
    for day in range(5):
        next_day(live, day)
    next_day(live, 5, seconds=20 * 3600)
    assert days_kept(live) == [4, 3, 2]
    next_day(live, 6, keep=2, seconds=-400 * DAY_SECONDS)  # The last was dated by a wrong clock.
    assert days_kept(live) == [6, 4]


def test_a_short_disk_keeps_the_old_ones_and_says_so(live, monkeypatch, caplog):
    next_day(live, 1)
    usage = shutil.disk_usage(live[0].parent)._replace(free=daily_backups.SPARE_BYTES)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    next_day(live, 2)
    assert days_kept(live) == [1]
    assert "Made no daily backup" in caplog.text


async def test_a_failure_loses_no_copy_and_is_tried_again(live, monkeypatch, caplog):
    next_day(live, 1, keep=1)
    os.utime(numbered(live[0], 1), (0, 0))
    meta.put(live[1], "day", b"2")
    write, kept = backup.write, []

    def fail_once(*arguments):
        kept.append(days_kept(live))
        if len(kept) == 1:
            raise sqlite3.OperationalError("database or disk is full")
        write(*arguments)

    monkeypatch.setattr(backup, "write", fail_once)
    for _ in range(2):
        assert await daily_backups.back_up_if_due(live[0], 1, time.time) == 3600
    assert (kept, days_kept(live)) == ([[1], [1]], [2])
    assert f"Cannot write {numbered(live[0], 0)}: database or disk is full" in caplog.text
    assert "Cannot read" not in caplog.text


@pytest.mark.parametrize("host_ahead", [-7 * DAY_SECONDS, 7 * DAY_SECONDS])
def test_a_wrong_clock_on_the_host_still_gets_one_a_day(live, host_ahead):
    for hour in range(0, 48, 6):
        meta.put(live[1], "day", b"%d" % hour)
        make_if_due(live[0], 3, time.time() - host_ahead + hour * 3600, Event())
    assert days_kept(live) == [24, 0]


def test_a_large_copy_reaches_the_disk_a_little_at_a_time(live, monkeypatch):
    meta.put(live[1], "ballast", bytes(20 * 2**20))
    synced, fsync = [0], os.fsync

    def note_size(file):
        synced.append(os.fstat(file.fileno()).st_size)
        fsync(file)

    monkeypatch.setattr(os, "fsync", note_size)
    next_day(live, 0)
    sizes = [*synced, numbered(live[0], 1).stat().st_size]
    assert sizes[-1] > 20 * 2**20
    assert max(after - before for before, after in pairwise(sizes)) < 5 * 2**20
