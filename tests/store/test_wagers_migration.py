import sqlite3
from contextlib import closing
from threading import Event

import msgspec

from bot.game.wagers import Seat
from bot.store.progress import Progress
from bot.store.upgrade import steps
from bot.store.upgrade.data import UNREADABLE, StoredData


def test_insurance_stays_unanswered_declined_or_bought():
    hands = [{"cards": [1, 2], "stake": 1000}]
    seats = [{"bet": 1000, "hands": hands, "insurance": stake} for stake in (None, 0, 250)]
    (migration,) = steps.FOLDER.glob("*_wagers.py")
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"CREATE TABLE {UNREADABLE} (value); CREATE TABLE tables (snapshot)")
        snapshot = msgspec.msgpack.encode({"dealt": {"round": {"seats": seats}}})
        db.execute("INSERT INTO tables VALUES (?)", (snapshot,))
        steps.load(migration).migrate(StoredData(db, Progress(Event(), quiet=True)))
        (snapshot,) = db.execute("SELECT snapshot FROM tables").fetchone()
    seats = msgspec.convert(msgspec.msgpack.decode(snapshot)["dealt"]["round"]["seats"], list[Seat])
    assert [(seat.insurance, seat.staked) for seat in seats] == [
        (None, 1000),
        (0, 1000),
        (250, 1250),
    ]
